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
enum { HELD_FRAMES = BOUNCE_FRAMES + BLOCK_FRAMES };

/* One playing of the song. The first is the mix's. A stem of one instrument, or without echoes,
   needs another in step with it. */
typedef struct Layer {
    SongPlayer *player;
    int instrument;
    bool is_dry;
    GroupChain
        *chain; /* or NULL. It works in whole blocks, so the player runs ahead of the file: */
    int64_t chain_frame; /* to here, */
    size_t unread;       /* and so many of the chain's last block are still to be taken */
    LANE_ALIGNED float channels[PLAYER_PLANES][HELD_FRAMES];
    float before_loop[PLAYER_PLANES][SEAM_FRAMES];
} Layer;

typedef struct StemRun {
    const Layer *layer;
    LANE_ALIGNED float sides[2][HELD_FRAMES];
} StemRun;

struct Bounce {
    const BouncePlan *plan;
    NumberedChannels *numbered; /* in place of the players */
    int64_t frame, end;         /* of the playing: the next to be made, and where the file stops */
    size_t held, given;         /* frames in the buffers, and those of them in the last run */
    int sides;                  /* that differ */
    int right, planes; /* from a channel's left plane to its right, and how many there are */
    float gains[SONG_CHANNELS][2];
    Limiter limiter;
    float lowest_gain, highest_peak;
    Layer *layers;
    int layer_count;
    StemRun *stems;
    LANE_ALIGNED float mix[2][HELD_FRAMES];
};

void bounce_plan_numbered_loop(BouncePlan *plan) {
    SongExtent extent = song_extent(plan->song, 0, plan->rate_hz);
    int64_t length = extent.end - extent.loop_start, first = extent.loop_start ? 0 : length;
    int64_t start = first + extent.loop_start + (plan->passes - 1) * length;
    plan->loop = (LoopPlan){.first = first,
                            .start = start,
                            .end = start + length,
                            .passes = plan->passes,
                            .drifting = (1u << SONG_CHANNELS) - 1};
}

double bounce_group_seconds(const BouncePlan *plan) {
    return plan->has_groups ? group_chain_seconds(plan->groups) : 0;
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
static void blend_seam(const Bounce *bounce, Layer *layer, size_t offset, size_t count) {
    const LoopPlan *loop = &bounce->plan->loop;
    int64_t length = (loop->end - loop->start) / 2;
    length = length < SEAM_FRAMES ? length : SEAM_FRAMES;
    length = length < loop->start ? length : loop->start;
    for (int c = 0; c < bounce->planes; c++)
        for (size_t i = 0; i < count && loop->drifting >> c % SONG_CHANNELS & 1; i++) {
            float *sample = &layer->channels[c][offset + i];
            int64_t to_start = loop->start - bounce->frame - (int64_t)i;
            int64_t to_end = to_start + loop->end - loop->start;
            if (to_start > 0 && to_start <= length)
                layer->before_loop[c][to_start - 1] = *sample;
            else if (to_end > 0 && to_end <= length)
                *sample += (layer->before_loop[c][to_end - 1] - *sample) *
                           smooth_step(1 - (float)(to_end - 1) / (float)length);
        }
}

static void fade(const Bounce *bounce, Layer *layer, size_t offset, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int64_t left = bounce->end - 1 - bounce->frame - (int64_t)i;
        if (left >= bounce->plan->fade_frames)
            continue;
        float gain = smooth_step((float)left / (float)bounce->plan->fade_frames);
        for (int c = 0; c < bounce->planes; c++)
            layer->channels[c][offset + i] *= gain;
    }
}

/* In mono a channel that the player has panned keeps the power that it had. */
static void fold_to_mono(const Bounce *bounce, Layer *layer, size_t offset, size_t count) {
    for (int c = 0; c < SONG_CHANNELS; c++)
        for (size_t i = offset; i < offset + count; i++) {
            float *left = &layer->channels[c][i], *right = &layer->channels[c + bounce->right][i];
            *left = *right =
                copysignf(sqrtf((*left * *left + *right * *right) / 2), *left + *right);
        }
}

/* `count` must not reach past the loop's start or end. Returns how many frames it had left. */
static size_t fill(const Bounce *bounce, Layer *layer, int64_t frame, float *planes, size_t stride,
                   size_t count) {
    const BouncePlan *plan = bounce->plan;
    if (plan->loops && frame == plan->loop.start && layer->player)
        loop_plan_retune(&plan->loop, layer->player);
    if (plan->plays_ending && frame == plan->loop.end)
        song_player_leave_loop(layer->player);
    if (!bounce->numbered)
        return song_player_fill(layer->player, planes, stride, count);
    numbered_fill(bounce->numbered, planes, stride, count);
    return count;
}

