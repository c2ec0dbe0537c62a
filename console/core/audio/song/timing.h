/* How rows make beats and bars, and how the tempo moves from row to row. */
#pragma once

#include "audio/song/song.h"

/* A pattern's grid and metre, with whatever it leaves to the song filled in. */
typedef struct Timing {
    int rows_per_beat;
    Metre metre;
    double beats_per_bar; /* 3.5 for 7/8 */
} Timing;

/* `pattern` may be NULL for the song's own. */
Timing song_timing(const Song *song, const Pattern *pattern);

static inline bool metre_equal(Metre a, Metre b) {
    return a.count == b.count && a.unit == b.unit;
}

/* 1.5 where the beat is a dotted crotchet. MIDI and DAWs count their tempo in crotchets. */
static inline double timing_crotchets_per_beat(Timing timing) {
    return 4.0 * timing.metre.count / timing.metre.unit / timing.beats_per_bar;
}

static inline double timing_rows_per_bar(Timing timing) {
    return timing.rows_per_beat * timing.beats_per_bar;
}

/* Whether that is the first row of a bar, counting from one that is. */
bool timing_starts_bar(Timing timing, double row);

/* The beats that precede that many rows of the order. */
double song_beats_before(const Song *song, int64_t step);
/* By how many of its own rows swing delays that one. `row` may be one past the last. */
double pattern_swing(const Song *song, const Pattern *pattern, size_t row);

/* The tempo between two rows, with any ramp that is under way. */
typedef struct Tempo {
    double bpm;
    double ramp_from, ramp_to;
    int ramp_rows, ramp_rows_left;
} Tempo;

double tempo_pass_changing_row(Tempo *tempo, const TempoChange *change);

/* Moves on past a row. Returns the steady tempo at which that row would last as long as it does. */
static inline double tempo_pass_row(Tempo *tempo, const TempoChange *change) {
    return tempo->ramp_rows_left || tempo_change_is_set(change)
               ? tempo_pass_changing_row(tempo, change)
               : tempo->bpm;
}

/* A ramp that has not arrived when the next tempo, or the end of the loop or the song, does. */
typedef struct CutRamp {
    size_t pattern, row; /* where it starts */
    int room;            /* the rows that it could have */
    const char *obstacle;
} CutRamp;

/* Calls `found` for each, once for every place at which it is cut. The call may shorten it. */
void song_find_cut_ramps(const Song *song, void (*found)(void *context, CutRamp ramp),
                         void *context);
