/* Finding cells by what is in them, and changing that. */
#pragma once

#include "base/report.h"
#include "studio/edits/song_edit.h"

/* Each number is -1 where it says nothing. */
typedef struct Terms {
    int note, pitch_class, instrument, volume;
    Cell effects;
    bool removes; /* what was found */
} Terms;

/* Reads words in any order: a note, a note without its octave, `off`, an instrument, a volume,
   effects, or `none`. Returns false after reporting. */
bool terms_parse(Span text, const Song *song, Terms *terms, Report *report);

/* Goes on from that cell to the next that matches, through the order and round to the start. A
   block without a pattern stands for the same cells of all of them. */
bool song_find_next(const Song *song, const Terms *terms, CellBlock within, int *slot, int *row,
                    int *channel);
/* Notes that do not match sound as they did. Returns how many cells matched, and counts in
   `*full_count` those that had no room for an effect and were left alone. */
int song_replace(Song *song, const Terms *terms, const Terms *with, CellBlock within,
                 int *full_count);
