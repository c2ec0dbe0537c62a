/* The pitch wheel as the effects `slide`, `drop` and `vibrato`. */
#pragma once

#include "convert/midi/import/conversion.h"

/* The rows in which a note sounds. */
typedef struct NoteRows {
    int first, end;
} NoteRows;

/* The note's first cell must be written. `last_pitch` is that on which the note before ended, or 0.
 * Returns the pitch on which this one ends. */
int midi_write_bends(Conversion *conversion, const Note *note, NoteRows rows, int last_pitch);
