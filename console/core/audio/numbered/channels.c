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

enum { TICK = NUMBERED_TICK_SAMPLES, PCM_STRETCH = 4, IDLE_TICKS = 3, READ_FRAMES = 256 };

/* While a sound has the channel, the music's track goes on unheard. */
typedef struct NumberedChannel {
    NumberedTrack music, sound;
    NumberedVoice voice;
    bool voices_music;
} NumberedChannel;

typedef struct Music {
    bool is_on;
    int pattern, lead, ticks, length, played;
    float gain, gain_per_tick;
} Music;

typedef struct Pcm {
    uint8_t samples[NUMBERED_PCM_MAX];
    int count, between; /* output samples since the first began */
    float from;
} Pcm;

struct NumberedChannels {
    NumberedMemory memory;
    NumberedChannel channels[NUMBERED_CHANNELS];
    Music music;
    Pcm pcm;
    bool is_odd_tick;
    int silent_ticks; /* up to IDLE_TICKS, by when the resampler has emptied */

    int part_count;
    double ratio;
    Upsampler *upsampler;                 /* away from NUMBERED_RATE_HZ, there is either this */
    SRC_STATE *resampler;                 /* or this */
    float tick[TICK * NUMBERED_CHANNELS]; /* the parts, interleaved */
    int tick_read;
};

static void start_pattern(NumberedChannels *channels, int pattern) {
    const NumberedData *data = &channels->memory.data;
    Music *music = &channels->music;
    music->length = pattern == NUMBERED_NONE ? 0 : numbered_pattern_ticks(data, pattern);
    music->is_on = music->length > 0;
    music->pattern = pattern;
    music->ticks = 0;
    music->lead = music->is_on ? numbered_pattern_lead(data, pattern) : 0;
    for (int c = 0; c < NUMBERED_CHANNELS; c++)
        channels->channels[c].music =
            music->is_on ? numbered_track_of_pattern(data, pattern, c) : (NumberedTrack){0};
}

static void command_music(NumberedChannels *channels, const NumberedCommand *command) {
    Music *music = &channels->music;
    float ticks = (float)command->fade_ms * (NUMBERED_RATE_HZ / 1000.0f / TICK);
    if (command->action == NUMBERED_PLAY_MUSIC) {
        *music = (Music){.gain = ticks < 1, .gain_per_tick = ticks < 1 ? 0 : 1 / ticks};
        start_pattern(channels, command->number);
    } else if (ticks < 1 || music->gain == 0) {
        start_pattern(channels, NUMBERED_NONE);
    } else {
        music->gain_per_tick = -music->gain / ticks;
    }
}

static void carry_out(NumberedChannels *channels, const NumberedCommand *command) {
    if (command->channel == NUMBERED_CHANNELS) {
        command_music(channels, command);
        return;
    }
    NumberedTrack *track = &channels->channels[command->channel].sound;
    if (command->action == NUMBERED_PLAY_SOUND)
        *track = numbered_track_start(&channels->memory.data, command->number, command->offset,
                                      command->length);
    else if (command->action == NUMBERED_RELEASE_SOUND)
        track->is_released = true;
    else
        track->is_on = false;
}

void numbered_apply(NumberedChannels *channels, NumberedLink *link) {
    if (!link->in_use)
        return;
    channels->memory = link->memory;
    for (int i = 0; i < link->command_count; i++)
        carry_out(channels, &link->commands[i]);
    int count = int_min(link->pcm_count, NUMBERED_PCM_MAX - channels->pcm.count);
    memcpy(channels->pcm.samples + channels->pcm.count, link->pcm, (size_t)count);
    channels->pcm.count += count;
    link->command_count = link->pcm_count = 0;
}

void numbered_start(NumberedChannels *channels, NumberedTake take) {
    channels->memory.data = *take.data;
    carry_out(channels,
              &(NumberedCommand){.action = take.is_song ? NUMBERED_PLAY_MUSIC : NUMBERED_PLAY_SOUND,
                                 .channel = take.is_song ? NUMBERED_CHANNELS : 0,
                                 .number = take.number});
}

NumberedStatus numbered_status(const NumberedChannels *channels) {
    const Music *music = &channels->music;
    NumberedStatus status = {0};
    if (music->is_on)
        status = (NumberedStatus){.has_music = true,
                                  .pattern = music->pattern,
                                  .pattern_ticks = music->ticks,
                                  .patterns_played = music->played};
    status.pcm_waiting = channels->pcm.count;
    for (int c = 0; c < NUMBERED_CHANNELS; c++) {
        const NumberedChannel *channel = &channels->channels[c];
        const NumberedTrack *track = channel->sound.is_on ? &channel->sound : &channel->music;
        if (track->is_on)
            status.channels[c] = (NumberedChannelStatus){true, !channel->sound.is_on,
                                                         track->at.sound, track->at.row};
    }
    return status;
}

/* A register has a bit for the channel in each half. The low one is the stronger. */
static int switch_level(uint8_t bits, int channel) {
    return bits >> channel & 1 ? 2 : bits >> (channel + 4) & 1;
}

static bool moves_now(const NumberedChannels *channels, int channel) {
    return !channels->memory.is_held &&
           !(channels->is_odd_tick && switch_level(channels->memory.slowed, channel) == 2);
}

