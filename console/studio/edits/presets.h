/* Starting points: instruments for a song, and effects to mutate. */
#pragma once

#include "audio/song/song.h"

/* Holds the instruments, and nothing to play. Release with song_free(). */
Song *preset_instruments(void);

/* Ends with NULL. */
extern const char *const SOUND_PRESET_NAMES[];

/* Replaces the pattern's rows and the sound's speed. `random` makes each call differ a little. */
void sound_start_from(Song *song, Pattern *pattern, int preset, uint64_t *random);
/* Nudges the pitch, shape, speed or waveforms, keeping to the key. */
void sound_mutate(Song *song, Pattern *pattern, MusicalKey key, uint64_t *random);
