/* A part is one channel of one pattern. */
#pragma once

#include "studio/edits/song_edit.h"

bool part_is_empty(const Pattern *pattern, int channel);
bool parts_match(const Pattern *a, const Pattern *b, int channel);
/* It repeats to fill a longer pattern, and is cut short by a shorter one. */
void part_copy(Pattern *to, const Pattern *from, int channel);
/* Writes into its first note what that inherits at `slot`, so that it sounds the same anywhere. */
void part_spell_out(const Song *song, Pattern *pattern, int slot, int channel);
