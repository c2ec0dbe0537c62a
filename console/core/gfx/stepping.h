/* Private to gfx/: walking along a line, or across a stretched sprite, in 32.32 fixed point. */
#pragma once

#include "gfx/canvas.h"

#define STEP_ONE (INT64_C(1) << 32)

/* `distance` shared among `count` steps. PICO-8 keeps 16 bits of the fraction, which decides its
   pixels; counts beyond its numbers keep all 32, so that the error stays under a pixel. */
static inline int64_t step_size(int distance, int count) {
    if (count > INT16_MAX)
        return distance * STEP_ONE / count;
    return distance * INT64_C(0x10000) / count * 0x10000;
}

/* The visible part of a line, from left to right, or from top to bottom if it is `steep`. */
typedef struct LineWalk {
    bool steep;
    int along, count;      /* the first pixel's place on the longer axis; how many pixels */
    int64_t across, slope; /* the same on the other axis; what each step adds */
} LineWalk;

LineWalk line_walk(Box clip, Point from, Point to);