static int64_t next_stop(const LoopPlan *loop, int64_t frame, int64_t until) {
    int64_t stop = frame < loop->start ? loop->start : frame < loop->end ? loop->end : until;
    return stop < until ? stop : until;
}

static bool run_chain(const Bounce *bounce, Layer *layer) {
    LANE_ALIGNED float planes[PLAYER_PLANES][BLOCK_FRAMES] = {0};
    int64_t first = layer->chain_frame, end = first + BLOCK_FRAMES;
    for (size_t made = 1; made && layer->chain_frame < end; layer->chain_frame += (int64_t)made)
        made = fill(
            bounce, layer, layer->chain_frame, &planes[0][layer->chain_frame - first], BLOCK_FRAMES,
            (size_t)(next_stop(&bounce->plan->loop, layer->chain_frame, end) - layer->chain_frame));
    return group_chain_run(layer->chain, layer->chain_frame > first ? planes : NULL);
}

static size_t fill_through_chain(const Bounce *bounce, Layer *layer, size_t count) {
    size_t made = 0;
    while (made < count && (layer->unread || run_chain(bounce, layer))) {
        size_t unread = layer->unread ? layer->unread : BLOCK_FRAMES,
               run = count - made < unread ? count - made : unread;
        for (int c = 0; c < PLAYER_PLANES; c++)
            memcpy(&layer->channels[c][bounce->held + made],
                   &layer->chain->planes[c][BLOCK_FRAMES - unread], run * sizeof(float));
        layer->unread = unread - run;
        made += run;
    }
    return made;
}

/* Returns how many frames it had left. */
static size_t play_layer(const Bounce *bounce, Layer *layer, size_t count) {
    const BouncePlan *plan = bounce->plan;
    size_t offset = bounce->held;
    size_t made = layer->chain ? fill_through_chain(bounce, layer, count)
                               : fill(bounce, layer, bounce->frame, &layer->channels[0][offset],
                                      HELD_FRAMES, count);
    for (int c = 0; c < bounce->planes && made < count; c++)
        memset(&layer->channels[c][offset + made], 0, (count - made) * sizeof(float));
    if (bounce->right && plan->sides == 1)
        fold_to_mono(bounce, layer, offset, made);
    if (plan->loops && plan->loop.drifting)
        blend_seam(bounce, layer, offset, made);
    if (plan->fade_frames && bounce->frame + (int64_t)made > bounce->end - plan->fade_frames)
        fade(bounce, layer, offset, made);
    return made;
}

/* Plays on into the channels' buffers, stopping short of `until`. Returns false at the end. */
static bool play_on(Bounce *bounce, int64_t until) {
    until = next_stop(&bounce->plan->loop, bounce->frame, until);
    size_t count = HELD_FRAMES - bounce->held;
    if (until - bounce->frame < (int64_t)count)
        count = (size_t)(until - bounce->frame);
    for (int i = 0; i < bounce->layer_count && count; i++) {
        size_t made = play_layer(bounce, &bounce->layers[i], count);
        count = i ? count : made;
    }
    bounce->frame += (int64_t)count;
    bounce->held += count;
    return count > 0;
}

/* A layer that joins at the frame where the first one stands. */
static const Layer *layer_for(Bounce *bounce, int instrument, bool is_dry) {
    const BouncePlan *plan = bounce->plan;
    for (int i = 0; i < bounce->layer_count; i++)
        if (bounce->layers[i].instrument == instrument && bounce->layers[i].is_dry == is_dry)
            return &bounce->layers[i];
    Layer *layer = &bounce->layers[bounce->layer_count++];
    layer->instrument = instrument;
    layer->is_dry = is_dry;
    if (plan->loop.head_start && instrument == ALL_INSTRUMENTS && !is_dry) {
        layer->player = song_player_copy(plan->loop.head_start);
    } else if (!bounce->numbered) {
        layer->player = song_player_new(bounce_take(plan), plan->waves, plan->rate_hz);
        layer->player->only_instrument = instrument;
        layer->player->is_dry = is_dry;
        song_player_discard(layer->player, bounce->frame);
    }
    return layer;
}

