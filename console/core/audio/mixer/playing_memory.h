/* What a play needs beyond its fixed size. It is allocated when the play starts, and never on the
   audio thread. */
#pragma once

#include "audio/mixer/bank.h"
#include "audio/recording/stream.h"

typedef struct PlayingMemory {
    float *echoes; /* for a song or sound that the synth plays */
    Stream stream; /* for a recording */
} PlayingMemory;

/* Leaves it zeroed, which holds nothing. */
void playing_memory_free(PlayingMemory *memory);

enum { SPARES_MAX = MIXER_SOUNDS_MAX + MIXER_SONGS_MAX };

/* Streams that have been opened ahead of their plays. */
typedef struct Spares {
    Stream streams[SPARES_MAX];
    int count;
} Spares;

/* Opens a stream for each recording that the link may start, and closes the others. A cart may ask
   for its song in every frame, and one spare then serves them all. */
void spares_restock(Spares *spares, const SoundBank *bank, const MixerLink *link);
/* The memory for one play of `recording`, or of the sound's song if that is NULL. */
PlayingMemory spares_take(Spares *spares, const Sound *sound, const Recording *recording,
                          int rate_hz);
void spares_free(Spares *spares);
