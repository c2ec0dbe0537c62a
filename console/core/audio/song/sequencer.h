/* Walks a song's rows in the order that they play, and says when each sounds. It is a plain
   value, so a copy looks ahead without disturbing the original. */
#pragma once

#include "audio/song/song.h"

enum { PASSES_ENDLESS = -1 };

typedef struct Take {
    const Song *song;
    int variant;
    int passes; /* times through the loop in all, or PASSES_ENDLESS; a one-shot plays once */
    /* Gives every pass the same whole number of frames, as a looped file has. Otherwise rows keep
       to the tempo's grid however long the song plays. */
    bool equal_passes;
    bool loops_anyway; /* makes a one-shot loop as a whole */
} Take;

typedef struct Sequencer {
    Take take;
    double row_frames;
    const Pattern *pattern;
    size_t place, row;
    int pass;           /* from 0 */
    int64_t step;       /* rows that precede this one in the order */
    int64_t loop_step;  /* and the loop's first */
    int64_t start, end; /* of this row, in frames */
    bool ended;         /* then `start` and `end` are both the song's end */
    int64_t grid_row, grid_origin;
} Sequencer;

/* Stands on the first row. `rate_hz` is frames, or any other ticks, to the second. */
Sequencer sequencer_start(Take take, double rate_hz);
void sequencer_advance(Sequencer *sequencer);

static inline const Row *sequencer_row(const Sequencer *sequencer) {
    return &sequencer->pattern->rows[sequencer->row];
}

/* Where the loop starts and the order ends, in frames, on the first pass. */
typedef struct SongExtent {
    int64_t loop_start, end;
} SongExtent;

SongExtent song_extent(const Song *song, int variant, double rate_hz);

/* The frame at which the gesture that begins on this row of `channel` is complete. */
int64_t sequencer_gesture_end(const Sequencer *sequencer, int channel);
