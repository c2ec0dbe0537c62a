/* Steps through one numbered sound a tick at a time, and says what is to be heard. It reads the
   data afresh at each tick, so a poke is heard at once. */
#pragma once

#include "audio/numbered/data.h"

typedef struct ClassicCursor {
    int sound, row;
    int tick, age; /* into the row, and since the sound began */
    ClassicNote previous;
} ClassicCursor;

/* A zeroed track is silent. */
typedef struct ClassicTrack {
    bool is_on, is_released;
    bool plays_last_rests; /* as in music, where carts count on its rows to keep time */
    int rows_left;         /* 0 for no limit */
    ClassicCursor at;
    ClassicCursor instrument; /* while `at` is on a custom note */
} ClassicTrack;

/* What one tick sounds like. A zeroed tone is silence. */
typedef struct ClassicTone {
    int wave;      /* a ClassicWave */
    int cycle;     /* the sound that holds a drawn wave */
    int key, step; /* the step is of a 16-bit phase, for each sample */
    int volume;    /* in 256ths of a step of volume */
    ClassicFilters filters;
} ClassicTone;

/* Both count rows. A `length` of 0 is no limit. */
ClassicTrack classic_track_start(const ClassicData *data, int sound, int offset, int length);
/* The track of a pattern's channel, which may be silent. */
ClassicTrack classic_track_of_pattern(const ClassicData *data, int pattern, int channel);
ClassicTone classic_track_tone(const ClassicTrack *track, const ClassicData *data);
void classic_track_advance(ClassicTrack *track, const ClassicData *data);

/* For how many ticks an arpeggio holds each key. */
int classic_arpeggio_ticks(const ClassicSound *sound, int effect);
