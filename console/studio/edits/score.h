/* A song's order as one run of rows, with their bars and their places in musical time. It holds
   pointers into the song, so it lasts only until a pattern is added, removed or resized. */
#pragma once

#include "audio/song/timing.h"

typedef struct ScorePlace {
    Pattern *pattern;
    Timing timing;
    int first_row;
    double start, row_length; /* in crotchets */
    int first_bar;            /* that its first row is in, from 0 */
    double bar_rows;          /* of that bar that have gone by */
    bool was_reached;         /* by score_cell(), so that its cells may have been changed */
} ScorePlace;

typedef struct Score {
    Song *song;
    ScorePlace *places;
    int place_count, row_count;
    int first_slot;             /* of the first place */
    int loop_row, loop_end_row; /* both 0 if it does not loop */
    double length;              /* in crotchets */
    bool repeats_notes; /* a long note is written on each of its rows, as numbered sounds have it */
} Score;

/* It has only the slot's pattern if the order leaves that out, or if the song `is_numbered`. */
Score score_open(Song *song, int slot, bool is_numbered);
void score_close(Score *score);

/* Rows outside the song get its first or last place. */
const ScorePlace *score_place(const Score *score, int row);
Cell *score_cell(const Score *score, int row, int channel);
int score_row_of(const Score *score, int slot, int row);
double score_time(const Score *score, int row);
/* The row that holds that time. It may lie outside the song. */
int score_row_at(const Score *score, double crotchets);

static inline int place_end_row(const ScorePlace *place) {
    return place->first_row + (int)place->pattern->row_count;
}

/* `row` counts from the place's first. Bars count from 1, as musicians do. */
int place_bar(const ScorePlace *place, int row);
bool place_starts_bar(const ScorePlace *place, int row);
