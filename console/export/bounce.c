#include "export/bounce.h"

#include <math.h>
#include <stdlib.h>

#include "audio/dsp/limiter.h"
#include "audio/numbered/channels.h"
#include "audio/song/tempo_map.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/specialised.h"

/* The block past each run is the limiter's view ahead, and the start of the next run. */
enum { HELD_FRAMES = BOUNCE_FRAMES + BLOCK_FRAMES, SEAM_FRAMES = 512 };

struct Bounce {
    const BouncePlan *plan;
    SongPlayer *player;
    NumberedChannels *numbered; /* in place of the player */
    int64_t frame, end;         /* of the playing: the next to be made, and where the file stops */
    size_t held, given;         /* frames in the buffers, and those of them in the last run */
    int sides;                  /* that differ */
    int right, planes; /* from a channel's left plane to its right, and how many there are */
    float gains[SONG_CHANNELS][2];
    Limiter limiter;
    float lowest_gain, highest_peak;
    LANE_ALIGNED float channels[PLAYER_PLANES][HELD_FRAMES], mix[2][HELD_FRAMES],
        stem[2][BOUNCE_FRAMES];
    float before_loop[PLAYER_PLANES][SEAM_FRAMES];
};

void bounce_plan_numbered_loop(BouncePlan *plan) {
    SongExtent extent = song_extent(plan->song, 0, plan->rate_hz);
    int64_t length = extent.end - extent.loop_start, first = extent.loop_start ? 0 : length;
    int64_t start = first + extent.loop_start + (plan->passes - 1) * length;
    plan->loop = (LoopPlan){.first = first,
                            .start = start,
                            .end = start + length,
                            .drifting = (1u << SONG_CHANNELS) - 1};
}

Take bounce_take(const BouncePlan *plan) {
    return (Take){.song = plan->song,
                  .variant = plan->variant,
                  .passes = plan->loops ? PASSES_ENDLESS : plan->passes,
                  .equal_passes = plan->loops,
                  .skips_ending = plan->skips_ending};
}

int64_t bounce_row_frames(const BouncePlan *plan) {
    if (plan->loops)
        return plan->loop.end - plan->loop.first;
    return (int64_t)fmin(take_frames(bounce_take(plan), plan->rate_hz) + 0.5, 0x1p62);
}

/* A drifting channel ends the loop by turning into what came just before its start. */
static void blend_seam(Bounce *bounce, size_t offset, size_t count) {
    const LoopPlan *loop = &bounce->plan->loop;
    int64_t length = (loop->end - loop->start) / 2;
    length = length < SEAM_FRAMES ? length : SEAM_FRAMES;
    length = length < loop->start ? length : loop->start;
    for (int c = 0; c < bounce->planes; c++)
        for (size_t i = 0; i < count && loop->drifting >> c % SONG_CHANNELS & 1; i++) {
            float *sample = &bounce->channels[c][offset + i];
            int64_t to_start = loop->start - bounce->frame - (int64_t)i;
            int64_t to_end = to_start + loop->end - loop->start;
            if (to_start > 0 && to_start <= length)
                bounce->before_loop[c][to_start - 1] = *sample;
            else if (to_end <= length)
                *sample += (bounce->before_loop[c][to_end - 1] - *sample) *
                           smooth_step(1 - (float)(to_end - 1) / (float)length);
        }
}

static void fade(Bounce *bounce, size_t offset, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int64_t left = bounce->end - 1 - bounce->frame - (int64_t)i;
        if (left >= bounce->plan->fade_frames)
            continue;
        float gain = smooth_step((float)left / (float)bounce->plan->fade_frames);
        for (int c = 0; c < bounce->planes; c++)
            bounce->channels[c][offset + i] *= gain;
    }
}

/* In mono a channel that the player has panned keeps the power that it had. */
static void fold_to_mono(Bounce *bounce, size_t offset, size_t count) {
    for (int c = 0; c < SONG_CHANNELS; c++)
        for (size_t i = offset; i < offset + count; i++) {
            float *left = &bounce->channels[c][i], *right = &bounce->channels[c + bounce->right][i];
            *left = *right =
                copysignf(sqrtf((*left * *left + *right * *right) / 2), *left + *right);
        }
}

