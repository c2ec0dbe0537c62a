#include "audio/numbered/link.h"

#include <assert.h>
#include <string.h>

#include "base/maths.h"

enum { MUSIC = CLASSIC_CHANNELS, STOP_EVERYWHERE = -2, STOP = -1, RELEASE = -2 };

/* Drops the frame's earlier commands that this one makes moot, so each channel has at most two. */
static void send(ClassicLink *link, ClassicCommand command) {
    bool modifies = command.action == CLASSIC_RELEASE_SOUND || command.action == CLASSIC_STOP_MUSIC;
    int kept = 0;
    for (int i = 0; i < link->command_count; i++)
        if (link->commands[i].channel != command.channel ||
            (modifies && link->commands[i].action != command.action))
            link->commands[kept++] = link->commands[i];
    assert(kept < CLASSIC_COMMANDS_MAX);
    link->commands[kept] = command;
    link->command_count = kept + 1;
    link->in_use = true;
}

static bool plays_effect(const ClassicChannelStatus *channel) {
    return channel->is_on && !channel->is_music;
}

static void stop_channel(ClassicDesk desk, int channel) {
    send(desk.link, (ClassicCommand){.action = CLASSIC_STOP_SOUND, .channel = channel});
    if (plays_effect(&desk.status->channels[channel]))
        desk.status->channels[channel] = (ClassicChannelStatus){0};
}

static void stop_copies(ClassicDesk desk, int number) {
    for (int c = 0; c < CLASSIC_CHANNELS; c++)
        if (plays_effect(&desk.status->channels[c]) && desk.status->channels[c].sound == number)
            stop_channel(desk, c);
}

/* An idle one, else the music's, else the one with the quickest sound. */
static int choose_channel(ClassicDesk desk) {
    int best = CLASSIC_NONE, best_cost = 0;
    for (int c = 0; c < CLASSIC_CHANNELS; c++) {
        const ClassicChannelStatus *channel = &desk.status->channels[c];
        int cost = !channel->is_on     ? -2
                   : channel->is_music ? -1
                                       : desk.data->sounds[channel->sound].speed;
        bool is_reserved = desk.status->has_music && desk.link->music_mask >> c & 1;
        if (!is_reserved &&
            (best == CLASSIC_NONE || cost < best_cost || (cost == best_cost && cost >= 0))) {
            best = c;
            best_cost = cost;
        }
    }
    return best;
}

int classic_sfx(ClassicDesk desk, int number, int channel, int offset, int length) {
    if (number < RELEASE || number >= CLASSIC_COUNT || channel >= CLASSIC_CHANNELS)
        return CLASSIC_NONE;
    for (int c = 0; c < CLASSIC_CHANNELS && number < 0; c++) {
        if (channel >= 0 && channel != c)
            continue;
        if (number == STOP)
            stop_channel(desk, c);
        else
            send(desk.link, (ClassicCommand){.action = CLASSIC_RELEASE_SOUND, .channel = c});
    }
    if (number >= 0 && channel < 0)
        stop_copies(desk, number);
    if (number < 0 || channel == STOP_EVERYWHERE || offset >= CLASSIC_ROWS ||
        (channel < 0 && (channel = choose_channel(desk)) == CLASSIC_NONE))
        return CLASSIC_NONE;
    offset = int_max(offset, 0);
    send(desk.link,
         (ClassicCommand){CLASSIC_PLAY_SOUND, channel, number, offset, int_max(length, 0), 0});
    desk.status->channels[channel] = (ClassicChannelStatus){true, false, number, offset};
    return channel;
}

void classic_music(ClassicDesk desk, int pattern, int fade_ms, int mask) {
    if (pattern >= CLASSIC_COUNT)
        return;
    send(desk.link,
         (ClassicCommand){.action = pattern < 0 ? CLASSIC_STOP_MUSIC : CLASSIC_PLAY_MUSIC,
                          .channel = MUSIC,
                          .number = pattern,
                          .fade_ms = int_max(fade_ms, 0)});
    if (pattern < 0 && fade_ms > 0)
        return;
    ClassicStatus *status = desk.status;
    desk.link->music_mask = mask;
    status->has_music = pattern >= 0 && classic_pattern_ticks(desk.data, pattern);
    status->pattern = status->has_music ? pattern : 0;
    status->pattern_ticks = status->patterns_played = 0;
    for (int c = 0; c < CLASSIC_CHANNELS; c++) {
        int sound = status->has_music ? classic_pattern_sound(desk.data, pattern, c) : CLASSIC_NONE;
        if (!plays_effect(&status->channels[c]))
            status->channels[c] = sound == CLASSIC_NONE
                                      ? (ClassicChannelStatus){0}
                                      : (ClassicChannelStatus){true, true, sound, 0};
    }
}

void classic_pcm(ClassicDesk desk, const uint8_t *samples, int count) {
    ClassicLink *link = desk.link;
    int taken = int_min(count, CLASSIC_PCM_MAX - link->pcm_count);
    memcpy(link->pcm + link->pcm_count, samples, (size_t)taken);
    link->pcm_count += taken;
    link->in_use = true;
    desk.status->pcm_waiting = int_min(desk.status->pcm_waiting + count, INT16_MAX);
}

void classic_status_write(const ClassicStatus *status, Buffer *out) {
    for (int c = 0; c < CLASSIC_CHANNELS; c++) {
        const ClassicChannelStatus *channel = &status->channels[c];
        if (channel->is_on)
            buffer_printf(out, ",%s%d:%d/%d", channel->is_music ? "music" : "sfx", c,
                          channel->sound, channel->row);
    }
    if (status->has_music)
        buffer_printf(out, ",pattern:%d/%d,played:%d", status->pattern, status->pattern_ticks,
                      status->patterns_played);
    if (status->pcm_waiting)
        buffer_printf(out, ",pcm:%d", status->pcm_waiting);
}

bool classic_status_read(Span kind, int first, int second, ClassicStatus *status) {
    if (second < 0) {
        int *count = span_is(kind, "played") ? &status->patterns_played
                     : span_is(kind, "pcm")  ? &status->pcm_waiting
                                             : NULL;
        if (count)
            *count = int_min(first, INT16_MAX);
        return count;
    }
    if (first >= CLASSIC_COUNT || !kind.size)
        return false;
    if (span_is(kind, "pattern")) {
        status->has_music = true;
        status->pattern = first;
        status->pattern_ticks = second;
        return true;
    }
    int channel = kind.data[--kind.size] - '0';
    if (channel < 0 || channel >= CLASSIC_CHANNELS ||
        !(span_is(kind, "music") || span_is(kind, "sfx")))
        return false;
    status->channels[channel] = (ClassicChannelStatus){true, span_is(kind, "music"), first, second};
    return true;
}
