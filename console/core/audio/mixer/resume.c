#include "audio/mixer/resume.h"

#include <math.h>
#include <string.h>

static bool is_play(const MixerCommand *command) {
    return command->action == MIXER_PLAY_SOUND || command->action == MIXER_PLAY_SONG;
}

static bool is_of_song(const MixerCommand *command) {
    return command->action == MIXER_PLAY_SONG || command->action == MIXER_SET_LAYER ||
           command->action == MIXER_FINISH_SONG;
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
static void make_room(MixerResume *resume, int sound, int count_max) {
    int count = 0, oldest = 0;
    for (int i = resume->count - 1; i >= 0; i--)
        if (resume->commands[i].action == MIXER_PLAY_SOUND &&
            (sound < 0 || resume->commands[i].sound == sound)) {
            count++;
            oldest = i;
        }
    if (count >= count_max)
        memmove(resume->commands + oldest, resume->commands + oldest + 1,
                (size_t)(--resume->count - oldest) * sizeof *resume->commands);
}

void resume_note(MixerResume *resume, const MixerLink *link, const SoundBank *bank) {
    for (const MixerCommand *command = link->commands;
         command < link->commands + link->command_count; command++) {
        int kept = 0;
        for (MixerCommand *old = resume->commands; old < resume->commands + resume->count; old++) {
            if (command->action == MIXER_SET_SOUND && old->action == MIXER_PLAY_SOUND &&
                old->handle == command->handle)
                merge_controls(&old->controls, command->controls);
            if (!is_ended_by(old, command))
                resume->commands[kept++] = *old;
        }
        resume->count = kept;
        if (!lasts(command, bank))
            continue;
        if (command->action == MIXER_PLAY_SOUND) {
            make_room(resume, command->sound,
                      sound_settings(&bank->sounds[command->sound])->copies);
            make_room(resume, -1, MIXER_SOUNDS_MAX);
        }
        if (resume->count < RESUME_COMMANDS_MAX)
            resume->commands[resume->count++] = *command;
    }
}

void resume_change_bank(MixerResume *resume, const SoundBank *old, const SoundBank *bank) {
    int kept = 0;
    for (int i = 0; i < resume->count; i++) {
        MixerCommand command = resume->commands[i];
        if (is_play(&command))
            command.sound = bank_find(bank, span_of(old->sounds[command.sound].name));
        command.variant = 0;
        if (command.sound >= 0)
            resume->commands[kept++] = command;
    }
    resume->count = kept;
}

void resume_restore(const MixerResume *resume, MixerLink *link) {
    const NumberedStatus *numbered = &link->status.numbered;
    link->command_count = link->numbered.command_count = 0;
    for (int i = 0; i < resume->count; i++) {
        MixerCommand command = resume->commands[i];
        command.seconds = 0;
        command.sync = false;
        if (command.action == MIXER_PLAY_SONG)
            command.value = (float)link->status.row;
        /* A song may have come to its end. */
        if (command.action != MIXER_PLAY_SONG || link->status.song)
            link->commands[link->command_count++] = command;
    }
    if (numbered->has_music)
        link->numbered.commands[link->numbered.command_count++] =
            (NumberedCommand){.action = NUMBERED_PLAY_MUSIC,
                              .channel = NUMBERED_CHANNELS,
                              .number = numbered->pattern};
}
