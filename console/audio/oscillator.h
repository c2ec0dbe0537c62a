/* One waveform at a pitch that may move. */
#pragma once

#include "audio/block.h"
#include "audio/filter.h"
#include "audio/wavetable.h"

typedef struct Oscillator {
    const Wavetable *table; /* NULL for noise */
    const WaveLevel *level;
    float share;    /* of the voice's loudness */
    double ratio;   /* to the voice's frequency */
    double cycles;  /* per frame, as the last block ended; 0 before the first */
    uint32_t phase; /* wraps once a cycle */
    uint32_t nudge; /* added to the phase each frame, to fit whole cycles into a loop */
    Unsigned4 noise;
    Filter noise_band;
} Oscillator;

void oscillator_start(Oscillator *oscillator, const Wavetable *table, double share, double ratio,
                      uint64_t seed);
/* Sets the voice's frequency, in cycles per frame, with no glide. */
void oscillator_tune(Oscillator *oscillator, double cycles);
/* Adds a block to `out`, gliding to that frequency. */
void oscillator_add(Oscillator *oscillator, double cycles, float *out, int count);
/* Moves the phase on as if `count` frames had been played. */
void oscillator_skip(Oscillator *oscillator, int64_t count);
