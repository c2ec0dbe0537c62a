/* Notices that files were saved. A change counts once it has settled, so that half a save is never
   read. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Set the first two, and call watch_restart(). */
typedef struct Watch {
    /* Returns a number that changes when the files do. */
    uint64_t (*look)(const void *context);
    const void *context;
    uint64_t taken, seen;
    double next_look_seconds;
} Watch;

/* The files as they are now count as unchanged. */
void watch_restart(Watch *watch);
/* True once for each change. It never waits, and looks only now and then. */
bool watch_has_changed(Watch *watch);
/* Waits for a change. Returns false if the user ends the program first. */
bool watch_wait(Watch *watch);
