/* The numbered sounds' share of a MixerLink. The cart's calls choose channels and change the status
   at once, so they answer as PICO-8's do and depend on nothing that a replay lacks. */
#pragma once

#include "audio/numbered/data.h"
#include "base/buffer.h"

enum { NUMBERED_COMMANDS_MAX = 16, NUMBERED_PCM_MAX = 4096 };

typedef struct NumberedChannelStatus {
    bool is_on, is_music;
    int sound, row;
} NumberedChannelStatus;

/* All zeros is silence. */
typedef struct NumberedStatus {
    NumberedChannelStatus channels[NUMBERED_CHANNELS];
    bool has_music;
    int pattern, pattern_ticks, patterns_played;
    int pcm_waiting; /* samples */
} NumberedStatus;

typedef enum NumberedAction {
    NUMBERED_PLAY_SOUND,
    NUMBERED_STOP_SOUND,
    NUMBERED_RELEASE_SOUND,
    NUMBERED_PLAY_MUSIC,
    NUMBERED_STOP_MUSIC,
} NumberedAction;

typedef struct NumberedCommand {
    NumberedAction action;
    int channel; /* NUMBERED_CHANNELS for the music */
    int number, offset, length, fade_ms;
} NumberedCommand;

/* All that the voices read from RAM. */
typedef struct NumberedMemory {
    NumberedData data;
    /* From 0x5f40, two bits for each channel. */
    uint8_t slowed, echoed, crushed, damped;
    bool is_held;
} NumberedMemory;

typedef struct NumberedLink {
    bool in_use; /* from the first call on; then `memory` must be set before each mixer_apply() */
    NumberedMemory memory;
    NumberedCommand commands[NUMBERED_COMMANDS_MAX];
    int command_count;
    uint8_t pcm[NUMBERED_PCM_MAX];
    int pcm_count;
    int music_mask; /* the channels that sounds take only by name */
} NumberedLink;

/* What the calls work on. */
typedef struct NumberedCaller {
    NumberedLink *link;
    NumberedStatus *status;
    const NumberedData *data;
} NumberedCaller;

/* As PICO-8's sfx() and music(). The first returns the channel that it took, or NUMBERED_NONE. */
int numbered_sfx(NumberedCaller caller, int number, int channel, int offset, int length);
void numbered_music(NumberedCaller caller, int pattern, int fade_ms, int mask);
/* Queues unsigned samples, at a quarter of NUMBERED_RATE_HZ. What does not fit is dropped. */
void numbered_pcm(NumberedCaller caller, const uint8_t *samples, int count);

/* For mixer_status_write() and mixer_status_read(). `second` is -1 for an item without one. */
void numbered_status_write(const NumberedStatus *status, Buffer *out);
bool numbered_status_read(Span kind, int first, int second, NumberedStatus *status);