/* Plays on into the channels' buffers, stopping short of `until`. Returns false at the end. */
static bool play_on(Bounce *bounce, int64_t until) {
    const BouncePlan *plan = bounce->plan;
    if (plan->loops && bounce->frame == plan->loop.start && bounce->player)
        loop_plan_retune(&plan->loop, bounce->player);
    if (plan->loops && bounce->frame < plan->loop.start && until > plan->loop.start)
        until = plan->loop.start;
    size_t offset = bounce->held, count = HELD_FRAMES - offset;
    if (until - bounce->frame < (int64_t)count)
        count = (size_t)(until - bounce->frame);
    if (bounce->numbered)
        numbered_fill(bounce->numbered, &bounce->channels[0][offset], HELD_FRAMES, count);
    else
        count = song_player_fill(bounce->player, &bounce->channels[0][offset], HELD_FRAMES, count);
    if (bounce->right && plan->sides == 1)
        fold_to_mono(bounce, offset, count);
    if (plan->loops && plan->loop.drifting)
        blend_seam(bounce, offset, count);
    if (plan->fade_frames && bounce->frame + (int64_t)count > bounce->end - plan->fade_frames)
        fade(bounce, offset, count);
    bounce->frame += (int64_t)count;
    bounce->held += count;
    return count > 0;
}

Bounce *bounce_new(const BouncePlan *plan) {
    Bounce *bounce = memory_new_aligned(_Alignof(Bounce), sizeof *bounce);
    bounce->plan = plan;
    if (plan->numbered.data) {
        bounce->numbered = numbered_new(
            plan->rate_hz, plan->with_stems ? NUMBERED_BY_CHANNEL : NUMBERED_MIXED, true);
        numbered_start(bounce->numbered, plan->numbered);
    } else {
        bounce->player = song_player_new(bounce_take(plan), plan->waves, plan->rate_hz);
    }
    bounce->end = plan->loops ? plan->loop.end : plan->fade_frames ? plan->fade_end : INT64_MAX;
    bounce->right = bounce->player ? song_player_plane(bounce->player, 0, 1) : 0;
    bounce->planes = SONG_CHANNELS + bounce->right;
    bounce->sides = bounce->right ? plan->sides : 1;
    bounce->lowest_gain = 1;
    float gain = (float)(plan->gain * gain_from_db(plan->song->mix.gain_db));
    for (int c = 0; c < SONG_CHANNELS; c++) {
        float *gains = bounce->gains[c];
        channel_gains(plan->song, c, bounce->right, gains);
        /* In mono a panned channel keeps the power that it had. */
        if (gains[0] != gains[1] && plan->sides == 1)
            gains[0] = gains[1] = sqrtf((gains[0] * gains[0] + gains[1] * gains[1]) / 2);
        else if (gains[0] != gains[1])
            bounce->sides = 2;
        samples_scale(gains, gain, 2);
    }
    for (; plan->loops && bounce->frame < plan->loop.first; bounce->held = 0)
        play_on(bounce, plan->loop.first);
    return bounce;
}

void bounce_free(Bounce *bounce) {
    if (bounce->player)
        song_player_free(bounce->player);
    numbered_free(bounce->numbered);
    memory_free_aligned(bounce);
}

/* Returns the peak. */
SPECIALISED float mix_frames(Bounce *bounce, size_t first, size_t count, int to_right) {
    float gains[SONG_CHANNELS][2];
    memcpy(gains, bounce->gains, sizeof gains);
    int32_t highest = 0;
    for (size_t i = first; i < first + count; i++) {
        float a = bounce->channels[0][i], b = bounce->channels[1][i];
        float c = bounce->channels[2][i], d = bounce->channels[3][i];
        float left = (a * gains[0][0] + b * gains[1][0]) + (c * gains[2][0] + d * gains[3][0]);
        a = bounce->channels[to_right][i];
        b = bounce->channels[to_right + 1][i];
        c = bounce->channels[to_right + 2][i];
        d = bounce->channels[to_right + 3][i];
        float right = (a * gains[0][1] + b * gains[1][1]) + (c * gains[2][1] + d * gains[3][1]);
        bounce->mix[0][i] = left;
        bounce->mix[1][i] = right;
        highest = int_max(highest, int_max(magnitude_bits(left), magnitude_bits(right)));
    }
    return magnitude_of_bits(highest);
}

