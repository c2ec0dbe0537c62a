/* The unit in which sound is made. Pitch and loudness are worked out once a block and ramped
   across it. */
#pragma once

#include "audio/samples.h"

/* Blocks are filled four samples at a time, so their buffers always have room for the full size. */
enum { BLOCK_FRAMES = 64 };

typedef struct StereoBlock {
    float sides[2][BLOCK_FRAMES];
} StereoBlock;

/* A gain that moves in a straight line, and reaches `to` on a block's last sample. */
typedef struct Slope {
    float from, to;
} Slope;

static inline Float4 slope_at(Slope slope, int frame) {
    Float4 done = ((float)frame + (Float4){1, 2, 3, 4}) * (1.0f / BLOCK_FRAMES);
    return slope.from + (slope.to - slope.from) * done;
}

static inline void block_scale(float *samples, Slope gain) {
    for (int i = 0; i < BLOCK_FRAMES; i += 4)
        float4_store(samples + i, float4_load(samples + i) * slope_at(gain, i));
}

/* to += from * gain */
static inline void block_add(float *to, const float *from, Slope gain) {
    for (int i = 0; i < BLOCK_FRAMES; i += 4)
        float4_store(to + i, float4_load(to + i) + float4_load(from + i) * slope_at(gain, i));
}

static inline float stereo_peak(const StereoBlock *block) {
    float left = samples_peak(block->sides[0], BLOCK_FRAMES);
    float right = samples_peak(block->sides[1], BLOCK_FRAMES);
    return left > right ? left : right;
}
