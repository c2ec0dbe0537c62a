/* A sound file as the mixer plays it. A short one is held as samples. A long one stays as the
   file's bytes, and each play decodes it as it goes. */
#pragma once

#include "audio/song/song.h"

/* Decodes a recording from memory. It belongs to one play, and only `close` frees. */
typedef struct Decoder {
    /* Gives exactly `count` interleaved frames, with silence for any that are damaged. It is
       quickest when `position` follows on from the last call. */
    void (*read)(struct Decoder *decoder, int64_t position, int64_t count, float *out);
    void (*close)(struct Decoder *decoder);
} Decoder;

enum { RECORDING_SEAM_FRAMES = 512 };

/* How a loop goes on once its end has been reached. */
typedef enum LoopDirection { LOOP_FORWARDS, LOOP_BACKWARDS, LOOP_TO_AND_FRO } LoopDirection;

typedef struct Recording {
    float *samples; /* interleaved; NULL if it is streamed */
    int channels;   /* 1 or 2 */
    int rate_hz;
    int64_t frame_count;
    int64_t loop_start, loop_end; /* the end is exclusive, and 0 without a loop */
    LoopDirection loop_direction;
    bool has_ending;        /* its loop is its song's, and the song's ending follows that */
    int passes_before_loop; /* that such a file holds, from `--repeat` or a DAW */
    /* With an ending there is no tail to carry round, so the loop's last frames turn into those
       before its start. These stereo frames play in their place when the loop goes round. */
    float seam[2 * RECORDING_SEAM_FRAMES];
    int seam_frames;

    /* The rest is for one that is streamed. */
    Decoder *(*open_decoder)(const struct Recording *recording);
    void *encoded; /* what `open_decoder` needs, in one block for free() */
    /* From `tail_start` on, the loop's next pass lies under the file's own frames. That pass is
       the frames `pass_frames` earlier. Both are 0 without a tail. */
    int64_t tail_start, pass_frames;
} Recording;

void recording_free(Recording *recording);

/* A DAW drops loop points. This gives a recording without any those of the song that it stands in
   for, if it is long enough, and carries whatever rings on past the song's end round the loop. */
void recording_borrow_loop(Recording *recording, const Song *song, int variant);
