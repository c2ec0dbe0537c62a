/* The frontend's pads, pointer and keyboard, as a cart's input. */
#pragma once

#include <libretro.h>

#include "machine/input.h"

/* A zeroed one is ready. */
typedef struct RetroKeys {
    KeySet held;
    Keyboard since_sample; /* so that a key tapped between two frames is not lost */
} RetroKeys;

void retro_controls_describe(retro_environment_t environment);
void retro_controls_note_key(RetroKeys *keys, bool is_down, unsigned code, uint32_t character);
Input retro_controls_sample(RetroKeys *keys, retro_input_state_t state);
