/* Lets an export listen to each of a mixer's sounds apart. */
#pragma once

#include "audio/mixer/mixer.h"
#include "audio/mixer/playing_sound.h"

/* Is shown each block of each play as it is made, with the volume that its groups will give it.
   `frame` counts from the mixer's first. */
typedef void MixerTap(void *context, const PlayingSound *play, int64_t frame,
                      const StereoBlock *block, Slope group_volume);
/* Call before the mixer is used. */
void mixer_set_tap(Mixer *mixer, MixerTap *tap, void *context);
/* For a tap that only needs to learn what plays. The mix and the blocks of songs are then silent,
   and cost next to nothing, and a sound may start up to two blocks early. */
void mixer_only_watch(Mixer *mixer);

/* The tap is shown numbered music and numbered sounds as two endless plays. They are of these
   sounds, whose indices follow the bank's. */
enum { TAP_NUMBERED_COUNT = 2 };
Sound mixer_numbered_sound(const SoundBank *bank, int which);

/* Is shown each block of each group after its effects, or NULL for silence. The master's is before
   the limiter. */
typedef void GroupTap(void *context, int group, const StereoBlock *block);
void mixer_set_group_tap(Mixer *mixer, GroupTap *tap, void *context);
