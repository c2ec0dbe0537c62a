#include "audio/numbered/channels.h"

#include <assert.h>
#include <math.h>
#include <samplerate.h>
#include <stdlib.h>
#include <string.h>

#include "audio/dsp/samples.h"
#include "audio/dsp/upsampler.h"
#include "audio/numbered/voice.h"
#include "base/maths.h"
#include "base/memory.h"

/* Above the knee, the mix rises a twenty-fifth as fast. */
#define KNEE 0.75f
#define SLOPE_ABOVE_KNEE (1.0f / 25)

enum { TICK = CLASSIC_TICK_SAMPLES, PCM_STRETCH = 4, IDLE_TICKS = 3, READ_FRAMES = 256 };

/* While a sound has the channel, the music's track goes on unheard. */
typedef struct Channel {
    ClassicTrack music, sound;
    ClassicVoice voice;
    bool voices_music;
} Channel;

typedef struct Music {
    bool is_on;
    int pattern, lead, ticks, length, played;
    float gain, gain_per_tick;
} Music;

typedef struct Pcm {
    uint8_t samples[CLASSIC_PCM_MAX];
    int count, between; /* output samples since the first began */
    float from;
} Pcm;

struct Classic {
    ClassicMemory memory;
    Channel channels[CLASSIC_CHANNELS];
    Music music;
    Pcm pcm;
    bool is_odd_tick;
    int silent_ticks; /* up to IDLE_TICKS, by when the resampler has emptied */

    int part_count;
    double ratio;
    Upsampler *upsampler;                /* away from CLASSIC_RATE_HZ, there is either this */
    SRC_STATE *resampler;                /* or this */
    float tick[TICK * CLASSIC_CHANNELS]; /* the parts, interleaved */
    int tick_read;
};

static void start_pattern(Classic *classic, int pattern) {
    const ClassicData *data = &classic->memory.data;
    Music *music = &classic->music;
    music->length = pattern == CLASSIC_NONE ? 0 : classic_pattern_ticks(data, pattern);
    music->is_on = music->length > 0;
    music->pattern = pattern;
    music->ticks = 0;
    music->lead = music->is_on ? classic_pattern_lead(data, pattern) : 0;
    for (int c = 0; c < CLASSIC_CHANNELS; c++)
        classic->channels[c].music =
            music->is_on ? classic_track_of_pattern(data, pattern, c) : (ClassicTrack){0};
}

static void command_music(Classic *classic, const ClassicCommand *command) {
    Music *music = &classic->music;
    float ticks = (float)command->fade_ms * (CLASSIC_RATE_HZ / 1000.0f / TICK);
    if (command->action == CLASSIC_PLAY_MUSIC) {
        *music = (Music){.gain = ticks < 1, .gain_per_tick = ticks < 1 ? 0 : 1 / ticks};
        start_pattern(classic, command->number);
    } else if (ticks < 1 || music->gain == 0) {
        start_pattern(classic, CLASSIC_NONE);
    } else {
        music->gain_per_tick = -music->gain / ticks;
    }
}

static void carry_out(Classic *classic, const ClassicCommand *command) {
    if (command->channel == CLASSIC_CHANNELS) {
        command_music(classic, command);
        return;
    }
    ClassicTrack *track = &classic->channels[command->channel].sound;
    if (command->action == CLASSIC_PLAY_SOUND)
        *track = classic_track_start(&classic->memory.data, command->number, command->offset,
                                     command->length);
    else if (command->action == CLASSIC_RELEASE_SOUND)
        track->is_released = true;
    else
        track->is_on = false;
}

void classic_apply(Classic *classic, ClassicLink *link) {
    if (!link->in_use)
        return;
    classic->memory = link->memory;
    for (int i = 0; i < link->command_count; i++)
        carry_out(classic, &link->commands[i]);
    int count = int_min(link->pcm_count, CLASSIC_PCM_MAX - classic->pcm.count);
    memcpy(classic->pcm.samples + classic->pcm.count, link->pcm, (size_t)count);
    classic->pcm.count += count;
    link->command_count = link->pcm_count = 0;
}

