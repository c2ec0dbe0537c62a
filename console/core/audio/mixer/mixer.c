#include <stdlib.h>

#include "audio/mixer/state.h"
#include "base/memory.h"

enum { STATUSES_PER_SECOND = 60 };

Mixer *mixer_new(const SoundBank *bank, int rate_hz, uint64_t seed) {
    Mixer *mixer = memory_new(1, sizeof *mixer);
    mixer->bank = bank;
    mixer->rate_hz = rate_hz;
    mixer->random = seed;
    mixer->numbered = numbered_new(rate_hz, NUMBERED_MIXED, false);
    mixer->histories = memory_new(bank->count + 1, sizeof *mixer->histories);
    for (int group = 0; group < GROUPS_MAX; group++)
        bus_open(&mixer->buses[group], rate_hz, bank->mixes[group]);
    return mixer;
}

void mixer_free(Mixer *mixer) {
    if (!mixer)
        return;
    for (PlayingSound *play = mixer->plays; play < mixer->plays + mixer->plays_touched; play++) {
        playing_memory_free(&play->memory);
        sample_player_close(&play->sample_player);
    }
    for (int group = 0; group < GROUPS_MAX; group++)
        bus_close(&mixer->buses[group]);
    spares_free(&mixer->spares);
    numbered_free(mixer->numbered);
    free(mixer->numbered_plays);
    free(mixer->histories);
    free(mixer);
}

Sound mixer_numbered_sound(const SoundBank *bank, int which) {
    return (Sound){.name = which ? "numbered-sounds" : "numbered-music",
                   .index = (int)bank->count + which};
}

void mixer_only_watch(Mixer *mixer) {
    mixer->tap_only_watches = true;
}

void mixer_set_tap(Mixer *mixer, MixerTap *tap, void *context) {
    mixer->tap = tap;
    mixer->tap_context = context;
    numbered_free(mixer->numbered);
    mixer->numbered = numbered_new(mixer->rate_hz, NUMBERED_MUSIC_AND_SOUNDS, false);
    mixer->numbered_plays = memory_new(TAP_NUMBERED_COUNT, sizeof(PlayingSound));
    for (int i = 0; i < TAP_NUMBERED_COUNT; i++) {
        PlayingSound *play = &mixer->numbered_plays[i];
        mixer->numbered_sounds[i] = mixer_numbered_sound(mixer->bank, i);
        play->sound = &mixer->numbered_sounds[i];
        play->state = PLAY_ON;
        play->serial = -1;
        play->loops = true;
        play->is_song = i == 0;
    }
}

void mixer_set_group_tap(Mixer *mixer, GroupTap *tap, void *context) {
    mixer->group_tap = tap;
    mixer->group_tap_context = context;
}

void mixer_take_status(Mixer *mixer, MixerStatus *status) {
    *status = (MixerStatus){.numbered = numbered_status(mixer->numbered)};
    int64_t ahead = mixer->delivered + mixer->rate_hz / STATUSES_PER_SECOND - mixer->frame;
    for (PlayingSound *play = NULL; (play = mixer_next_play(mixer, play));) {
        if (play->state != PLAY_ON)
            continue;
        if (play->unpaused.to > 0)
            play_announce(play, play->position + (double)ahead, &mixer->cues);
        if (play->is_song) {
            status->song = play->sound->index + 1;
            status->row = play->row;
        } else {
            status->handles[status->handle_count++] = play->handle;
        }
    }
    status->cues = mixer->cues;
    mixer->cues.count = 0;
}

static void show_tap(const Mixer *mixer, const PlayingSound *play, const StereoBlock *block) {
    Slope volume = ramp_slope(&mixer->buses[GROUP_MASTER].volume, mixer->frame);
    if (play->group != GROUP_MASTER) {
        Slope own = ramp_slope(&mixer->buses[play->group].volume, mixer->frame);
        volume = (Slope){volume.from * own.from, volume.to * own.to};
    }
    mixer->tap(mixer->tap_context, play, mixer->frame, block, volume);
}

static void add_numbered(Mixer *mixer) {
    float parts[TAP_NUMBERED_COUNT][BLOCK_FRAMES];
    numbered_fill(mixer->numbered, (float *)parts, BLOCK_FRAMES, BLOCK_FRAMES);
    for (int i = 0; i < (mixer->tap ? TAP_NUMBERED_COUNT : 1); i++) {
        StereoBlock block;
        memcpy(block.sides[0], parts[i], sizeof parts[i]);
        memcpy(block.sides[1], parts[i], sizeof parts[i]);
        bus_add(&mixer->buses[GROUP_MASTER], &block);
        if (mixer->tap && stereo_peak(&block) > 0)
            show_tap(mixer, &mixer->numbered_plays[i], &block);
    }
}

static void make_next_block(Mixer *mixer) {
    if (!numbered_is_idle(mixer->numbered))
        add_numbered(mixer);
    for (PlayingSound *play = NULL; (play = mixer_next_play(mixer, play));) {
        if (play_is_held(play, mixer->frame))
            continue;
        /* A sound that is over before the next status must not take its cues with it. */
        if (play->state == PLAY_ON)
            play_announce(play, play->position + 1, &mixer->cues);
        StereoBlock block;
        bool goes_on = mixer->tap_only_watches && play->is_song
                           ? play_skip(play, &block)
                           : play_render(play, mixer->frame, &block);
        if (!mixer->tap_only_watches)
            bus_add(&mixer->buses[play->group], &block);
        if (mixer->tap)
            show_tap(mixer, play, &block);
        if (!goes_on)
            play->state = PLAY_FREE;
    }
    Bus *master = &mixer->buses[GROUP_MASTER];
    for (int group = GROUP_MASTER + 1; group < GROUPS_MAX; group++) {
        const StereoBlock *block = bus_finish(&mixer->buses[group], mixer->frame);
        if (block)
            bus_add(master, block);
        if (mixer->group_tap)
            mixer->group_tap(mixer->group_tap_context, group, block);
    }
    const StereoBlock *mix = bus_finish(master, mixer->frame);
    if (mixer->group_tap)
        mixer->group_tap(mixer->group_tap_context, GROUP_MASTER, mix);
    mixer->next = mix ? *mix : (StereoBlock){0};
    mixer->next_is_silent = !mix;
    mixer->frame += BLOCK_FRAMES;
}

static void make_ready_block(Mixer *mixer) {
    if (mixer->frame == mixer->delivered) {
        make_next_block(mixer);
        mixer->limiter = limiter_start(mixer->rate_hz, stereo_peak(&mixer->next));
    }
    mixer->ready = mixer->next;
    mixer->ready_is_silent = mixer->next_is_silent;
    make_next_block(mixer);
    Slope gain = limiter_step(&mixer->limiter, stereo_peak(&mixer->next));
    for (int side = 0; side < 2; side++)
        block_scale(mixer->ready.sides[side], gain);
}

void mixer_render(Mixer *mixer, float *out, size_t frame_count) {
    while (frame_count) {
        if (mixer->frame - mixer->delivered <= BLOCK_FRAMES)
            make_ready_block(mixer);
        size_t left = (size_t)(mixer->frame - mixer->delivered) - BLOCK_FRAMES;
        size_t count = left < frame_count ? left : frame_count, first = BLOCK_FRAMES - left;
        samples_interleave(out, mixer->ready.sides[0] + first, mixer->ready.sides[1] + first,
                           count);
        out += 2 * count;
        frame_count -= count;
        mixer->delivered += (int64_t)count;
    }
}
