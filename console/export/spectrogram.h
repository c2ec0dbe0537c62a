/* Boils a sound of any length down to a fixed number of columns, each with its spectrum on a
   scale of pitch. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define SPECTROGRAM_LOWEST_HZ 30.0

typedef struct Spectrogram Spectrogram;

Spectrogram *spectrogram_new(int columns, int rows, int64_t frame_count, int rate_hz);
void spectrogram_free(Spectrogram *gram);
void spectrogram_add(Spectrogram *gram, float sample);
/* Call once, after the last sample. */
void spectrogram_finish(Spectrogram *gram);

/* In dB, where a full-scale sine is 0. Row 0 is the lowest, and the last is half the rate. */
double spectrogram_level(const Spectrogram *gram, int column, int row);
double spectrogram_row_of(const Spectrogram *gram, double hz);
