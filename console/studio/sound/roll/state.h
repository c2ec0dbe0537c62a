/* What the piano roll keeps from one pass to the next. All zeros is how it starts. */
#pragma once

#include "studio/edits/note_edit.h"
#include "studio/project/spot.h"
#include "studio/ui/paint.h"

typedef enum Tool { TOOL_DRAW, TOOL_ERASE, TOOL_SELECT } Tool;

typedef enum Grip {
    GRIP_NOTHING,
    GRIP_NEW,
    GRIP_BODY,
    GRIP_START,
    GRIP_END,
    GRIP_SELECTION,
    GRIP_ERASER
} Grip;

typedef struct RollState {
    Tool tool;
    bool keeps_to_key;
    int length, volume; /* of the next note drawn; 0 for the usual */

    double left, zoom; /* in crotchets, and pixels to one; 0 until it is fitted to a pattern */
    int hidden_notes;  /* above the top lane */
    int lane_shift;    /* pixels more than the usual for each semitone */
    Spot shown;        /* the spot when the view last scrolled to it */
    int64_t shown_revision;

    /* A drag changes the song only when it ends, so notes that it passes over come to no harm. */
    Grip grip;
    Note gripped;
    int grip_row, grip_pitch, heard_pitch;
    bool has_erased; /* the press was on a note */
    Point last_point;
} RollState;
