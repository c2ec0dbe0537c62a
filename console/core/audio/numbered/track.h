/* Steps through one numbered sound a tick at a time, and says what is to be heard. It reads the
   data afresh at each tick, so a poke is heard at once. */
#pragma once

#include "audio/numbered/data.h"

typedef struct NumberedCursor {
    int sound, row;
    int tick, age; /* into the row, and since the sound began */
    NumberedNote previous;
} NumberedCursor;

/* A zeroed track is silent. */
typedef struct NumberedTrack {
    bool is_on, is_released;
    bool plays_last_rests; /* as in music, where carts count on its rows to keep time */
    int rows_left;         /* 0 for no limit */
    NumberedCursor at;
    NumberedCursor instrument; /* while `at` is on a custom note */
} NumberedTrack;

/* What one tick sounds like. A zeroed tone is silence. */
typedef struct NumberedTone {
    int wave;      /* a NumberedWave */
    int cycle;     /* the sound that holds a drawn wave */
    int key, step; /* the step is of a 16-bit phase, for each sample */
    int volume;    /* in 256ths of a step of volume */
    NumberedFilters filters;
} NumberedTone;

/* Both count rows. A `length` of 0 is no limit. */
NumberedTrack numbered_track_start(const NumberedData *data, int sound, int offset, int length);
/* The track of a pattern's channel, which may be silent. */
NumberedTrack numbered_track_of_pattern(const NumberedData *data, int pattern, int channel);
NumberedTone numbered_track_tone(const NumberedTrack *track, const NumberedData *data);
void numbered_track_advance(NumberedTrack *track, const NumberedData *data);

/* For how many ticks an arpeggio holds each key. */
int numbered_arpeggio_ticks(const NumberedSound *sound, int effect);
