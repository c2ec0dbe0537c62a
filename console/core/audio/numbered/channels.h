/* PICO-8's four channels, which its music and its sounds share, at any rate. Playback and export
   both use it. Only numbered_new() allocates, and how much is asked at once changes nothing. */
#pragma once

#include <stddef.h>

#include "audio/numbered/link.h"

/* How the sound is handed out. Each value is the number of parts, which always add up to the mix.
 */
typedef enum NumberedSplit {
    NUMBERED_MIXED = 1,
    NUMBERED_MUSIC_AND_SOUNDS = 2,
    NUMBERED_BY_CHANNEL = NUMBERED_CHANNELS,
} NumberedSplit;

typedef struct NumberedChannels NumberedChannels;

/* Away from NUMBERED_RATE_HZ, a fine one keeps 90% of the band and not 75%, at many times the cost.
 */
NumberedChannels *numbered_new(int rate_hz, NumberedSplit split, bool is_fine);
void numbered_free(NumberedChannels *channels);

/* Takes the link's memory, and carries out and clears its commands. */
void numbered_apply(NumberedChannels *channels, NumberedLink *link);
/* Starts what an export plays, which goes on for ever if it loops. */
void numbered_start(NumberedChannels *channels, NumberedTake take);
NumberedStatus numbered_status(const NumberedChannels *channels);

/* True while there is only silence to come. Time then stands still, so nothing need be read. */
bool numbered_is_idle(const NumberedChannels *channels);
/* Writes `count` frames of each part, `stride` floats apart. */
void numbered_fill(NumberedChannels *channels, float *parts, size_t stride, size_t count);
