#include "audio/mixer/resume.h"

#include <math.h>
#include <string.h>

static bool is_play(const MixerCommand *command) {
    return command->action == MIXER_PLAY_SOUND || command->action == MIXER_PLAY_SONG;
}

static bool is_of_song(const MixerCommand *command) {
    return command->action == MIXER_PLAY_SONG || command->action == MIXER_SET_LAYER;
}

static bool is_ended_by(const MixerCommand *old, const MixerCommand *command) {
    switch (command->action) {
    case MIXER_PLAY_SOUND:
    case MIXER_SET_SOUND:
        return false;
    case MIXER_PLAY_SONG:
    case MIXER_STOP_SONG:
        return is_of_song(old);
    case MIXER_STOP_SOUND:
        return old->action == MIXER_PLAY_SOUND && old->handle == command->handle;
    case MIXER_STOP_GROUP:
        return is_play(old) && (command->group == GROUP_MASTER || command->group == old->group);
    case MIXER_RESUME:
        return old->action == MIXER_PAUSE && old->group == command->group;
    default:
        return old->action == command->action && old->group == command->group &&
               old->channel == command->channel;
    }
}

static bool lasts(const MixerCommand *command, const SoundBank *bank) {
    if (command->action != MIXER_PLAY_SOUND)
        return is_of_song(command) || command->action == MIXER_PAUSE ||
               command->action > MIXER_RESUME;
    return sound_loops(&bank->sounds[command->sound], command);
}

static void merge_controls(PlayControls *controls, PlayControls change) {
    controls->volume = isnan(change.volume) ? controls->volume : change.volume;
    controls->semitones = isnan(change.semitones) ? controls->semitones : change.semitones;
    if (!isnan(change.x) || !isnan(change.pan))
        *controls =
            (PlayControls){controls->volume, change.pan, controls->semitones, change.x, change.y};
}

/* As in the mixer, loops that are started over and over take each other's places. `sound` is -1
   for any. */
static void make_room(MixerMemo *memo, int sound, int count_max) {
    int count = 0, oldest = 0;
    for (int i = memo->count - 1; i >= 0; i--)
        if (memo->commands[i].action == MIXER_PLAY_SOUND &&
            (sound < 0 || memo->commands[i].sound == sound)) {
            count++;
            oldest = i;
        }
    if (count >= count_max)
        memmove(memo->commands + oldest, memo->commands + oldest + 1,
                (size_t)(--memo->count - oldest) * sizeof *memo->commands);
}

void memo_note(MixerMemo *memo, const MixerLink *link, const SoundBank *bank) {
    for (const MixerCommand *command = link->commands;
         command < link->commands + link->command_count; command++) {
        int kept = 0;
        for (MixerCommand *old = memo->commands; old < memo->commands + memo->count; old++) {
            if (command->action == MIXER_SET_SOUND && old->action == MIXER_PLAY_SOUND &&
                old->handle == command->handle)
                merge_controls(&old->controls, command->controls);
            if (!is_ended_by(old, command))
                memo->commands[kept++] = *old;
        }
        memo->count = kept;
        if (!lasts(command, bank))
            continue;
        if (command->action == MIXER_PLAY_SOUND) {
            make_room(memo, command->sound, sound_settings(&bank->sounds[command->sound])->copies);
            make_room(memo, -1, MIXER_SOUNDS_MAX);
        }
        if (memo->count < MEMO_COMMANDS_MAX)
            memo->commands[memo->count++] = *command;
    }
}

void memo_change_bank(MixerMemo *memo, const SoundBank *old, const SoundBank *bank) {
    int kept = 0;
    for (int i = 0; i < memo->count; i++) {
        MixerCommand command = memo->commands[i];
        if (is_play(&command))
            command.sound = bank_find(bank, span_of(old->sounds[command.sound].name));
        command.variant = 0;
        if (command.sound >= 0)
            memo->commands[kept++] = command;
    }
    memo->count = kept;
}

void memo_restore(const MixerMemo *memo, MixerLink *link) {
    const ClassicStatus *classic = &link->status.classic;
    link->command_count = link->classic.command_count = 0;
    for (int i = 0; i < memo->count; i++) {
        MixerCommand command = memo->commands[i];
        command.seconds = 0;
        command.sync = false;
        if (command.action == MIXER_PLAY_SONG)
            command.value = (float)link->status.row;
        /* A song may have come to its end. */
        if (command.action != MIXER_PLAY_SONG || link->status.song)
            link->commands[link->command_count++] = command;
    }
    if (classic->has_music)
        link->classic.commands[link->classic.command_count++] = (ClassicCommand){
            .action = CLASSIC_PLAY_MUSIC, .channel = CLASSIC_CHANNELS, .number = classic->pattern};
}
