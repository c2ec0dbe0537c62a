/* Walks a song's rows in the order that they play, and says when each sounds. It is a plain
   value, so a copy looks ahead without disturbing the original. */
#pragma once

#include "audio/song/timing.h"

enum { PASSES_ENDLESS = -1 };

typedef struct Take {
    const Song *song;
    int variant;
    int passes; /* times through the loop in all, or PASSES_ENDLESS; a one-shot plays once */
    /* Gives every pass the same whole number of frames, as a looped file has. Otherwise rows keep
       to the tempo's grid however long the song plays. */
    bool equal_passes;
    bool loops_anyway; /* makes a one-shot loop as a whole */
    bool skips_ending;
} Take;

/* Times are worked out afresh from a count of equal rows, so rounding never adds up. */
typedef struct RowClock {
    Tempo tempo;   /* as the row ends */
    double origin; /* in frames: where rows began to have this length */
    int64_t rows;  /* since then */
    double row_frames;
} RowClock;

typedef struct Sequencer {
    Take take;
    double rate; /* frames to the second, or to the crotchet */
    bool counts_crotchets;

    const Pattern *pattern;
    Timing timing; /* the pattern's */
    size_t place, row;
    int pass;           /* from 0 */
    int64_t step;       /* rows that precede this one in the order */
    int64_t start, end; /* of this row, in frames */
    bool ended;         /* then `start` and `end` are both the song's end */
    double bpm;         /* of this row; in a ramp, its mean */
    double row_seconds; /* without swing */

    double exact_start, exact_end; /* before rounding, and before `shift` is added */
    int64_t shift;                 /* that makes passes equal */
    double bar_beats;              /* of the bar that had gone by as the pattern began */
    RowClock clock, loop_clock;    /* the second as it stood before the loop's first row */
} Sequencer;

/* Stands on the first row. `rate_hz` is frames, or any other ticks, to the second. */
Sequencer sequencer_start(Take take, double rate_hz);
/* The same in musical time, as MIDI counts it: the tempo does not move the frames. */
Sequencer sequencer_start_in_crotchets(Take take, double ticks_per_crotchet);
void sequencer_advance(Sequencer *sequencer);
/* Carries on in an edited song, as near as it has to that place and the same row. The present row
   keeps its end, and those after it have the new song's tempo. */
void sequencer_change_song(Sequencer *sequencer, const Song *song, size_t place);

static inline const Row *sequencer_row(const Sequencer *sequencer) {
    return &sequencer->pattern->rows[sequencer->row];
}

static inline bool sequencer_is_in_ending(const Sequencer *sequencer) {
    return sequencer->place >= song_loop_end(sequencer->take.song);
}

/* Where this row would start without swing, not rounded. */
static inline double sequencer_grid_start(const Sequencer *sequencer) {
    const RowClock *clock = &sequencer->clock;
    return (double)sequencer->shift + clock->origin + (double)clock->rows * clock->row_frames;
}

/* The frame at a share of this row, from 0 to 1. */
int64_t sequencer_frame_at(const Sequencer *sequencer, double share);
/* The frames that so many beats take, from a share of this row on and whatever the tempo does. It
   stops looking at `limit`. */
double sequencer_frames_of_beats(const Sequencer *sequencer, double share, double beats,
                                 double limit);
/* Bars run on from pattern to pattern, and start afresh at a new metre and at the loop's top. */
bool sequencer_starts_bar(const Sequencer *sequencer);
