/* Plays a cart's songs and sounds. It has no lock of its own: the host keeps mixer_render() and
   the other calls apart. A sound gets its memory when it starts, so a mixer takes only as much as
   what is playing needs. */
#pragma once

#include "audio/mixer/link.h"

typedef struct SoundBank SoundBank;
typedef struct Mixer Mixer;

/* `bank` must outlive the mixer. `seed` drives sound variation alone. */
Mixer *mixer_new(const SoundBank *bank, int rate_hz, uint64_t seed);
void mixer_free(Mixer *mixer);

/* Opens the decoders that the link's commands will need, which takes milliseconds. It alone may run
   at the same time as mixer_render(). Without it, mixer_apply() does that work. */
void mixer_prepare(Mixer *mixer, const MixerLink *link);
/* Carries out and clears the link's commands. Called after each frame of the cart. */
void mixer_apply(Mixer *mixer, MixerLink *link);
/* Gives what is playing, with the rows and cues that the next sixtieth of a second brings. Called
   before each frame of the cart. */
void mixer_take_status(Mixer *mixer, MixerStatus *status);

/* Fills `out` with interleaved stereo frames. Runs on the audio thread, so it never allocates.
   Splitting a call does not change the samples. */
void mixer_render(Mixer *mixer, float *out, size_t frame_count);