static void start_layers(Bounce *bounce) {
    const BouncePlan *plan = bounce->plan;
    size_t count = (size_t)plan->stems.count;
    if (plan->numbered.data) {
        bounce->numbered = numbered_new(
            plan->rate_hz, count || plan->silenced ? NUMBERED_BY_CHANNEL : NUMBERED_MIXED, true);
        numbered_start(bounce->numbered, plan->numbered);
    }
    bounce->frame = plan->loop.head_start ? plan->loop.first - SEAM_FRAMES : 0;
    bounce->layers = memory_new_aligned(_Alignof(Layer), (1 + count) * sizeof(Layer));
    bounce->stems = count ? memory_new_aligned(_Alignof(StemRun), count * sizeof(StemRun)) : NULL;
    layer_for(bounce, ALL_INSTRUMENTS, plan->is_dry);
    for (size_t i = 0; i < count; i++)
        bounce->stems[i].layer = layer_for(bounce, plan->stems.items[i].instrument,
                                           plan->stems.items[i].echoes != STEM_WITH_ECHOES);
}

/* A reverb comes after the pan, so the chains take over the channels' gains. */
static void start_chains(Bounce *bounce) {
    const BouncePlan *plan = bounce->plan;
    for (Layer *layer = bounce->layers; layer < bounce->layers + bounce->layer_count; layer++) {
        layer->chain = group_chain_new(plan->groups, plan->rate_hz);
        memcpy(layer->chain->gains, bounce->gains, sizeof bounce->gains);
        layer->chain->right = bounce->right;
        layer->chain->is_mono = plan->sides == 1;
    }
    for (int c = 0; c < SONG_CHANNELS; c++)
        bounce->gains[c][0] = bounce->gains[c][1] = 1;
    bounce->right = SONG_CHANNELS;
    bounce->planes = PLAYER_PLANES;
    bounce->sides = plan->sides;
}

Bounce *bounce_new(const BouncePlan *plan) {
    Bounce *bounce = memory_new_aligned(_Alignof(Bounce), sizeof *bounce);
    bounce->plan = plan;
    start_layers(bounce);
    bounce->end = plan->loops && !plan->plays_ending ? plan->loop.end
                  : plan->fade_frames                ? plan->fade_end
                                                     : INT64_MAX;
    bounce->right = bounce->numbered ? 0 : song_player_plane(bounce->layers->player, 0, 1);
    bounce->planes = SONG_CHANNELS + bounce->right;
    bounce->sides = bounce->right ? plan->sides : 1;
    bounce->lowest_gain = 1;
    float gain = (float)(plan->gain * gain_from_db(plan->song->mix.gain_db));
    gain *= plan->has_groups ? (float)(plan->groups[0].volume * plan->groups[1].volume) : 1;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        float *gains = bounce->gains[c];
        channel_gains(plan->song, c, bounce->right, gains);
        /* In mono a panned channel keeps the power that it had. */
        if (gains[0] != gains[1] && plan->sides == 1)
            gains[0] = gains[1] = sqrtf((gains[0] * gains[0] + gains[1] * gains[1]) / 2);
        else if (gains[0] != gains[1])
            bounce->sides = 2;
        samples_scale(gains, plan->silenced >> c & 1 ? 0 : gain, 2);
    }
    if (bounce_group_seconds(plan) > 0)
        start_chains(bounce);
    for (; plan->loops && bounce->frame < plan->loop.first; bounce->held = 0)
        play_on(bounce, plan->loop.first);
    return bounce;
}

void bounce_free(Bounce *bounce) {
    for (int i = 0; i < bounce->layer_count; i++) {
        song_player_free(bounce->layers[i].player);
        group_chain_free(bounce->layers[i].chain);
    }
    memory_free_aligned(bounce->layers);
    memory_free_aligned(bounce->stems);
    numbered_free(bounce->numbered);
    memory_free_aligned(bounce);
}

/* Returns the peak. The pointers are restricted so that compilers work in lanes. */
SPECIALISED float mix_frames(const float (*restrict channels)[HELD_FRAMES],
                             const float (*restrict gains)[2], float (*restrict out)[HELD_FRAMES],
                             size_t first, size_t count, int sides, int to_right) {
    int32_t highest = 0;
    for (size_t i = first; i < first + count; i++) {
        float a = channels[0][i], b = channels[1][i], c = channels[2][i], d = channels[3][i];
        float left = (a * gains[0][0] + b * gains[1][0]) + (c * gains[2][0] + d * gains[3][0]);
        out[0][i] = left;
        highest = int_max(highest, magnitude_bits(left));
        if (sides == 1)
            continue;
        a = channels[to_right][i];
        b = channels[to_right + 1][i];
        c = channels[to_right + 2][i];
        d = channels[to_right + 3][i];
        float right = (a * gains[0][1] + b * gains[1][1]) + (c * gains[2][1] + d * gains[3][1]);
        out[1][i] = right;
        highest = int_max(highest, magnitude_bits(right));
    }
    return magnitude_of_bits(highest);
}

