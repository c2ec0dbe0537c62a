/* Plays a recording at any speed. At its own, the samples come through untouched. */
#pragma once

#include <samplerate.h>

#include "audio/dsp/block.h"
#include "audio/recording/stream.h"

/* The quick one keeps 80% of the band and the fine one 90%, at twice the cost. */
typedef enum SampleQuality { SAMPLE_QUICK, SAMPLE_FINE, SAMPLE_QUALITIES } SampleQuality;

typedef struct SamplePlayer {
    Stream *stream;
    int64_t position, loop_start, loop_end; /* the end is 0 when it plays once */
    int pass, passes; /* through the loop: from 0, and in all, which is 0 while it is endless */
    int64_t turn;     /* positions past this one are its mirror image, for a loop that runs back */
    int64_t
        leaves_at; /* the end of a pass before the loop, from which it goes to the ending; or 0 */
    SRC_STATE *resamplers[SAMPLE_QUALITIES], *resampler;
    bool resampling;
    float feed[2 * BLOCK_FRAMES];
} SamplePlayer;

/* A zeroed player is ready for this, which may allocate. It must not move until it is closed.
   A recording without loop points loops as a whole. The stream must stay open while it plays. */
void sample_player_start(SamplePlayer *player, Stream *stream, SampleQuality quality, bool loops,
                         double from_seconds);
void sample_player_close(SamplePlayer *player);

/* Passes count from 0, with any that the recording holds before its loop. */
int sample_player_pass(const SamplePlayer *player);
/* Makes that pass, which must not be over, the last. */
void sample_player_finish(SamplePlayer *player, int pass);

/* `speed` is the recording's frames to one of ours. Returns false once it has run out. */
bool sample_player_read(SamplePlayer *player, double speed, StereoBlock *out);
