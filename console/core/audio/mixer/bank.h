/* The named songs, sounds and recordings that a mixer can play. A bank does not change once it is
   complete, so the cart's thread and the audio thread share it freely. */
#pragma once

#include "audio/mixer/group_mix.h"
#include "audio/mixer/link.h"
#include "audio/recording/recording.h"
#include "audio/synth/wavetable.h"

/* It has a song, a recording or both. With both, the recording is what is heard. */
typedef struct Sound {
    char *name;
    int index; /* in the bank */
    Song *song;
    char *song_file; /* its name in the cart, for messages; NULL if it came from no file */
    Recording *recording;
    char *recording_file;  /* likewise */
    int group;             /* GROUP_NONE leaves it to the function that plays it */
    NumberedTake numbered; /* in an export, what `song` was made from; otherwise zeros */
} Sound;

typedef struct SoundBank {
    Sound *sounds;
    size_t count;
    NameIndex names;
    WaveSet waves;
    char groups[GROUPS_MAX][GROUP_NAME_SIZE];
    GroupMix mixes[GROUPS_MAX]; /* as the cart has saved them */
    int group_count;
} SoundBank;

SoundBank *bank_new(void);
/* Also releases the songs and recordings. */
void bank_free(SoundBank *bank);

/* Returns the sound of that name, which is new and empty if there was none. It is valid until the
   next is added. */
Sound *bank_add(SoundBank *bank, Span name);
/* Completes the bank, by putting the sounds in byte order of their names, as replays count them. */
void bank_sort(SoundBank *bank);
/* Returns an index, or -1. */
int bank_find(const SoundBank *bank, Span name);
/* Returns the group's index, adding it if it is new, or -1 past GROUPS_MAX. */
int bank_add_group(SoundBank *bank, Span name);

const MixSettings *sound_settings(const Sound *sound);
/* The file's own gain, for its notes or for a recording of them. */
double sound_gain(const Sound *sound, bool is_recorded);
/* Whether it loops when that command plays it. */
bool sound_loops(const Sound *sound, const MixerCommand *command);

/* What a variant's files are called without their ending: "splash", "splash.v2" and so on. */
typedef struct VariantName {
    char text[280];
} VariantName;

VariantName variant_name(const Sound *sound, int variant);
/* The recording of that variant, or else of the sound, or else NULL. */
Recording *bank_recording(const SoundBank *bank, const Sound *sound, int variant);
