/* The audio device, whose callback runs the mixer. Without a device the mixer still keeps time, so
   a cart behaves the same and its music carries on from the right place when one comes back. */
#pragma once

#include <SDL.h>

#include "audio/mixer/mixer.h"

enum { SPEAKER_RATE_HZ = 48000 };

/* A zeroed Speaker is ready for speaker_open(). It must not move while it is open. */
typedef struct Speaker {
    SDL_AudioDeviceID device; /* 0 for none */
    bool is_open;
    int64_t silent_frames; /* since there was last a device */
    /* The callback reads these three, under the device's lock. */
    Mixer *mixer;
    float gain, wanted_gain;
    /* Set before speaker_open() to play this in place of a mixer. It fills stereo frames. */
    void (*source)(void *context, float *out, size_t frame_count);
    void *source_context;
} Speaker;

/* Returns false if it will be silent for now. */
bool speaker_open(Speaker *speaker);
void speaker_close(Speaker *speaker);
/* Takes a device as soon as one is plugged in. */
void speaker_handle(Speaker *speaker, const SDL_Event *event);

/* Starts again from silence with these sounds, or with none if NULL. */
void speaker_load(Speaker *speaker, const SoundBank *sounds, uint64_t seed);
/* Called once a frame, which also replaces a device or a sound server that has gone. `volume` is
 * the setting, from 0 to SETTINGS_VOLUME_MAX. */
void speaker_send(Speaker *speaker, MixerLink *link, int volume);
/* The same for a `source`. */
void speaker_keep_time(Speaker *speaker, int volume);
void speaker_take_status(Speaker *speaker, MixerStatus *status);
