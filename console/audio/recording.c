#include "audio/recording.h"

#include <stdlib.h>

#include "audio/sequencer.h"

/* DAWs round a selection's length their own ways. */
enum { ROUNDING_FRAMES = 2 };

void recording_free(Recording *recording) {
    if (recording)
        free(recording->samples);
    free(recording);
}

void recording_borrow_loop(Recording *recording, const Song *song, int variant) {
    SongExtent extent = song_extent(song, variant, recording->rate_hz);
    int64_t tail = recording->frame_count - extent.end;
    if (recording->loop_end || !song->loop_to || tail < -ROUNDING_FRAMES ||
        extent.loop_start >= recording->frame_count)
        return;
    if (tail <= ROUNDING_FRAMES) {
        recording->loop_start = extent.loop_start;
        recording->loop_end = recording->frame_count;
        return;
    }
    /* The next pass begins under the tail, and the loop moves later to take that in. */
    float *start = recording->samples + extent.loop_start * recording->channels;
    float *end = recording->samples + extent.end * recording->channels;
    for (int64_t i = 0; i < tail * recording->channels; i++)
        end[i] += start[i];
    recording->loop_start = extent.loop_start + tail;
    recording->loop_end = recording->frame_count;
}
