/* What differs between two versions of a song. Patterns that share their rows, as those of
   snapshots do, are not read, so this is quick however long the song is. */
#pragma once

#include "audio/song/song.h"

/* Whether every row comes at the same time in both, and in the same bar. */
bool songs_keep_time(const Song *old, const Song *song);
/* Those of the patterns that may have changed. */
SongTraits song_changed_traits(const Song *old, const Song *song);
