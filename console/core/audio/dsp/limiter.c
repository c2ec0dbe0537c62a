#include "audio/dsp/limiter.h"

/* The hold outlasts a cycle of the deepest bass, which the gain would otherwise follow. */
#define HOLD_SECONDS 0.04
#define RECOVERY_SECONDS 0.15

static float allowed_gain(float peak) {
    return peak > LIMITER_CEILING ? LIMITER_CEILING / peak : 1;
}

Limiter limiter_start(int rate_hz, float first_peak) {
    double blocks_per_second = (double)rate_hz / BLOCK_FRAMES;
    return (Limiter){.gain = allowed_gain(first_peak),
                     .allowed = allowed_gain(first_peak),
                     .recovery = (float)(1 / (RECOVERY_SECONDS * blocks_per_second)),
                     .hold_blocks = (int)(HOLD_SECONDS * blocks_per_second)};
}

Slope limiter_step(Limiter *limiter, float next_peak) {
    float from = limiter->gain, to = from, next = allowed_gain(next_peak);
    /* A steady tone's peaks differ by a hair, and must still keep the gain held. */
    if (next < 1 && next < from * 1.01f)
        limiter->held_blocks = 0;
    else if (limiter->held_blocks < limiter->hold_blocks)
        limiter->held_blocks++;
    else
        to = from > 0.9995f ? 1 : from + (1 - from) * limiter->recovery;
    to = to < limiter->allowed ? to : limiter->allowed;
    limiter->gain = to < next ? to : next;
    limiter->allowed = next;
    return (Slope){from, limiter->gain};
}