/* Gives the peaks of the run, and of the block after it. */
WIDE static void mix(Bounce *bounce, float peaks[2]) {
    peaks[0] = bounce->right ? mix_frames(bounce, 0, BOUNCE_FRAMES, SONG_CHANNELS)
                             : mix_frames(bounce, 0, BOUNCE_FRAMES, 0);
    peaks[1] = bounce->right ? mix_frames(bounce, BOUNCE_FRAMES, BLOCK_FRAMES, SONG_CHANNELS)
                             : mix_frames(bounce, BOUNCE_FRAMES, BLOCK_FRAMES, 0);
}

/* Channels that cancel in the mix could still clip on their own, so stems count too. */
static float peak_of_stems(const Bounce *bounce, size_t offset, size_t count) {
    float highest = 0;
    for (int c = 0; c < bounce->planes && bounce->plan->with_stems; c++)
        highest = fmaxf(highest, samples_peak(bounce->channels[c] + offset, count) *
                                     fmaxf(bounce->gains[c % SONG_CHANNELS][0],
                                           bounce->gains[c % SONG_CHANNELS][1]));
    return highest;
}

static StereoRun run_of_mix(const Bounce *bounce, size_t offset, size_t count) {
    return stereo_run(bounce->mix[0] + offset, bounce->mix[bounce->sides - 1] + offset, count);
}

static float peak_of_block(const Bounce *bounce, size_t offset) {
    return fmaxf(run_of_mix(bounce, offset, BLOCK_FRAMES).peak,
                 peak_of_stems(bounce, offset, BLOCK_FRAMES));
}

static void limit(Bounce *bounce) {
    for (size_t at = 0; at < BOUNCE_FRAMES; at += BLOCK_FRAMES) {
        Slope gain = limiter_step(&bounce->limiter, peak_of_block(bounce, at + BLOCK_FRAMES));
        bounce->lowest_gain = fminf(bounce->lowest_gain, fminf(gain.from, gain.to));
        for (int side = 0; side < bounce->sides; side++)
            block_scale(bounce->mix[side] + at, gain);
        for (int c = 0; c < bounce->planes && bounce->plan->with_stems; c++)
            block_scale(bounce->channels[c] + at, gain);
    }
}

StereoRun bounce_read(Bounce *bounce) {
    bounce->held -= bounce->given;
    for (int c = 0; c < bounce->planes; c++)
        memmove(bounce->channels[c], bounce->channels[c] + bounce->given,
                bounce->held * sizeof(float));
    while (bounce->held < HELD_FRAMES && play_on(bounce, bounce->end))
        continue;
    for (int c = 0; c < bounce->planes; c++)
        memset(bounce->channels[c] + bounce->held, 0, (HELD_FRAMES - bounce->held) * sizeof(float));
    float peaks[2];
    mix(bounce, peaks);
    if (!bounce->given)
        bounce->limiter = limiter_start(bounce->plan->rate_hz, peak_of_block(bounce, 0));
    bounce->given = bounce->held < BOUNCE_FRAMES ? bounce->held : BOUNCE_FRAMES;

    float highest = fmaxf(fmaxf(peaks[0], peaks[1]), peak_of_stems(bounce, 0, HELD_FRAMES));
    bounce->highest_peak = fmaxf(bounce->highest_peak, highest);
    if (bounce->plan->unlimited || (highest <= LIMITER_CEILING && bounce->limiter.gain == 1))
        return (StereoRun){
            {bounce->mix[0], bounce->mix[bounce->sides - 1]}, bounce->given, peaks[0]};
    limit(bounce);
    return run_of_mix(bounce, 0, bounce->given);
}

StereoRun bounce_stem(Bounce *bounce, int channel) {
    for (int side = 0; side < bounce->sides; side++) {
        memcpy(bounce->stem[side], bounce->channels[channel + side * bounce->right],
               sizeof bounce->stem[side]);
        samples_scale(bounce->stem[side], bounce->gains[channel][side], BOUNCE_FRAMES);
    }
    return stereo_run(bounce->stem[0], bounce->stem[bounce->sides - 1], bounce->given);
}

double bounce_peak(const Bounce *bounce) {
    return bounce->highest_peak;
}

double bounce_lowest_gain(const Bounce *bounce) {
    return bounce->lowest_gain;
}
