/* Raises a stream's rate by a fixed ratio of small whole numbers, with a windowed sinc worked out
   once for each phase. That is far less work than libsamplerate does, as it allows any ratio.
   It is flat to 75% of the old band, and keeps the images of that part 90 dB down. */
#pragma once

#include <stddef.h>

enum { UPSAMPLER_PARTS_MAX = 4, UPSAMPLER_PULL_MAX = 256 };

/* Points `*frames` at 1 to UPSAMPLER_PULL_MAX interleaved frames, and returns how many. */
typedef long UpsamplerSource(void *context, float **frames);

typedef struct Upsampler Upsampler;

/* Returns NULL unless the rate rises, by a ratio that is simple enough. */
Upsampler *upsampler_new(int from_hz, int to_hz, int part_count, UpsamplerSource *source,
                         void *context);
void upsampler_free(Upsampler *upsampler);

/* Writes `count` frames of each part, `stride` floats apart, in time with the source. Splitting a
   call does not change the samples. */
void upsampler_read(Upsampler *upsampler, float *parts, size_t stride, size_t count);
