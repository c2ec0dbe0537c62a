/* Cells on the clipboard, as the rows of a song file, so that they pass to and from a text editor.
   The instruments that they use go with them. */
#pragma once

#include "base/report.h"
#include "studio/edits/song_edit.h"

/* Tempo lines and cues belong to whole rows. They go with a block that has all that is in its rows.
 */
bool block_has_whole_rows(CellBlock block);
void block_write(CellBlock block, const Song *song, Buffer *out);

typedef struct Clip {
    Song *source; /* which has the instruments and cues that the rows name */
    Row *rows;
    size_t row_count;
    int channel_count;
    /* A bit for each Field that was not copied, and that a paste therefore does not clear. */
    unsigned absent_fields[SONG_CHANNELS];
} Clip;

/* `song` has the instruments that the text only names. Returns false after reporting. */
bool clip_read(Span text, const Song *song, Clip *clip, Report *report);
void clip_free(Clip *clip);

/* Where a paste goes, and what that takes. */
typedef struct Paste {
    int slot, row, channel;
    bool mixes;    /* only empty fields are filled */
    bool is_fixed; /* it must stay in its pattern, which cannot grow */
    /* clip_make_room() sets the rest. */
    int last_slot, row_count, channel_count, added_rows, cloned_places;
} Paste;

/* A paste runs on through the order, and the last pattern grows. A pattern that it would reach
   twice is cloned. */
void clip_make_room(const Clip *clip, Song *song, Paste *paste);
/* Returns how many tempo lines there was no place for. */
int clip_paste(const Clip *clip, Song *song, const Paste *paste);
