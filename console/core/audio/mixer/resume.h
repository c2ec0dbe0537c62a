/* What a cart has asked of the mixer that still stands, so that a new mixer can take up the song,
   the loops and the groups' settings where the last one left them. */
#pragma once

#include "audio/mixer/bank.h"

enum { MEMO_COMMANDS_MAX = 192 };

/* A zeroed memo is empty and ready. */
typedef struct MixerMemo {
    MixerCommand commands[MEMO_COMMANDS_MAX];
    int count;
} MixerMemo;

/* Call before each mixer_apply(). */
void memo_note(MixerMemo *memo, const MixerLink *link, const SoundBank *bank);
/* Carries the memo over to another bank, by the sounds' names. */
void memo_change_bank(MixerMemo *memo, const SoundBank *old, const SoundBank *bank);
/* Puts the memo in place of the link's commands. The song goes on from the status's row. */
void memo_restore(const MixerMemo *memo, MixerLink *link);
