/* PICO-8's four channels, which its music and its sounds share, at any rate. Playback and export
   both use it. Only classic_new() allocates, and how much is asked at once changes nothing. */
#pragma once

#include <stddef.h>

#include "audio/numbered/link.h"

/* How the sound is handed out. Each value is the number of parts, which always add up to the mix.
 */
typedef enum ClassicSplit {
    CLASSIC_MIXED = 1,
    CLASSIC_MUSIC_AND_SOUNDS = 2,
    CLASSIC_BY_CHANNEL = CLASSIC_CHANNELS,
} ClassicSplit;

typedef struct Classic Classic;

/* Away from CLASSIC_RATE_HZ, a fine one keeps 90% of the band and not 75%, at many times the cost.
 */
Classic *classic_new(int rate_hz, ClassicSplit split, bool is_fine);
void classic_free(Classic *classic);

/* Takes the link's memory, and carries out and clears its commands. */
void classic_apply(Classic *classic, ClassicLink *link);
/* Starts what an export plays, which goes on for ever if it loops. */
void classic_start(Classic *classic, ClassicTake take);
ClassicStatus classic_status(const Classic *classic);

/* True while there is only silence to come. Time then stands still, so nothing need be read. */
bool classic_is_idle(const Classic *classic);
/* Writes `count` frames of each part, `stride` floats apart. */
void classic_fill(Classic *classic, float *parts, size_t stride, size_t count);
