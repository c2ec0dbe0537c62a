/* Turns a numbered sound or song into a named one, for the clean voices, MIDI and the editors. */
#pragma once

#include "audio/numbered/data.h"
#include "audio/song/song.h"
#include "base/report.h"

typedef enum NumberedExtent {
    NUMBERED_AS_WRITTEN,  /* up to its last note, or once through its loop */
    NUMBERED_AS_EXPORTED, /* a sound is 32 rows whatever its length or loop, as PICO-8 exports it */
} NumberedExtent;

/* Its rows fall exactly when the original's do, so channels of different speeds get a finer grid.
   It leaves out any patterns past SONG_ROWS_MAX, which is more than two hours. Returns NULL for a
   pattern that is empty. Release with song_free(). */
Song *numbered_to_song(NumberedTake take, NumberedExtent extent);

/* Names whatever the take has that a song cannot hold. */
void numbered_warn_of_losses(NumberedTake take, Where where, Report *report);

/* Whether there is anything to hear in a sound, or in the song from a pattern. */
bool numbered_is_audible(NumberedTake take);