void classic_start(Classic *classic, ClassicTake take) {
    classic->memory.data = *take.data;
    carry_out(classic,
              &(ClassicCommand){.action = take.is_song ? CLASSIC_PLAY_MUSIC : CLASSIC_PLAY_SOUND,
                                .channel = take.is_song ? CLASSIC_CHANNELS : 0,
                                .number = take.number});
}

ClassicStatus classic_status(const Classic *classic) {
    const Music *music = &classic->music;
    ClassicStatus status = {0};
    if (music->is_on)
        status = (ClassicStatus){.has_music = true,
                                 .pattern = music->pattern,
                                 .pattern_ticks = music->ticks,
                                 .patterns_played = music->played};
    status.pcm_waiting = classic->pcm.count;
    for (int c = 0; c < CLASSIC_CHANNELS; c++) {
        const Channel *channel = &classic->channels[c];
        const ClassicTrack *track = channel->sound.is_on ? &channel->sound : &channel->music;
        if (track->is_on)
            status.channels[c] =
                (ClassicChannelStatus){true, !channel->sound.is_on, track->at.sound, track->at.row};
    }
    return status;
}

/* A register has a bit for the channel in each half. The low one is the stronger. */
static int switch_level(uint8_t bits, int channel) {
    return bits >> channel & 1 ? 2 : bits >> (channel + 4) & 1;
}

static bool moves_now(const Classic *classic, int channel) {
    return !classic->memory.is_held &&
           !(classic->is_odd_tick && switch_level(classic->memory.slowed, channel) == 2);
}

static bool play_channel(Classic *classic, int number, float out[TICK]) {
    const ClassicMemory *memory = &classic->memory;
    Channel *channel = &classic->channels[number];
    if (channel->sound.is_on || channel->music.is_on)
        channel->voices_music = !channel->sound.is_on;
    ClassicTone tone = {0};
    if (!memory->is_held)
        tone = classic_track_tone(channel->voices_music ? &channel->music : &channel->sound,
                                  &memory->data);
    if (channel->voices_music)
        tone.volume = (int)((float)tone.volume * classic->music.gain);
    tone.step >>= switch_level(memory->slowed, number) > 0;
    tone.filters.reverb = int_max(tone.filters.reverb, switch_level(memory->echoed, number));
    tone.filters.dampen = int_max(tone.filters.dampen, switch_level(memory->damped, number));
    bool sounds = classic_voice_tick(&channel->voice, tone, &memory->data, out);
    for (int i = 0; i < TICK && switch_level(memory->crushed, number); i++)
        out[i] = truncf(out[i] * 16) / 16;
    if (moves_now(classic, number)) {
        classic_track_advance(&channel->sound, &memory->data);
        classic_track_advance(&channel->music, &memory->data);
    }
    return sounds;
}

static void advance_music(Classic *classic) {
    Music *music = &classic->music;
    if (!music->is_on || !moves_now(classic, music->lead))
        return;
    music->gain = fminf(music->gain + music->gain_per_tick, 1);
    if (music->gain <= 0) {
        start_pattern(classic, CLASSIC_NONE);
    } else if (++music->ticks >= music->length) {
        music->played = int_min(music->played + 1, INT16_MAX);
        start_pattern(classic, classic_pattern_after(&classic->memory.data, music->pattern));
    }
}

static bool add_pcm(Pcm *pcm, float out[TICK]) {
    if (!pcm->count && pcm->from == 0)
        return false;
    int taken = 0;
    for (int i = 0; i < TICK; i++) {
        float to = taken < pcm->count ? (float)(pcm->samples[taken] - 128) / 256 : 0;
        out[i] += pcm->from + (to - pcm->from) * (float)++pcm->between / PCM_STRETCH;
        if (pcm->between == PCM_STRETCH) {
            pcm->between = 0;
            pcm->from = to;
            taken += taken < pcm->count;
        }
    }
    pcm->count -= taken;
    memmove(pcm->samples, pcm->samples + taken, (size_t)pcm->count);
    return true;
}

