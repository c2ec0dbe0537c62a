/* The piano roll's parts, and what they share during one pass. */
#pragma once

#include "studio/sound/composer.h"

typedef struct Roll {
    Studio *studio;
    RollState *state;
    Score score;
    Box ruler, keys, lanes, volumes;
    int lane_height;
    RowSpan shown; /* the rows that are in view */
    Notes notes;   /* of the cursor's channel, in those rows */
} Roll;

/* What the drag in hand would do if it ended now. */
typedef struct Proposal {
    RowSpan rows; /* of a new or stretched note */
    int pitch;
    int moved_rows, moved_semitones;
} Proposal;

/* roll.c */
int roll_x(const Roll *roll, double crotchets);
int roll_row_x(const Roll *roll, int row);
/* The top of that pitch's lane. */
int roll_y(const Roll *roll, double pitch);
double roll_time_at(const Roll *roll, int x);
/* Both are kept within the song and its range. */
int roll_row_at(const Roll *roll, int x);
int roll_pitch_at(const Roll *roll, int y);
void roll_read_notes(Roll *roll);
void roll_zoom(Studio *studio, int direction);

/* pointer.c */
void roll_follow_pointer(Roll *roll);
Proposal roll_proposal(const Roll *roll);
/* What a press would take hold of. `found` may be NULL. */
Grip roll_grip_under_pointer(const Roll *roll, const Note **found);

/* paint.c */
void roll_paint(const Roll *roll);

/* overview.c */
void roll_lay_out_overview(Roll *roll, Box whole);
/* Only the notes. `channel` stands out, or all do for -1. `playhead` may be NULL. */
void overview_paint(const Surface *surface, Box box, const Score *score, int channel,
                    const Playhead *playhead);

/* actions.c */
/* The selection's rows, or else those of the note at the cursor, or else the cursor's. */
RowSpan roll_span(Studio *studio, const Score *score);
/* Both keep to the pattern that the first row is in. */
void roll_put_cursor(Studio *studio, const Score *score, int row);
void roll_select(Studio *studio, const Score *score, RowSpan rows);
/* Takes back the edit in hand, and says why, unless it `fits`. */
bool roll_check_room(Studio *studio, bool fits);
/* Moves the chosen notes, and the selection with them. */
void roll_move(Studio *studio, const Score *score, int rows, int semitones, bool copies);
/* How far they can go, as the first of each pair is changed to say. */
void roll_limit_move(Studio *studio, const Score *score, int *rows, int *semitones);
void roll_hear(Studio *studio, int pitch, int instrument);
