/* Mixes any number of channels down to two. */
#pragma once

#include <sndfile.h>

typedef struct SideGains {
    float left, right;
} SideGains;

/* Returns the gains for each of the file's channels, by the speakers that it names or else by its
   format's usual order. Release with free(). */
SideGains *downmix_gains(SNDFILE *file, const SF_INFO *info);

/* Both are interleaved. */
void downmix(const float *in, int channels, const SideGains *gains, sf_count_t frames, float *out);
