/* The cart's side of the sound: the audio callbacks of a SessionHost. The session keeps a mixer of
   its own, whose status stands in while the speaker's is late or the device is not running. */
#pragma once

#include "audio/mixer/mixer.h"

void hearing_start(void *unused, const SoundBank *sounds, uint64_t seed);
void hearing_send(void *unused, MixerLink *link);
/* `status` comes in as that of the session's own mixer. */
void hearing_take_status(void *unused, MixerStatus *status);
