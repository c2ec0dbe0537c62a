/* Turns a numbered sound or song into a named one, for the clean voices, MIDI and the editors. */
#pragma once

#include "audio/numbered/data.h"
#include "audio/song/song.h"
#include "base/report.h"

typedef enum ClassicExtent {
    CLASSIC_AS_WRITTEN,  /* up to its last note, or once through its loop */
    CLASSIC_AS_EXPORTED, /* a sound is 32 rows whatever its length or loop, as PICO-8 exports it */
} ClassicExtent;

/* Its rows fall exactly when the original's do, so channels of different speeds get a finer grid.
   It leaves out any patterns past SONG_ROWS_MAX, which is more than two hours. Returns NULL for a
   pattern that is empty. Release with song_free(). */
Song *classic_to_song(ClassicTake take, ClassicExtent extent);

/* Names whatever the take has that a song cannot hold. */
void classic_warn_of_losses(ClassicTake take, Where where, Report *report);

/* Whether there is anything to hear in a sound, or in the song from a pattern. */
bool classic_is_audible(ClassicTake take);
