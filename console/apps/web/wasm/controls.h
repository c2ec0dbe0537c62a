/* Turns the page's key, pad, touch and pointer events into a sample of input for each frame. */
#pragma once

#include "menu/pause_menu.h"

/* The menu gives the bindings, and may take a press to make a new one. */
void web_controls_open(PauseMenu *menu);
Input web_controls_sample(void);
