/* Band-limited cycles of the waveforms. Each is held at several levels, with fewer harmonics for
   higher notes, so that none passes half the sample rate. They serve any rate, and have no DC. */
#pragma once

#include "audio/song/song.h"

enum { WAVE_LEVELS = 19, DRAWN_WAVES_MAX = 256 };

typedef struct WaveLevel {
    int harmonics;
    int size_bits;
    float *samples; /* one cycle, and its first sample again */
} WaveLevel;

typedef struct Wavetable {
    WaveLevel levels[WAVE_LEVELS]; /* from the fewest harmonics up */
    int level_count;               /* 0 until it is built */
    float scale;                   /* by which its outline was multiplied */
    Cycle drawn;
} Wavetable;

/* The tables that some songs need. A zeroed set is empty and ready. */
typedef struct WaveSet {
    Wavetable plain[WAVE_NONE];
    Wavetable *drawn;
    size_t drawn_count;
} WaveSet;

/* Builds what the song needs and the set lacks. Returns false past DRAWN_WAVES_MAX. */
bool wave_set_add(WaveSet *set, const Song *song);
void wave_set_free(WaveSet *set);

/* `wave` is one of the instrument's, which belongs to a song that was added. NULL for noise. */
const Wavetable *wave_set_find(const WaveSet *set, const Instrument *instrument, Waveform wave);
/* The richest level for a pitch in cycles per frame; NULL if even one harmonic is too high. */
const WaveLevel *wavetable_level(const Wavetable *table, double cycles_per_frame);
