/* What a cart has asked of the mixer that still stands, so that a new mixer can take up the song,
   the loops and the groups' settings where the last one left them. */
#pragma once

#include "audio/mixer/bank.h"

enum { RESUME_COMMANDS_MAX = 192 };

/* A zeroed one is empty and ready. */
typedef struct MixerResume {
    MixerCommand commands[RESUME_COMMANDS_MAX];
    int count;
} MixerResume;

/* Call before each mixer_apply(). */
void resume_note(MixerResume *resume, const MixerLink *link, const SoundBank *bank);
/* Carries it over to another bank, by the sounds' names. */
void resume_change_bank(MixerResume *resume, const SoundBank *old, const SoundBank *bank);
/* Puts its commands in place of the link's. The song goes on from the status's row. */
void resume_restore(const MixerResume *resume, MixerLink *link);
