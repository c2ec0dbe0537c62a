#include "audio/recording/sample_player.h"

#include <assert.h>
#include <math.h>

#include "base/maths.h"

/* More than the resampler's filter reaches back. */
enum { HISTORY_FRAMES = 2 * BLOCK_FRAMES };

/* On a pass that goes round, gives the run that has just been read its share of the seam. */
static void mend_seam(const SamplePlayer *player, int run, float *frames) {
    const Recording *recording = player->stream->recording;
    int64_t first = player->position - (player->loop_end - recording->seam_frames);
    if (!player->loop_end || player->pass + 1 == player->passes || first + run <= 0)
        return;
    int64_t skipped = first < 0 ? -first : 0;
    memcpy(frames + 2 * skipped, recording->seam + 2 * (first + skipped),
           (size_t)(run - skipped) * 2 * sizeof *frames);
}

static int64_t end_of_pass(const SamplePlayer *player) {
    const Recording *recording = player->stream->recording;
    if (!player->loop_end)
        return recording->frame_count;
    return player->leaves_at ? player->leaves_at : player->loop_end;
}

int sample_player_pass(const SamplePlayer *player) {
    int earlier = player->stream->recording->passes_before_loop;
    int64_t length = player->loop_end - player->loop_start,
            to_loop = player->loop_start - player->position;
    if (!earlier || length <= 0 || to_loop <= 0)
        return earlier + player->pass;
    return int_max(0, earlier - (int)((to_loop + length - 1) / length));
}

void sample_player_finish(SamplePlayer *player, int pass) {
    int to_spare = player->stream->recording->passes_before_loop - pass;
    player->passes = int_max(1, 1 - to_spare);
    if (to_spare > 0)
        player->leaves_at = player->loop_end - to_spare * (player->loop_end - player->loop_start);
}

/* Fills the feed with stereo frames, and returns how many. It is short only at the end. */
static long feed(void *context, float **frames) {
    SamplePlayer *player = context;
    int64_t end = end_of_pass(player);
    long count = 0;
    while (count < BLOCK_FRAMES) {
        if (player->loop_end && player->position == end && ++player->pass == player->passes) {
            player->position = player->turn < end ? player->turn + 1 : player->loop_end;
            player->turn = INT64_MAX;
            player->loop_end = 0;
            end = player->stream->recording->frame_count;
        } else if (player->loop_end && player->position == end) {
            player->position = player->loop_start;
        }
        if (player->position >= end)
            break;
        int64_t left = end - player->position;
        int run = (int)(left < BLOCK_FRAMES - count ? left : BLOCK_FRAMES - count);
        int64_t from = player->position;
        if (from > player->turn)
            from = 2 * player->turn - from;
        if (player->position + run - 1 > player->turn)
            run = 1;
        stream_read(player->stream, from, run, player->feed + 2 * count);
        mend_seam(player, run, player->feed + 2 * count);
        player->position += run;
        count += run;
    }
    *frames = player->feed;
    return count;
}

static void open_resampler(SamplePlayer *player, SampleQuality quality) {
    static const int kinds[] = {
        [SAMPLE_QUICK] = SRC_SINC_FASTEST, [SAMPLE_FINE] = SRC_SINC_MEDIUM_QUALITY};
    int error;
    player->resamplers[quality] = src_callback_new(feed, kinds[quality], 2, &error, player);
    assert(player->resamplers[quality]);
}

void sample_player_close(SamplePlayer *player) {
    for (int quality = 0; quality < SAMPLE_QUALITIES; quality++)
        src_delete(player->resamplers[quality]);
}

/* Going to and fro, neither end of the loop is played twice in a row. */
static void add_way_back(SamplePlayer *player, LoopDirection direction) {
    int64_t length = player->loop_end - player->loop_start;
    if (length < 2)
        return;
    player->turn = player->loop_end - 1;
    player->loop_end = player->turn + length - (direction == LOOP_TO_AND_FRO);
    if (direction == LOOP_BACKWARDS)
        player->loop_start = player->turn;
}

void sample_player_start(SamplePlayer *player, Stream *stream, SampleQuality quality, bool loops,
                         double from_seconds) {
    const Recording *recording = stream->recording;
    if (!player->resamplers[quality])
        open_resampler(player, quality);
    player->resampler = player->resamplers[quality];
    player->stream = stream;
    player->resampling = false;
    player->pass = player->passes = 0;
    player->leaves_at = 0;
    player->loop_start = recording->loop_start;
    player->loop_end = recording->loop_end ? recording->loop_end : recording->frame_count;
    player->turn = INT64_MAX;
    if (loops && recording->loop_direction != LOOP_FORWARDS)
        add_way_back(player, recording->loop_direction);
    player->position = (int64_t)(from_seconds * recording->rate_hz + 0.5);
    /* Played once, it goes from the end of its first pass to its ending. */
    if (!loops && recording->passes_before_loop) {
        sample_player_finish(player, 0);
        if (player->position >= player->leaves_at) {
            player->position += player->loop_end - player->leaves_at;
            player->loop_end = 0;
        }
    } else if (!loops)
        player->loop_end = 0;
    else if (player->position > player->loop_end)
        player->position = player->loop_start + (player->position - player->loop_start) %
                                                    (player->loop_end - player->loop_start);
}

/* Taking over in mid-play, the resampler is first shown what went before, or it would click. */
static void start_resampling(SamplePlayer *player) {
    float unheard[2 * HISTORY_FRAMES];
    long history = player->position < HISTORY_FRAMES ? (long)player->position : HISTORY_FRAMES;
    player->resampling = true;
    player->position -= history;
    src_reset(player->resampler);
    src_callback_read(player->resampler, 1, history, unheard);
}

bool sample_player_read(SamplePlayer *player, double speed, StereoBlock *out) {
    float resampled[2 * BLOCK_FRAMES], *frames = resampled;
    long count;
    if (speed != 1 && !player->resampling)
        start_resampling(player);
    if (player->resampling) {
        double ratio = fmin(fmax(1 / speed, 1.0 / 32), 256);
        src_set_ratio(player->resampler, ratio);
        count = src_callback_read(player->resampler, ratio, BLOCK_FRAMES, resampled);
    } else {
        count = feed(player, &frames);
    }
    *out = (StereoBlock){0};
    for (long i = 0; i < count; i++) {
        out->sides[0][i] = frames[2 * i];
        out->sides[1][i] = frames[2 * i + 1];
    }
    return count == BLOCK_FRAMES;
}
