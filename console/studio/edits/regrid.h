/* Puts a pattern on a finer or coarser grid, and keeps its music. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

/* Notes that fall between the new rows get a delay, retrigger or cut. Changes nothing, and reports
   why, if any note of the song would move. */
bool pattern_regrid(Song *song, Pattern *pattern, int rows_per_beat, Report *report);
/* Only a pattern with a name can have a grid or metre of its own. */
void pattern_ensure_name(const Song *song, Pattern *pattern);
