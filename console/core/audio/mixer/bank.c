#include "audio/mixer/bank.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/dsp/samples.h"
#include "base/memory.h"

static_assert((int)GROUP_NAME_SIZE == SONG_NAME_SIZE, "a file names its group");

SoundBank *bank_new(void) {
    SoundBank *bank = memory_new(1, sizeof *bank);
    *bank = (SoundBank){.groups = {"master", "music", "sfx", "ui"}, .group_count = GROUP_UI + 1};
    for (int group = 0; group < GROUPS_MAX; group++)
        bank->mixes[group] = GROUP_MIX_PLAIN;
    return bank;
}

void bank_free(SoundBank *bank) {
    if (!bank)
        return;
    for (Sound *sound = bank->sounds; bank->count--; sound++) {
        free(sound->name);
        free(sound->song_file);
        free(sound->recording_file);
        song_free(sound->song);
        recording_free(sound->recording);
    }
    free(bank->sounds);
    names_free(&bank->names);
    wave_set_free(&bank->waves);
    free(bank);
}

int bank_find(const SoundBank *bank, Span name) {
    return names_find(&bank->names, name);
}

Sound *bank_add(SoundBank *bank, Span name) {
    int index = bank_find(bank, name);
    if (index < 0) {
        index = (int)bank->count;
        names_set(&bank->names, name, index);
        *ARRAY_PUSH(bank->sounds, bank->count) =
            (Sound){.name = span_copy(name), .index = index, .group = GROUP_NONE};
    }
    return &bank->sounds[index];
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Sound *)a)->name, ((const Sound *)b)->name);
}

void bank_sort(SoundBank *bank) {
    if (bank->count)
        qsort(bank->sounds, bank->count, sizeof *bank->sounds, compare_names);
    for (int i = 0; i < (int)bank->count; i++) {
        bank->sounds[i].index = i;
        names_set(&bank->names, span_of(bank->sounds[i].name), i);
    }
}

static int find_group(const SoundBank *bank, Span name) {
    for (int i = 0; i < bank->group_count; i++)
        if (span_is(name, bank->groups[i]))
            return i;
    return -1;
}

int bank_add_group(SoundBank *bank, Span name) {
    int group = find_group(bank, name);
    if (group >= 0 || bank->group_count == GROUPS_MAX)
        return group;
    song_name_set(bank->groups[bank->group_count], name);
    return bank->group_count++;
}

const MixSettings *sound_settings(const Sound *sound) {
    return sound->song ? &sound->song->mix : &MIX_DEFAULTS;
}

double sound_gain(const Sound *sound, bool is_recorded) {
    const MixSettings *mix = sound_settings(sound);
    bool has_own = is_recorded && !isnan(mix->recording_gain_db);
    return gain_from_db(has_own ? mix->recording_gain_db : mix->gain_db);
}

bool sound_loops(const Sound *sound, const MixerCommand *command) {
    if (command->loop != LOOP_AS_FILE)
        return command->loop == LOOP_ALWAYS;
    if (sound->recording && sound->recording->loop_end)
        return true;
    return sound->song ? sound->song->loop_to != 0 : command->action == MIXER_PLAY_SONG;
}

VariantName variant_name(const Sound *sound, int variant) {
    VariantName name;
    snprintf(name.text, sizeof name.text, variant ? "%s.v%d" : "%s", sound->name, variant + 1);
    return name;
}

Recording *bank_recording(const SoundBank *bank, const Sound *sound, int variant) {
    int own = variant ? bank_find(bank, span_of(variant_name(sound, variant).text)) : -1;
    return own >= 0 && !bank->sounds[own].song ? bank->sounds[own].recording : sound->recording;
}
