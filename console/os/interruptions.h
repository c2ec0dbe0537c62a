/* The system's ways of getting a word in. Only the watchdog uses them. */
#pragma once

#include <stdbool.h>

#define TICK_SECONDS 0.02

/* From now on this thread stops after each TICK_SECONDS of work, wherever it is, while `tick` runs.
   That may do only what a signal handler may. */
void ticks_start(void (*tick)(void));

/* From now on Ctrl+C, `kill` and their kin only make a note. A second Ctrl+C ends the program. */
void termination_catch(void);
bool termination_was_asked(void);
/* Ends the program as that request would have. */
void termination_raise(void);
