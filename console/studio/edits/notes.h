/* One channel's cells read as notes that have a start and an end, for the piano roll. */
#pragma once

#include "studio/edits/score.h"
#include "studio/edits/song_edit.h"

typedef struct Note {
    int first_row, end_row; /* of its cells, on the score */
    double start, end;      /* in crotchets, with any delay or cut */
    int pitch, instrument, volume;
    unsigned effects; /* a bit for each Effect that it has anywhere */
    /* A slide or drop takes the pitch in a straight line between these. Without one, both pitches
       are the note's own. */
    double bend_start, bend_end, bend_from, bend_to;
} Note;

/* How the volume goes through a row or a part of one, from 0 to 1. */
typedef struct Level {
    double start, end, from, to;
    bool strikes;
    int instrument, tone_count;
    double tones[CHORD_NOTES_MAX]; /* the other pitches of an arpeggio there */
} Level;

typedef struct Notes {
    Note *items; /* in order of time */
    size_t count;
    Level *levels;
    size_t level_count;
} Notes;

/* Those that have a cell in that span of rows. The last is cut short at `end_row` unless
   `is_whole`, which may take a long walk. */
Notes notes_read(const Score *score, int channel, int first_row, int end_row, bool is_whole);
void notes_free(Notes *notes);
/* Returns false if the channel is silent in that row. */
bool note_at(const Score *score, int channel, int row, Note *note);
double note_pitch_at(const Note *note, double crotchets);
/* What the channel has been told up to and including that row, which may be -1. */
Carried score_carried(const Score *score, int row, int channel);
