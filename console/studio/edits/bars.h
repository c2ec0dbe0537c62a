/* A sound's layer seen as a bar graph. Each bar stands alone: drawing or erasing one never changes
   what the others play, and a bar that nobody has drawn is silent. */
#pragma once

#include "studio/edits/song_edit.h"

/* Past the last row, it is silent. */
Carried bar_at(const Song *song, const Pattern *pattern, int channel, int row);
/* Lengthens the sound with silence as needed. A note of NOTE_OFF erases. The effect is kept. */
void bar_set(const Song *song, Pattern *pattern, int channel, int row, Carried bar);
/* Changes only the volume of a bar that sounds, so that a held note is not played again. */
void bar_set_volume(const Song *song, Pattern *pattern, int channel, int row, int volume);
/* Makes the bar hold the note of the one before, if they are alike. */
void bar_join(const Song *song, Pattern *pattern, int channel, int row);
/* Lengthens it with silence. */
void bars_extend(const Song *song, Pattern *pattern, size_t row_count);
/* Drops the silent rows at the end, unless the sound loops. */
void bars_trim(const Song *song, Pattern *pattern);
