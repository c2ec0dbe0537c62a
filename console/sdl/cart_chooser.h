/* Lets something else have the game's window between one cart and the next. */
#pragma once

#include "run/run.h"
#include "sdl/controls.h"

typedef struct CartChooser {
    void *context;
    /* Returns the path of the cart to play, or NULL to close the window. */
    const char *(*choose)(void *context, Window *window, Controls *controls, Settings *settings);
    /* Told whether it opened, before it plays. */
    void (*note_opened)(void *context, const Report *report);
} CartChooser;

/* As run_in_window(), but a cart that quits goes back to the chooser. */
void run_chosen_carts(const RunOptions *options, const CartChooser *chooser, Report *report);
