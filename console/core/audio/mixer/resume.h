/* What a cart has asked of the mixer that still stands, so that a new mixer can take up the song,
   the sounds, the groups' settings and their fades where the last one left them. */
#pragma once

#include "audio/mixer/bank.h"

enum { RESUME_COMMANDS_MAX = 224, RESUME_NOTES_PER_SECOND = 60 };

typedef struct StandingCommand {
    MixerCommand command;
    int age;    /* in calls of resume_note(), without those for which it was paused */
    float from; /* the value from which a group's or a layer's fade set off */
} StandingCommand;

/* A zeroed one is empty and ready. */
typedef struct MixerResume {
    StandingCommand items[RESUME_COMMANDS_MAX];
    int count;
} MixerResume;

/* Call once a frame, before mixer_apply(). */
void resume_note(MixerResume *resume, const MixerLink *link, const SoundBank *bank);
/* Carries it over to another bank, by the sounds' names. */
void resume_change_bank(MixerResume *resume, const SoundBank *old, const SoundBank *bank);
/* Puts its commands in place of the link's. Numbered sounds go on from the status's rows. */
void resume_restore(const MixerResume *resume, MixerLink *link);
