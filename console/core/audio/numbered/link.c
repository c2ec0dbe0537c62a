#include "audio/numbered/link.h"

#include <assert.h>
#include <string.h>

#include "base/maths.h"

enum { MUSIC = NUMBERED_CHANNELS, STOP_EVERYWHERE = -2, STOP = -1, RELEASE = -2 };

/* Drops the frame's earlier commands that this one makes moot, so each channel has at most two. */
static void send(NumberedLink *link, NumberedCommand command) {
    bool modifies =
        command.action == NUMBERED_RELEASE_SOUND || command.action == NUMBERED_STOP_MUSIC;
    int kept = 0;
    for (int i = 0; i < link->command_count; i++)
        if (link->commands[i].channel != command.channel ||
            (modifies && link->commands[i].action != command.action))
            link->commands[kept++] = link->commands[i];
    assert(kept < NUMBERED_COMMANDS_MAX);
    link->commands[kept] = command;
    link->command_count = kept + 1;
    link->in_use = true;
}

static bool plays_effect(const NumberedChannelStatus *channel) {
    return channel->is_on && !channel->is_music;
}

static void stop_channel(NumberedCaller caller, int channel) {
    send(caller.link, (NumberedCommand){.action = NUMBERED_STOP_SOUND, .channel = channel});
    if (plays_effect(&caller.status->channels[channel]))
        caller.status->channels[channel] = (NumberedChannelStatus){0};
}

static void stop_copies(NumberedCaller caller, int number) {
    for (int c = 0; c < NUMBERED_CHANNELS; c++)
        if (plays_effect(&caller.status->channels[c]) && caller.status->channels[c].sound == number)
            stop_channel(caller, c);
}

/* An idle one, else the music's, else the one with the quickest sound. */
static int choose_channel(NumberedCaller caller) {
    int best = NUMBERED_NONE, best_cost = 0;
    for (int c = 0; c < NUMBERED_CHANNELS; c++) {
        const NumberedChannelStatus *channel = &caller.status->channels[c];
        int cost = !channel->is_on     ? -2
                   : channel->is_music ? -1
                                       : caller.data->sounds[channel->sound].speed;
        bool is_reserved = caller.status->has_music && caller.link->music_mask >> c & 1;
        if (!is_reserved &&
            (best == NUMBERED_NONE || cost < best_cost || (cost == best_cost && cost >= 0))) {
            best = c;
            best_cost = cost;
        }
    }
    return best;
}

int numbered_sfx(NumberedCaller caller, int number, int channel, int offset, int length) {
    if (number < RELEASE || number >= NUMBERED_COUNT || channel >= NUMBERED_CHANNELS)
        return NUMBERED_NONE;
    for (int c = 0; c < NUMBERED_CHANNELS && number < 0; c++) {
        if (channel >= 0 && channel != c)
            continue;
        if (number == STOP)
            stop_channel(caller, c);
        else
            send(caller.link, (NumberedCommand){.action = NUMBERED_RELEASE_SOUND, .channel = c});
    }
    if (number >= 0 && channel < 0)
        stop_copies(caller, number);
    if (number < 0 || channel == STOP_EVERYWHERE || offset >= NUMBERED_ROWS ||
        (channel < 0 && (channel = choose_channel(caller)) == NUMBERED_NONE))
        return NUMBERED_NONE;
    offset = int_max(offset, 0);
    send(caller.link,
         (NumberedCommand){NUMBERED_PLAY_SOUND, channel, number, offset, int_max(length, 0), 0});
    caller.status->channels[channel] = (NumberedChannelStatus){true, false, number, offset};
    return channel;
}

void numbered_music(NumberedCaller caller, int pattern, int fade_ms, int mask) {
    if (pattern >= NUMBERED_COUNT)
        return;
    send(caller.link,
         (NumberedCommand){.action = pattern < 0 ? NUMBERED_STOP_MUSIC : NUMBERED_PLAY_MUSIC,
                           .channel = MUSIC,
                           .number = pattern,
                           .fade_ms = int_max(fade_ms, 0)});
    if (pattern < 0 && fade_ms > 0)
        return;
    NumberedStatus *status = caller.status;
    caller.link->music_mask = mask;
    status->has_music = pattern >= 0 && numbered_pattern_ticks(caller.data, pattern);
    status->pattern = status->has_music ? pattern : 0;
    status->pattern_ticks = status->patterns_played = 0;
    for (int c = 0; c < NUMBERED_CHANNELS; c++) {
        int sound =
            status->has_music ? numbered_pattern_sound(caller.data, pattern, c) : NUMBERED_NONE;
        if (!plays_effect(&status->channels[c]))
            status->channels[c] = sound == NUMBERED_NONE
                                      ? (NumberedChannelStatus){0}
                                      : (NumberedChannelStatus){true, true, sound, 0};
    }
}

void numbered_pcm(NumberedCaller caller, const uint8_t *samples, int count) {
    NumberedLink *link = caller.link;
    int taken = int_min(count, NUMBERED_PCM_MAX - link->pcm_count);
    memcpy(link->pcm + link->pcm_count, samples, (size_t)taken);
    link->pcm_count += taken;
    link->in_use = true;
    caller.status->pcm_waiting = int_min(caller.status->pcm_waiting + count, INT16_MAX);
}

void numbered_status_write(const NumberedStatus *status, Buffer *out) {
    for (int c = 0; c < NUMBERED_CHANNELS; c++) {
        const NumberedChannelStatus *channel = &status->channels[c];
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

bool numbered_status_read(Span kind, int first, int second, NumberedStatus *status) {
    if (second < 0) {
        int *count = span_is(kind, "played") ? &status->patterns_played
                     : span_is(kind, "pcm")  ? &status->pcm_waiting
                                             : NULL;
        if (count)
            *count = int_min(first, INT16_MAX);
        return count;
    }
    if (first >= NUMBERED_COUNT || !kind.size)
        return false;
    if (span_is(kind, "pattern")) {
        status->has_music = true;
        status->pattern = first;
        status->pattern_ticks = second;
        return true;
    }
    int channel = kind.data[--kind.size] - '0';
    if (channel < 0 || channel >= NUMBERED_CHANNELS ||
        !(span_is(kind, "music") || span_is(kind, "sfx")))
        return false;
    status->channels[channel] =
        (NumberedChannelStatus){true, span_is(kind, "music"), first, second};
    return true;
}
