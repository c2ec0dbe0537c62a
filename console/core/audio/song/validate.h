/* What a song must keep to as a whole, beyond each line being right. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

/* Reports at the lines that the reader noted. `end` is the file's last line. */
void song_validate(const Song *song, Where end, Report *report);
/* The part of that which needs no song. */
void instrument_validate(const Instrument *instrument, const char *file, Report *report);

/* The oldest version of the file format that can hold it. */
int song_format_needed(const Song *song);
