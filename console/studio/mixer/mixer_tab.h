/* The mixing desk's own state. It plays through a real mixer, as a cart would. */
#pragma once

#include "studio/mixer/survey.h"
#include "studio/project/project_sounds.h"
#include "studio/shell/shell.h"

typedef struct MixerTab {
    SoundBank *bank; /* NULL if a sound does not read */
    Survey *survey;
    Buffer fault;
    uint64_t subject;          /* of the documents that the bank was made from */
    int64_t settings_revision; /* at which the bank got the cart's groups */
    MixerLink link;
    MixerStatus status;
    int *handles;      /* of each sound's last play */
    float *held_peaks; /* of each sound, since then */
    int scroll, group;
    const Document *listed;
    double crossfade_seconds;
    char code[128]; /* the call that does what was last tried */
} MixerTab;

static inline MixerTab *mixer_tab_of(Studio *studio) {
    return studio_state(studio, EDITOR_MIXER);
}

/* mixer_tab.c */
void mixer_tab_send(Studio *studio, MixerCommand command);
/* -1 for a recording that the cart never plays. */
int mixer_tab_sound(const MixerTab *tab, const Document *document);
int mixer_tab_group(const MixerTab *tab, const Document *document);
bool mixer_tab_is_sounding(const MixerTab *tab, int sound);
/* The song or sound that has its settings: itself, the one that it is the master of, or NULL. */
Document *mixer_tab_source(const Studio *studio, Document *document);

/* table.c */
/* Songs and sounds, each followed by its masters, and then other recordings. Release `items` with
   free(). */
SoundList mixer_tab_rows(const Project *project);
void mixer_tab_lay_out_table(Studio *studio, Box table);

/* groups.c */
/* Gives the mixer the groups' settings that the cart now has. */
void mixer_tab_follow_groups(Studio *studio);
void mixer_tab_lay_out_groups(Studio *studio, Box column);
