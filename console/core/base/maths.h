/* Maths whose results are the same on every machine. C libraries differ in the last bit of sin,
   exp and their kin, which would make replays and exports differ, so these use only the
   operations that IEEE 754 defines exactly. Errors are within a few units in the last place. */
#pragma once

#include <stdint.h>

#define MATHS_TAU 6.283185307179586476925

/* Angles are in turns, with the usual signs: maths_sin(0.25) is exactly 1. */
double maths_sin(double turns);
double maths_cos(double turns);
/* Returns -0.5 to 0.5 turns. */
double maths_atan2(double y, double x);
double maths_exp2(double x);
double maths_log2(double x);

/* Steps a SplitMix64 generator, for which every state is a good seed. */
uint64_t maths_random(uint64_t *state);

static inline int int_min(int a, int b) {
    return a < b ? a : b;
}

static inline int int_max(int a, int b) {
    return a > b ? a : b;
}

static inline int int_common_divisor(int a, int b) {
    return b ? int_common_divisor(b, a % b) : a;
}

static inline int int_divide_down(int value, int divisor) {
    return value / divisor - (value % divisor < 0);
}

static inline int int_clamp(int value, int low, int high) {
    return int_max(low, int_min(value, high));
}
