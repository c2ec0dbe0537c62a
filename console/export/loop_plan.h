/* Finds the stretch of a song's endless playing that can repeat without a seam. */
#pragma once

#include "audio/synth/song_player.h"

/* All in frames of the playing, whose passes are of equal length. */
typedef struct LoopPlan {
    int64_t first;      /* where the file starts: 0, or past some passes when there is no intro */
    int64_t start, end; /* of the loop */
    /* A bit for each channel that never repeats exactly, because a tone runs on through the loop.
       It is retuned by `nudges` to fit whole cycles, and blended at the seam. */
    unsigned drifting;
    int32_t nudges[SONG_CHANNELS][VOICE_OSCILLATORS];
} LoopPlan;

/* The song must loop. The file holds `passes` passes, of which the last is the loop. */
LoopPlan loop_plan(const Song *song, int variant, const WaveSet *waves, int rate_hz, int passes);
/* Call when the player has reached `plan->start`. */
void loop_plan_retune(const LoopPlan *plan, SongPlayer *player);