/* Gives the peaks of the run, and of the block after it. */
SPECIALISED void mix_as(const Layer *restrict layer, const Bounce *restrict bounce,
                        float (*restrict out)[HELD_FRAMES], float peaks[2], int sides,
                        int to_right) {
    peaks[0] = mix_frames(layer->channels, bounce->gains, out, 0, BOUNCE_FRAMES, sides, to_right);
    peaks[1] = mix_frames(layer->channels, bounce->gains, out, BOUNCE_FRAMES, BLOCK_FRAMES, sides,
                          to_right);
}

WIDE static void mix(const Layer *restrict layer, const Bounce *restrict bounce,
                     float (*restrict out)[HELD_FRAMES], float peaks[2]) {
    if (bounce->right)
        mix_as(layer, bounce, out, peaks, 2, SONG_CHANNELS);
    else if (bounce->sides == 2)
        mix_as(layer, bounce, out, peaks, 2, 0);
    else
        mix_as(layer, bounce, out, peaks, 1, 0);
}

static void add_channels(const Bounce *bounce, StemRun *run, const Layer *layer, unsigned channels,
                         float sign) {
    for (int side = 0; side < bounce->sides; side++)
        for (int c = 0; c < SONG_CHANNELS; c++)
            if (channels >> c & 1)
                samples_add(run->sides[side], layer->channels[c + side * bounce->right],
                            sign * bounce->gains[c][side], HELD_FRAMES);
}

/* The echoes are what the mix has and a dry playing has not. */
static void mix_stems(Bounce *bounce) {
    for (int i = 0; i < bounce->plan->stems.count; i++) {
        const Stem *stem = &bounce->plan->stems.items[i];
        StemRun *run = &bounce->stems[i];
        memset(run->sides, 0, sizeof run->sides);
        add_channels(bounce, run, run->layer, stem->channels,
                     stem->echoes == STEM_ONLY_ECHOES ? -1 : 1);
        if (stem->echoes == STEM_ONLY_ECHOES)
            add_channels(bounce, run, bounce->layers, stem->channels, 1);
    }
}

/* Stems that cancel in the mix could still clip on their own, so they count too. */
static float peak_of_stems(const Bounce *bounce, size_t offset, size_t count) {
    float highest = 0;
    for (int i = 0; i < bounce->plan->stems.count; i++)
        for (int side = 0; side < bounce->sides; side++)
            highest = fmaxf(highest, samples_peak(bounce->stems[i].sides[side] + offset, count));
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
        for (int i = 0; i < bounce->plan->stems.count; i++)
            for (int side = 0; side < bounce->sides; side++)
                block_scale(bounce->stems[i].sides[side] + at, gain);
    }
}

StereoRun bounce_read(Bounce *bounce) {
    bounce->held -= bounce->given;
    Layer *last = bounce->layers + bounce->layer_count;
    for (Layer *layer = bounce->layers; layer < last; layer++)
        for (int c = 0; c < bounce->planes; c++)
            memmove(layer->channels[c], layer->channels[c] + bounce->given,
                    bounce->held * sizeof(float));
    while (bounce->held < HELD_FRAMES && play_on(bounce, bounce->end))
        continue;
    for (Layer *layer = bounce->layers; layer < last && bounce->held < HELD_FRAMES; layer++)
        for (int c = 0; c < bounce->planes; c++)
            memset(layer->channels[c] + bounce->held, 0,
                   (HELD_FRAMES - bounce->held) * sizeof(float));
    float peaks[2];
    mix(bounce->layers, bounce, bounce->mix, peaks);
    mix_stems(bounce);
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

StereoRun bounce_stem(Bounce *bounce, int index) {
    const StemRun *run = &bounce->stems[index];
    return stereo_run(run->sides[0], run->sides[bounce->sides - 1], bounce->given);
}

double bounce_peak(const Bounce *bounce) {
    return bounce->highest_peak;
}

double bounce_lowest_gain(const Bounce *bounce) {
    return bounce->lowest_gain;
}
