/* The unit in which sound is mixed. Gains are worked out once a block and ramped across it. */
#pragma once

#include "audio/dsp/samples.h"

enum { BLOCK_FRAMES = 64 };

typedef struct StereoBlock {
    float sides[2][BLOCK_FRAMES];
} StereoBlock;

/* A gain that moves in a straight line, and reaches `to` on a block's last sample. */
typedef struct Slope {
    float from, to;
} Slope;

void block_scale(float *samples, Slope gain);
/* to += from * gain */
void block_add(float *to, const float *from, Slope gain);

static inline float stereo_peak(const StereoBlock *block) {
    return stereo_run(block->sides[0], block->sides[1], BLOCK_FRAMES).peak;
}
