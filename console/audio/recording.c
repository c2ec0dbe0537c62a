#include "audio/recording.h"

#include <stdlib.h>

#include "audio/samples.h"
#include "audio/sequencer.h"

/* DAWs round a selection's length their own ways. */
enum { ROUNDING_FRAMES = 2 };

void recording_free(Recording *recording) {
    if (recording)
        free(recording->samples);
    free(recording);
}

static double energy(const Recording *recording, int64_t start, int64_t count) {
    return samples_energy(recording->samples + start * recording->channels,
                          (size_t)(count * recording->channels));
}

/* Tells the next pass, as in an export with --loop or --repeat, from a tail. */
static bool plays_on(const Recording *recording, SongExtent extent, int64_t count) {
    double after = energy(recording, extent.end, count);
    double before = energy(recording, extent.loop_start, count);
    double alike = 0;
    const float *first = recording->samples + extent.loop_start * recording->channels;
    const float *second = recording->samples + extent.end * recording->channels;
    for (int64_t i = 0; i < count * recording->channels; i++)
        alike += first[i] * second[i];
    return after > before / 2 && alike > before / 4;
}

void recording_borrow_loop(Recording *recording, const Song *song, int variant) {
    SongExtent extent = song_extent(song, variant, recording->rate_hz);
    int64_t extra = recording->frame_count - extent.end, length = extent.end - extent.loop_start;
    if (recording->loop_end || !song->loop_to || extra < -ROUNDING_FRAMES ||
        extent.loop_start >= recording->frame_count)
        return;
    recording->loop_start = extent.loop_start;
    recording->loop_end = recording->frame_count;
    if (extra <= ROUNDING_FRAMES)
        return;
    int64_t shift = extra < length ? extra : length;
    if (!plays_on(recording, extent, shift)) {
        /* The next pass begins under the tail. */
        float *start = recording->samples + extent.loop_start * recording->channels;
        float *end = recording->samples + extent.end * recording->channels;
        for (int64_t i = 0; i < extra * recording->channels; i++)
            end[i] += start[i];
        shift = extra;
    }
    recording->loop_start += shift;
    recording->loop_end = extent.end + shift;
}