static int part_of(const Classic *classic, int channel) {
    if (classic->part_count == CLASSIC_MUSIC_AND_SOUNDS)
        return !classic->channels[channel].voices_music;
    return channel % classic->part_count;
}

static long make_tick(void *context, float **frames) {
    Classic *classic = context;
    int count = classic->part_count;
    float parts[CLASSIC_CHANNELS][TICK] = {0}, mix[TICK] = {0};
    bool sounds = !classic->memory.is_held && add_pcm(&classic->pcm, parts[count - 1]);
    for (int c = 0; c < CLASSIC_CHANNELS; c++) {
        float samples[TICK];
        if (!play_channel(classic, c, samples))
            continue;
        sounds = true;
        samples_add(parts[part_of(classic, c)], samples, 1, TICK);
    }
    advance_music(classic);
    classic->is_odd_tick = !classic->is_odd_tick;
    classic->silent_ticks = sounds ? 0 : int_min(classic->silent_ticks + 1, IDLE_TICKS);

    for (int part = 0; part < count; part++)
        samples_add(mix, parts[part], 1, TICK);
    for (int i = 0; i < TICK; i++) {
        float size = fabsf(mix[i]);
        float gain = size > KNEE ? (KNEE + (size - KNEE) * SLOPE_ABOVE_KNEE) / size : 1;
        for (int part = 0; part < count; part++)
            classic->tick[i * count + part] = parts[part][i] * gain;
    }
    *frames = classic->tick;
    return TICK;
}

bool classic_is_idle(const Classic *classic) {
    bool busy = classic->silent_ticks < IDLE_TICKS || classic->music.is_on || classic->pcm.count;
    for (int c = 0; c < CLASSIC_CHANNELS; c++)
        busy |= classic->channels[c].sound.is_on;
    return !busy;
}

void classic_fill(Classic *classic, float *parts, size_t stride, size_t count) {
    if (classic->upsampler) {
        upsampler_read(classic->upsampler, parts, stride, count);
        return;
    }
    int part_count = classic->part_count;
    float resampled[READ_FRAMES * CLASSIC_CHANNELS];
    while (count) {
        float *frames = resampled;
        size_t size = count < READ_FRAMES ? count : READ_FRAMES;
        if (classic->resampler) {
            src_callback_read(classic->resampler, classic->ratio, (long)size, resampled);
        } else {
            if (classic->tick_read == 0)
                make_tick(classic, &frames);
            frames = classic->tick + classic->tick_read * part_count;
            size = (size_t)int_min((int)size, TICK - classic->tick_read);
            classic->tick_read = (classic->tick_read + (int)size) % TICK;
        }
        for (int part = 0; part < part_count; part++)
            for (size_t i = 0; i < size; i++)
                parts[part * stride + i] = frames[i * part_count + part];
        parts += size;
        count -= size;
    }
}

Classic *classic_new(int rate_hz, ClassicSplit split, bool is_fine) {
    Classic *classic = memory_new(1, sizeof *classic);
    classic->part_count = (int)split;
    classic->silent_ticks = IDLE_TICKS;
    classic->ratio = (double)rate_hz / CLASSIC_RATE_HZ;
    for (int c = 0; c < CLASSIC_CHANNELS; c++)
        classic->channels[c].voice.oscillator.random = (uint64_t)c << 32;
    if (!is_fine)
        classic->upsampler =
            upsampler_new(CLASSIC_RATE_HZ, rate_hz, (int)split, make_tick, classic);
    if (!classic->upsampler && rate_hz != CLASSIC_RATE_HZ) {
        int error;
        classic->resampler =
            src_callback_new(make_tick, is_fine ? SRC_SINC_MEDIUM_QUALITY : SRC_SINC_FASTEST,
                             (int)split, &error, classic);
        assert(classic->resampler);
    }
    return classic;
}

void classic_free(Classic *classic) {
    if (!classic)
        return;
    upsampler_free(classic->upsampler);
    src_delete(classic->resampler);
    free(classic);
}
