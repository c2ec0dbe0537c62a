/* A decoded WAV, FLAC or Ogg file. */
#pragma once

#include "audio/song.h"

typedef struct Recording {
    float *samples; /* interleaved */
    int channels;   /* 1 or 2 */
    int rate_hz;
    int64_t frame_count;
    int64_t loop_start, loop_end; /* the end is exclusive, and 0 without a loop */
} Recording;

void recording_free(Recording *recording);

/* A DAW drops loop points. This gives a recording without any those of the song that it stands in
   for, if it is long enough, and carries whatever rings on past the song's end round the loop. */
void recording_borrow_loop(Recording *recording, const Song *song, int variant);
