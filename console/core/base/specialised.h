#pragma once

/* For a loop that is written once and compiled for each value of a constant argument. */
#define SPECIALISED static inline __attribute__((always_inline))
