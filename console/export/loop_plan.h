/* Finds the stretch of a song's endless playing that can repeat without a seam. */
#pragma once

#include "audio/synth/song_player.h"

/* The frames before a loop's start that its seam may be blended with. */
enum { SEAM_FRAMES = 512 };

/* All in frames of the playing, whose passes are of equal length. */
typedef struct LoopPlan {
    int64_t first;      /* where the file starts: 0, or past some passes when there is no intro */
    int64_t start, end; /* of the loop */
    int passes;         /* that have begun by its end */
    /* A bit for each channel that never repeats exactly, because a tone runs on through the loop.
       It is retuned by `nudges` to fit whole cycles, and blended at the seam. */
    unsigned drifting;
    int32_t nudges[SONG_CHANNELS][VOICE_OSCILLATORS];
    /* Stands SEAM_FRAMES before `first`, to save playing that far again; or NULL. Release with
       song_player_free(). */
    SongPlayer *head_start;
} LoopPlan;

typedef struct LoopRequest {
    const Song *song; /* which must loop */
    const WaveSet *waves;
    int variant, rate_hz;
    int passes;          /* that the file holds, of which the last is the loop */
    bool starts_at_top;  /* of a pass, where any bar line would otherwise do */
    double ring_seconds; /* of effects that come after the song's own */
} LoopRequest;

LoopPlan loop_plan(LoopRequest request);
/* Call when the player has reached `plan->start`. */
void loop_plan_retune(const LoopPlan *plan, SongPlayer *player);
