/* Holds a mix inside full scale by turning it down, a block ahead of each peak. It does nothing to
   a mix that is already inside. */
#pragma once

#include "audio/dsp/block.h"

#define LIMITER_CEILING 0.98f

typedef struct Limiter {
    float gain, allowed; /* as the coming block starts, and the most that it can take */
    float recovery;
    int hold_blocks, held_blocks;
} Limiter;

Limiter limiter_start(int rate_hz, float first_peak);
/* Returns the gain for the coming block, given the peak of the one after it. */
Slope limiter_step(Limiter *limiter, float next_peak);
