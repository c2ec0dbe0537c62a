#include "audio/recording/recording.h"

#include <math.h>
#include <stdlib.h>

#include "audio/dsp/samples.h"
#include "audio/song/tempo_map.h"
#include "base/memory.h"

enum {
    /* DAWs round a selection's length their own ways. */
    ROUNDING_FRAMES = 2,
    /* What goes on for longer than this, and than the loop itself, is more music and no tail. */
    TAIL_SECONDS_MAX = 30,
    /* A streamed recording's two passes are compared in a few places, to keep loading quick. */
    EXCERPT_FRAMES = 2048,
    EXCERPTS_AUDIBLE = 5,
    EXCERPTS_MAX = 40,
};

void recording_free(Recording *recording) {
    if (!recording)
        return;
    free(recording->samples);
    free(recording->encoded);
    free(recording);
}

/* Decodes the whole of a streamed recording, which is then streamed no longer. */
static void recording_hold(Recording *recording) {
    if (recording->samples)
        return;
    Decoder *decoder = recording->open_decoder(recording);
    recording->samples =
        memory_new((size_t)(recording->frame_count * recording->channels), sizeof(float));
    decoder->read(decoder, 0, recording->frame_count, recording->samples);
    decoder->close(decoder);
}

/* The energies of a loop's start and of what follows its end, and what the two have in common. */
typedef struct Likeness {
    double first, second, shared;
} Likeness;

static void compare(Likeness *likeness, const float *first, const float *second, size_t count) {
    likeness->first += samples_energy(first, count);
    likeness->second += samples_energy(second, count);
    for (size_t i = 0; i < count; i++)
        likeness->shared += first[i] * second[i];
}

static void compare_excerpts(Likeness *likeness, const Recording *recording, SongExtent extent,
                             int64_t count) {
    /* Multiples of this spread evenly, however few of them are taken. */
    static const double GOLDEN_RATIO = 0.6180339887;
    static const double AUDIBLE_POWER = 1e-6;
    int64_t frames = count < EXCERPT_FRAMES ? count : EXCERPT_FRAMES;
    size_t size = (size_t)(frames * recording->channels);
    Decoder *decoder = recording->open_decoder(recording);
    for (int i = 1, audible = 0; i <= EXCERPTS_MAX && audible < EXCERPTS_AUDIBLE; i++) {
        float first[2 * EXCERPT_FRAMES], second[2 * EXCERPT_FRAMES];
        int64_t offset = (int64_t)(fmod(i * GOLDEN_RATIO, 1) * (double)(count - frames));
        decoder->read(decoder, extent.loop_start + offset, frames, first);
        decoder->read(decoder, extent.end + offset, frames, second);
        compare(likeness, first, second, size);
        audible += samples_energy(first, size) > AUDIBLE_POWER * (double)size;
    }
    decoder->close(decoder);
}

/* Tells the next pass, as in an export with --loop or --repeat, from a tail. */
static bool plays_on(const Recording *recording, SongExtent extent, int64_t count) {
    Likeness likeness = {0};
    if (recording->samples)
        compare(&likeness, recording->samples + extent.loop_start * recording->channels,
                recording->samples + extent.end * recording->channels,
                (size_t)(count * recording->channels));
    else
        compare_excerpts(&likeness, recording, extent, count);
    return likeness.second > likeness.first / 2 && likeness.shared > likeness.first / 4;
}

static void lay_next_pass_under_tail(Recording *recording, SongExtent extent) {
    int64_t tail = recording->frame_count - extent.end, length = extent.end - extent.loop_start;
    /* A stream lays one pass under the tail, and this tail needs several. */
    if (tail > length)
        recording_hold(recording);
    if (!recording->samples) {
        recording->tail_start = extent.end;
        recording->pass_frames = length;
        return;
    }
    float *start = recording->samples + extent.loop_start * recording->channels;
    float *end = recording->samples + extent.end * recording->channels;
    for (int64_t i = 0; i < tail * recording->channels; i++)
        end[i] += start[i];
}

/* Frames before the file's start are silence. */
static void read_frames(const Recording *recording, int64_t first, int count, float *out) {
    int skipped = first < 0 ? (int)-first : 0, channels = recording->channels;
    memset(out, 0, (size_t)(count * channels) * sizeof *out);
    if (skipped == count)
        return;
    if (recording->samples) {
        memcpy(out + skipped * channels, recording->samples + (first + skipped) * channels,
               (size_t)((count - skipped) * channels) * sizeof *out);
        return;
    }
    Decoder *decoder = recording->open_decoder(recording);
    decoder->read(decoder, first + skipped, count - skipped, out + skipped * channels);
    decoder->close(decoder);
}

static void make_seam(Recording *recording) {
    float last[2 * RECORDING_SEAM_FRAMES], before[2 * RECORDING_SEAM_FRAMES];
    int count =
        (int)fmin(RECORDING_SEAM_FRAMES, (double)(recording->loop_end - recording->loop_start));
    read_frames(recording, recording->loop_end - count, count, last);
    read_frames(recording, recording->loop_start - count, count, before);
    for (int i = 0; i < 2 * count; i++) {
        int frame = i / 2, from = recording->channels == 2 ? i : frame;
        recording->seam[i] = last[from] + (before[from] - last[from]) *
                                              smooth_step((float)(frame + 1) / (float)count);
    }
    recording->seam_frames = count;
}

/* The last of several passes is the one to repeat, as only it starts with the loop's own tail. */
static void borrow_loop_before_ending(Recording *recording, SongExtent extent,
                                      SongSeconds seconds) {
    double length = (seconds.loop_end - seconds.loop_start) * recording->rate_hz;
    int passes = 0;
    for (;; passes++) {
        int64_t shift = (int64_t)((passes + 1) * length + 0.5);
        SongExtent next = {.loop_start = extent.loop_start, .end = extent.loop_start + shift};
        if (extent.end + shift > recording->frame_count + ROUNDING_FRAMES ||
            next.end + (int64_t)length > recording->frame_count ||
            !plays_on(recording, next, (int64_t)length))
            break;
    }
    recording->passes_before_loop = passes;
    recording->loop_start = extent.loop_start + (int64_t)(passes * length + 0.5);
    recording->loop_end = recording->loop_start + extent.loop_end - extent.loop_start;
    if (recording->loop_end > recording->frame_count)
        recording->loop_end = recording->frame_count;
    make_seam(recording);
}

void recording_borrow_loop(Recording *recording, const Song *song, int variant) {
    SongExtent extent = song_extent(song, variant, recording->rate_hz);
    recording->has_ending =
        extent.loop_end < extent.end && recording->frame_count >= extent.end - ROUNDING_FRAMES &&
        (!recording->loop_end || llabs(recording->loop_end - extent.loop_end) <= ROUNDING_FRAMES);
    if (recording->has_ending && !recording->loop_end)
        borrow_loop_before_ending(recording, extent, song_seconds(song, variant));
    extent.end = extent.loop_end;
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
        if (extra > length && extra > (int64_t)TAIL_SECONDS_MAX * recording->rate_hz)
            return;
        lay_next_pass_under_tail(recording, extent);
        shift = extra;
    }
    recording->loop_start += shift;
    recording->loop_end = extent.end + shift;
}
