/* Measures a file as it is written: its peak, and its integrated loudness by ITU-R BS.1770.
   libebur128 gives the same figure, but takes longer than all the rest of an export. */
#pragma once

#include <stdbool.h>

#include "audio/dsp/filter.h"

enum { METER_BINS = 1000, METER_STEPS = 4, METER_QUADS = 3 };

typedef struct Meter {
    int sides, step_frames;
    int64_t frames;
    float peak;
    double energy; /* of one side, unweighted, and only while the file is too short for LUFS */
    Filter weighting[2][2]; /* by side, then stage */
    /* Eight frames of both stages at once: what each quad of the states and inputs gives to each of
       the states and outputs. Each side has half of the lanes. */
    LANE_ALIGNED Floats leap[METER_QUADS][METER_QUADS][QUAD];
    /* Loudness is taken over 400 ms, in steps of 100, and gathered by tenths of a unit. */
    double steps[METER_STEPS], bin_power[METER_BINS];
    int bin_count[METER_BINS];
} Meter;

void meter_start(Meter *meter, int rate_hz, int sides);
void meter_add(Meter *meter, StereoRun sound);
/* Makes meter_lufs() of `pool`, which starts zeroed, measure this file too, as one of an album. */
void meter_pool(Meter *pool, const Meter *file);

/* Returns false for a file shorter than 400 ms, or too quiet to have a loudness. */
bool meter_lufs(const Meter *meter, double *lufs);
/* The standard has no figure for less than 400 ms, so this adds silence to make up that much. */
void meter_pad(Meter *meter);
/* Of the last 300 to 400 ms, or -INFINITY. */
double meter_momentary_lufs(const Meter *meter);
/* Of the first 400 ms, as an amplitude. */
double meter_rms(const Meter *meter);
