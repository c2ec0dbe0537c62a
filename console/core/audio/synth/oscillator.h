/* One waveform at a pitch that may move. */
#pragma once

#include "audio/dsp/block.h"
#include "audio/dsp/filter.h"
#include "audio/synth/wavetable.h"

/* The synth works out pitch and loudness once a stretch, and ramps them across it. A stretch is
   filled eight samples at a time, so its buffer always has room for the longest. */
enum { STRETCH_FRAMES = 128 };

/* For so few bytes, the instruction that compilers choose for memset() is slow to start. */
static inline void stretch_clear(float *samples) {
#pragma GCC unroll 16
    for (int i = 0; i < STRETCH_FRAMES; i += LANES)
        LANES_AT(samples + i) = (Floats){0};
}

/* to += from * gain, which arrives on the stretch's last sample. */
void stretch_add(float *to, const float *from, Slope gain, int count);

typedef struct Oscillator {
    const Wavetable *table; /* NULL for noise */
    const WaveLevel *level;
    Waveform wave;
    double width; /* of a pulse, as the last stretch ended; 0 while it is the table's */
    uint32_t shift_register;
    float share;    /* of the voice's loudness */
    double ratio;   /* to the voice's frequency */
    double cycles;  /* per frame, as the last stretch ended; 0 before the first */
    uint32_t phase; /* wraps once a cycle */
    uint32_t nudge; /* added to the phase each frame, to fit whole cycles into a loop */
    Unsigneds noise;
    Filter noise_band;
} Oscillator;

void oscillator_start(Oscillator *oscillator, Waveform wave, const Wavetable *table, double share,
                      double ratio, uint64_t seed);
/* Sets the voice's frequency, in cycles per frame, with no glide. */
void oscillator_tune(Oscillator *oscillator, double cycles);
/* Adds a stretch to `out`, gliding to that frequency. */
void oscillator_add(Oscillator *oscillator, double cycles, Slope gain, float *out, int count);
/* The same for a square or pulse whose width moves to `width`. */
void oscillator_add_pulse(Oscillator *oscillator, const Wavetable *saw, double width, double cycles,
                          Slope gain, float *out, int count);
/* The same with `modulator` swinging its phase by up to `depth` radians, of which `deepest` is the
   most in this note. Where that would alias, the depth and the harmonics are held back. */
void oscillator_add_fm(Oscillator *oscillator, Oscillator *modulator, Slope depth, double deepest,
                       double cycles, Slope gain, float *out, int count);
/* Moves the phase on as if `count` frames had been played. */
void oscillator_skip(Oscillator *oscillator, int64_t count);
