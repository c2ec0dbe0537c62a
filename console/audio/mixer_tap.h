/* Lets an export listen to each of a mixer's sounds apart. */
#pragma once

#include "audio/mixer.h"
#include "audio/play.h"

/* Is shown each block of each play as it is made, with the volume that its groups will give it.
   `frame` counts from the mixer's first. */
typedef void MixerTap(void *context, const Play *play, int64_t frame, const StereoBlock *block,
                      Slope group_volume);
void mixer_set_tap(Mixer *mixer, MixerTap *tap, void *context);
