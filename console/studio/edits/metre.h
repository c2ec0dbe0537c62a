/* Gives a song or pattern a metre as a musician means it. Written rows stay as they are, but a song
   or pattern with nothing in it yet keeps its number of bars, and so changes its length. */
#pragma once

#include "audio/song/song.h"

/* Such as 6/8, whose quavers go in threes. */
static inline bool metre_is_compound(Metre metre) {
    return metre.unit >= 8 && metre.count > 3 && metre.count % 3 == 0;
}

/* With 0 for `beats_per_bar`, a compound metre gets dotted beats if the grid can divide them in
   three. A song with nothing in it yet is given such a grid. */
void song_set_metre(Song *song, Metre metre, int beats_per_bar);
/* With 0, it gets dotted beats only if the song has them, so that its quavers keep their speed. */
void pattern_set_metre(Song *song, Pattern *pattern, Metre metre, int beats_per_bar);
