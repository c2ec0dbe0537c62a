/* One cart, run on a thread of its own so that no cart can hold up the frontend. */
#pragma once

#include "disk/storage.h"
#include "os/thread.h"
#include "session/runner.h"

/* While `is_busy`, all but the thread's handles belongs to the thread. */
typedef struct Game {
    Thread *thread;
    Semaphore *frame_wanted, *frame_done;
    bool is_busy, is_closing;
    const char *volatile stop_reason;

    Runner runner;
    Input input;
    Report report;
    Buffer printed; /* by printh(), for the frontend's log */
    DiskStorage disk;
    Settings settings;
    char *save_folder;
} Game;

/* Runs none of the cart's code. Returns NULL after reporting. */
Game *game_open(const char *path, const char *save_folder, const char *language, Report *report);
/* Writes the saves. The thread must be free; a cart that cannot be stopped is never released. */
void game_close(Game *game);

/* Sets the thread to start the cart, or to run its next frame. */
void game_begin_frame(Game *game, Input input);
/* Returns whether the thread is free. */
bool game_wait(Game *game, double seconds);
/* Ends a frame that is under way with an error. Returns whether the thread is free. */
bool game_stop_frame(Game *game);
