/* The pattern text that OpenMPT and ModPlug Tracker put on the clipboard. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

bool openmpt_is_clip(Span text);
/* Appends the same music as the rows of a song file, and to `losses` a list of what has no
   counterpart. Instrument 1 is the song's first own one, and any that it lacks is `instrument`.
   Returns false after reporting. */
bool openmpt_translate(Span text, const Song *song, int rows_per_beat, int instrument, Buffer *out,
                       Buffer *losses, Report *report);
/* Notes the columns that were outside the selection there, as a Clip has them. */
void openmpt_find_absent_fields(Span text, unsigned absent_fields[SONG_CHANNELS]);