static bool play_channel(NumberedChannels *channels, int number, float out[TICK]) {
    const NumberedMemory *memory = &channels->memory;
    NumberedChannel *channel = &channels->channels[number];
    if (channel->sound.is_on || channel->music.is_on)
        channel->voices_music = !channel->sound.is_on;
    NumberedTone tone = {0};
    if (!memory->is_held)
        tone = numbered_track_tone(channel->voices_music ? &channel->music : &channel->sound,
                                   &memory->data);
    if (channel->voices_music)
        tone.volume = (int)((float)tone.volume * channels->music.gain);
    tone.step >>= switch_level(memory->slowed, number) > 0;
    tone.filters.reverb = int_max(tone.filters.reverb, switch_level(memory->echoed, number));
    tone.filters.dampen = int_max(tone.filters.dampen, switch_level(memory->damped, number));
    bool sounds = numbered_voice_tick(&channel->voice, tone, &memory->data, out);
    for (int i = 0; i < TICK && switch_level(memory->crushed, number); i++)
        out[i] = truncf(out[i] * 16) / 16;
    if (moves_now(channels, number)) {
        numbered_track_advance(&channel->sound, &memory->data);
        numbered_track_advance(&channel->music, &memory->data);
    }
    return sounds;
}

static void advance_music(NumberedChannels *channels) {
    Music *music = &channels->music;
    if (!music->is_on || !moves_now(channels, music->lead))
        return;
    music->gain = fminf(music->gain + music->gain_per_tick, 1);
    if (music->gain <= 0) {
        start_pattern(channels, NUMBERED_NONE);
    } else if (++music->ticks >= music->length) {
        music->played = int_min(music->played + 1, INT16_MAX);
        start_pattern(channels, numbered_pattern_after(&channels->memory.data, music->pattern));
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

static int part_of(const NumberedChannels *channels, int channel) {
    if (channels->part_count == NUMBERED_MUSIC_AND_SOUNDS)
        return !channels->channels[channel].voices_music;
    return channel % channels->part_count;
}

static long make_tick(void *context, float **frames) {
    NumberedChannels *channels = context;
    int count = channels->part_count;
    float parts[NUMBERED_CHANNELS][TICK] = {0}, mix[TICK] = {0};
    bool sounds = !channels->memory.is_held && add_pcm(&channels->pcm, parts[count - 1]);
    for (int c = 0; c < NUMBERED_CHANNELS; c++) {
        float samples[TICK];
        if (!play_channel(channels, c, samples))
            continue;
        sounds = true;
        samples_add(parts[part_of(channels, c)], samples, 1, TICK);
    }
    advance_music(channels);
    channels->is_odd_tick = !channels->is_odd_tick;
    channels->silent_ticks = sounds ? 0 : int_min(channels->silent_ticks + 1, IDLE_TICKS);

    for (int part = 0; part < count; part++)
        samples_add(mix, parts[part], 1, TICK);
    for (int i = 0; i < TICK; i++) {
        float size = fabsf(mix[i]);
        float gain = size > KNEE ? (KNEE + (size - KNEE) * SLOPE_ABOVE_KNEE) / size : 1;
        for (int part = 0; part < count; part++)
            channels->tick[i * count + part] = parts[part][i] * gain;
    }
    *frames = channels->tick;
    return TICK;
}

bool numbered_is_idle(const NumberedChannels *channels) {
    bool busy = channels->silent_ticks < IDLE_TICKS || channels->music.is_on || channels->pcm.count;
    for (int c = 0; c < NUMBERED_CHANNELS; c++)
        busy |= channels->channels[c].sound.is_on;
    return !busy;
}

void numbered_fill(NumberedChannels *channels, float *parts, size_t stride, size_t count) {
    if (channels->upsampler) {
        upsampler_read(channels->upsampler, parts, stride, count);
        return;
    }
    int part_count = channels->part_count;
    float resampled[READ_FRAMES * NUMBERED_CHANNELS];
    while (count) {
        float *frames = resampled;
        size_t size = count < READ_FRAMES ? count : READ_FRAMES;
        if (channels->resampler) {
            src_callback_read(channels->resampler, channels->ratio, (long)size, resampled);
        } else {
            if (channels->tick_read == 0)
                make_tick(channels, &frames);
            frames = channels->tick + channels->tick_read * part_count;
            size = (size_t)int_min((int)size, TICK - channels->tick_read);
            channels->tick_read = (channels->tick_read + (int)size) % TICK;
        }
        for (int part = 0; part < part_count; part++)
            for (size_t i = 0; i < size; i++)
                parts[part * stride + i] = frames[i * part_count + part];
        parts += size;
        count -= size;
    }
}

NumberedChannels *numbered_new(int rate_hz, NumberedSplit split, bool is_fine) {
    NumberedChannels *channels = memory_new(1, sizeof *channels);
    channels->part_count = (int)split;
    channels->silent_ticks = IDLE_TICKS;
    channels->ratio = (double)rate_hz / NUMBERED_RATE_HZ;
    for (int c = 0; c < NUMBERED_CHANNELS; c++)
        channels->channels[c].voice.oscillator.random = (uint64_t)c << 32;
    if (!is_fine)
        channels->upsampler =
            upsampler_new(NUMBERED_RATE_HZ, rate_hz, (int)split, make_tick, channels);
    if (!channels->upsampler && rate_hz != NUMBERED_RATE_HZ) {
        int error;
        channels->resampler =
            src_callback_new(make_tick, is_fine ? SRC_SINC_MEDIUM_QUALITY : SRC_SINC_FASTEST,
                             (int)split, &error, channels);
        assert(channels->resampler);
    }
    return channels;
}

void numbered_free(NumberedChannels *channels) {
    if (!channels)
        return;
    upsampler_free(channels->upsampler);
    src_delete(channels->resampler);
    free(channels);
}
