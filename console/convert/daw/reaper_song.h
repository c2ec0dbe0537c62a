/* A song's Reaper project, written afresh or brought up to date after the user has worked on it. */
#pragma once

#include "convert/daw/song.h"

void reaper_write_song(const DawSong *song, Buffer *out);

typedef struct ReaperUpdate {
    Buffer obstacle; /* why it is not safe, as a clause. If there is one, the rest means nothing. */
    Buffer text;
    Buffer remarks;         /* on what was left as it is */
    bool is_same;           /* nothing needed to change */
    bool has_users_changes; /* since it was last brought up to date */
} ReaperUpdate;

/* Changes the stems' lengths, the tempo, Sprat's own markers and notes, and nothing else. `folder`
   is the project's real path, with a slash at its end. */
ReaperUpdate reaper_update(Span project, const DawSong *song, const char *folder);
void reaper_update_free(ReaperUpdate *update);
