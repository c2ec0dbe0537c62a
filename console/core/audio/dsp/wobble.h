/* The slow wave behind vibrato and tremolo. */
#pragma once

#include <math.h>
#include <stdint.h>

/* Swings between -1 and 1 as a sine does, to within 0.1%, and costs far less. */
static inline double wobble(double turns) {
    double x = 2 * (turns - (double)(int64_t)turns) - 1;
    double parabola = 4 * x * (fabs(x) - 1);
    return parabola * (0.775 + 0.225 * fabs(parabola));
}

/* Starts at 1, and dips by twice `swing` once in each turn. */
static inline double tremolo_gain(double turns, double swing) {
    return 1 - swing * (1 - wobble(turns + 0.25));
}
