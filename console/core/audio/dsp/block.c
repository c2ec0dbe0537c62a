#include "audio/dsp/block.h"

#define SLOPE_AT(slope, frame)                                                                     \
    ((slope).from + ((slope).to - (slope).from) * (((float)(frame) + LANE_NUMBERS) / BLOCK_FRAMES))

WIDE void block_scale(float *samples, Slope gain) {
    for (int i = 0; i < BLOCK_FRAMES; i += LANES)
        LANES_AT(samples + i) *= SLOPE_AT(gain, i);
}

WIDE void block_add(float *to, const float *from, Slope gain) {
    for (int i = 0; i < BLOCK_FRAMES; i += LANES)
        LANES_AT(to + i) += LANES_AT(from + i) * SLOPE_AT(gain, i);
}
