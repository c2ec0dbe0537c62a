/* What the mixer's two halves share: commands.c decides what plays, and mixer.c makes the
   sound. */
#pragma once

#include "audio/dsp/limiter.h"
#include "audio/mixer/bus.h"
#include "audio/mixer/tap.h"
#include "audio/numbered/channels.h"

/* The spare ones let a stolen voice fade out under the sound that took it. */
enum { MIXER_PLAYS = MIXER_SOUNDS_MAX + MIXER_SONGS_MAX + 12 };

typedef struct SoundHistory {
    int64_t cool_at; /* the frame from which it may play again */
    int variant;     /* the last played, from 1 */
} SoundHistory;

struct Mixer {
    const SoundBank *bank;
    int rate_hz;
    uint64_t random;
    SoundHistory *histories; /* one for each sound */
    int64_t play_count;
    Listener listener;
    bool menu_is_open;
    CueList cues;
    Spares spares; /* which mixer_render() never touches */

    /* The limiter needs to see a block ahead of the one being handed out. */
    int64_t frame, delivered; /* frames made, and frames handed out */
    StereoBlock ready, next;
    bool next_is_silent, ready_is_silent;
    Limiter limiter;

    NumberedChannels *numbered;
    GroupTap *group_tap;
    void *group_tap_context;
    MixerTap *tap;
    void *tap_context;
    bool tap_only_watches;
    Sound numbered_sounds[TAP_NUMBERED_COUNT];
    PlayingSound *numbered_plays; /* for the tap alone */
    Bus buses[GROUPS_MAX];
    int plays_touched; /* those past this have never been used, and so cost no memory */
    PlayingSound plays[MIXER_PLAYS];
};

/* Steps through the plays that are in use, from NULL to NULL. */
static inline PlayingSound *mixer_next_play(Mixer *mixer, PlayingSound *play) {
    for (play = play ? play + 1 : mixer->plays; play < mixer->plays + mixer->plays_touched; play++)
        if (play->state != PLAY_FREE)
            return play;
    return NULL;
}

static inline bool play_is_held(const PlayingSound *play, int64_t frame) {
    return play->unpaused.to == 0 && frame >= play->unpaused.end;
}
