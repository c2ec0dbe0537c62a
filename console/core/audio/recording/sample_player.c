#include "audio/recording/sample_player.h"

#include <assert.h>
#include <math.h>

/* More than the resampler's filter reaches back. */
enum { HISTORY_FRAMES = 2 * BLOCK_FRAMES };

/* Fills the feed with stereo frames, and returns how many. It is short only at the end. */
static long feed(void *context, float **frames) {
    Tape *tape = context;
    int64_t end = tape->loop_end ? tape->loop_end : tape->stream->recording->frame_count;
    long count = 0;
    while (count < BLOCK_FRAMES) {
        if (tape->loop_end && tape->position == end)
            tape->position = tape->loop_start;
        if (tape->position >= end)
            break;
        int64_t left = end - tape->position;
        int run = (int)(left < BLOCK_FRAMES - count ? left : BLOCK_FRAMES - count);
        int64_t from = tape->position;
        if (from > tape->turn)
            from = 2 * tape->turn - from;
        if (tape->position + run - 1 > tape->turn)
            run = 1;
        stream_read(tape->stream, from, run, tape->feed + 2 * count);
        tape->position += run;
        count += run;
    }
    *frames = tape->feed;
    return count;
}

static void open_resampler(Tape *tape, TapeQuality quality) {
    static const int kinds[] = {
        [TAPE_QUICK] = SRC_SINC_FASTEST, [TAPE_FINE] = SRC_SINC_MEDIUM_QUALITY};
    int error;
    tape->resamplers[quality] = src_callback_new(feed, kinds[quality], 2, &error, tape);
    assert(tape->resamplers[quality]);
}

void tape_close(Tape *tape) {
    for (int quality = 0; quality < TAPE_QUALITIES; quality++)
        src_delete(tape->resamplers[quality]);
}

/* Going to and fro, neither end of the loop is played twice in a row. */
static void add_way_back(Tape *tape, LoopDirection direction) {
    int64_t length = tape->loop_end - tape->loop_start;
    if (length < 2)
        return;
    tape->turn = tape->loop_end - 1;
    tape->loop_end = tape->turn + length - (direction == LOOP_TO_AND_FRO);
    if (direction == LOOP_BACKWARDS)
        tape->loop_start = tape->turn;
}

void tape_start(Tape *tape, Stream *stream, TapeQuality quality, bool loops, double from_seconds) {
    const Recording *recording = stream->recording;
    if (!tape->resamplers[quality])
        open_resampler(tape, quality);
    tape->resampler = tape->resamplers[quality];
    tape->stream = stream;
    tape->resampling = false;
    tape->loop_start = recording->loop_start;
    tape->loop_end = recording->loop_end ? recording->loop_end : recording->frame_count;
    tape->turn = INT64_MAX;
    if (loops && recording->loop_direction != LOOP_FORWARDS)
        add_way_back(tape, recording->loop_direction);
    tape->position = (int64_t)(from_seconds * recording->rate_hz + 0.5);
    if (!loops)
        tape->loop_end = 0;
    else if (tape->position > tape->loop_end)
        tape->position = tape->loop_start +
                         (tape->position - tape->loop_start) % (tape->loop_end - tape->loop_start);
}

/* Taking over in mid-play, the resampler is first shown what went before, or it would click. */
static void start_resampling(Tape *tape) {
    float unheard[2 * HISTORY_FRAMES];
    long history = tape->position < HISTORY_FRAMES ? (long)tape->position : HISTORY_FRAMES;
    tape->resampling = true;
    tape->position -= history;
    src_reset(tape->resampler);
    src_callback_read(tape->resampler, 1, history, unheard);
}

bool tape_read(Tape *tape, double speed, StereoBlock *out) {
    float resampled[2 * BLOCK_FRAMES], *frames = resampled;
    long count;
    if (speed != 1 && !tape->resampling)
        start_resampling(tape);
    if (tape->resampling) {
        double ratio = fmin(fmax(1 / speed, 1.0 / 32), 256);
        src_set_ratio(tape->resampler, ratio);
        count = src_callback_read(tape->resampler, ratio, BLOCK_FRAMES, resampled);
    } else {
        count = feed(tape, &frames);
    }
    *out = (StereoBlock){0};
    for (long i = 0; i < count; i++) {
        out->sides[0][i] = frames[2 * i];
        out->sides[1][i] = frames[2 * i + 1];
    }
    return count == BLOCK_FRAMES;
}
