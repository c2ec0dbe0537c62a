/* The numbered sounds' share of a MixerLink. The cart's calls choose channels and change the status
   at once, so they answer as PICO-8's do and depend on nothing that a replay lacks. */
#pragma once

#include "audio/numbered/data.h"
#include "base/buffer.h"

enum { CLASSIC_COMMANDS_MAX = 16, CLASSIC_PCM_MAX = 4096 };

typedef struct ClassicChannelStatus {
    bool is_on, is_music;
    int sound, row;
} ClassicChannelStatus;

/* All zeros is silence. */
typedef struct ClassicStatus {
    ClassicChannelStatus channels[CLASSIC_CHANNELS];
    bool has_music;
    int pattern, pattern_ticks, patterns_played;
    int pcm_waiting; /* samples */
} ClassicStatus;

typedef enum ClassicAction {
    CLASSIC_PLAY_SOUND,
    CLASSIC_STOP_SOUND,
    CLASSIC_RELEASE_SOUND,
    CLASSIC_PLAY_MUSIC,
    CLASSIC_STOP_MUSIC,
} ClassicAction;

typedef struct ClassicCommand {
    ClassicAction action;
    int channel; /* CLASSIC_CHANNELS for the music */
    int number, offset, length, fade_ms;
} ClassicCommand;

/* All that the voices read from RAM. */
typedef struct ClassicMemory {
    ClassicData data;
    /* From 0x5f40, two bits for each channel. */
    uint8_t slowed, echoed, crushed, damped;
    bool is_held;
} ClassicMemory;

typedef struct ClassicLink {
    bool in_use; /* from the first call on; then `memory` must be set before each mixer_apply() */
    ClassicMemory memory;
    ClassicCommand commands[CLASSIC_COMMANDS_MAX];
    int command_count;
    uint8_t pcm[CLASSIC_PCM_MAX];
    int pcm_count;
    int music_mask; /* the channels that sounds take only by name */
} ClassicLink;

/* What the calls work on. */
typedef struct ClassicDesk {
    ClassicLink *link;
    ClassicStatus *status;
    const ClassicData *data;
} ClassicDesk;

/* As PICO-8's sfx() and music(). The first returns the channel that it took, or CLASSIC_NONE. */
int classic_sfx(ClassicDesk desk, int number, int channel, int offset, int length);
void classic_music(ClassicDesk desk, int pattern, int fade_ms, int mask);
/* Queues unsigned samples, at a quarter of CLASSIC_RATE_HZ. What does not fit is dropped. */
void classic_pcm(ClassicDesk desk, const uint8_t *samples, int count);

/* For mixer_status_write() and mixer_status_read(). `second` is -1 for an item without one. */
void classic_status_write(const ClassicStatus *status, Buffer *out);
bool classic_status_read(Span kind, int first, int second, ClassicStatus *status);
