/* A player who presses buttons and clicks at random, and never pauses. */
#pragma once

#include "machine/input.h"

/* Set `random` to the seed, and zero the rest. */
typedef struct Monkey {
    uint64_t random;
    Input held;
    int frames_left;
} Monkey;

/* Adds the next frame's presses to `input`. */
void monkey_play(Monkey *monkey, Input *input);
