/* A bank with one of everything, and a seeded cart that does all it can to it. */
#pragma once

#include "audio/mixer/bank.h"
#include "audio/mixer/mixer.h"

enum { STAGE_RATE_HZ = 48000, STAGE_FRAME_SAMPLES = STAGE_RATE_HZ / 60 };

SoundBank *stage_bank(void);
/* Adds one frame's commands to the link. */
void stage_direct(const SoundBank *bank, MixerLink *link, uint64_t *random);
