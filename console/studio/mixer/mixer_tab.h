/* The mixing desk's own state. It plays through a real mixer, as a cart would. */
#pragma once

#include "audio/mixer/bank.h"
#include "studio/shell/shell.h"

/* What is being tried on a group. A cart would set these in its code, so no file has them. */
typedef struct Trial {
    double volume, reverb, lowpass_hz;
} Trial;

typedef struct MixerTab {
    SoundBank *bank; /* NULL if a sound does not read */
    Buffer fault;
    uint64_t subject; /* of the documents that the bank was made from */
    MixerLink link;
    MixerStatus status;
    int *handles; /* of each sound's last play */

    int scroll, group;
    const Document *listed;
    double crossfade_seconds;
    Trial trials[GROUPS_MAX];
    char code[128]; /* the call that does what was last tried */
} MixerTab;

void mixer_tab_send(Studio *studio, MixerCommand command);
void mixer_tab_lay_out_groups(Studio *studio, Box column);
