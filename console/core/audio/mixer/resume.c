#include "audio/mixer/resume.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "audio/dsp/samples.h"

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

static bool lasts(const MixerCommand *command) {
    if (command->action == MIXER_SET_SOUND)
        return command->seconds > 0;
    return is_play(command) || is_of_song(command) || command->action == MIXER_PAUSE ||
           command->action > MIXER_RESUME;
}

static bool is_one_shot(const MixerCommand *command, const SoundBank *bank) {
    return command->action == MIXER_PLAY_SOUND &&
           !sound_loops(&bank->sounds[command->sound], command);
}

static float seconds_since(const StandingCommand *item) {
    return (float)item->age / RESUME_NOTES_PER_SECOND;
}

static bool is_fading(const StandingCommand *item) {
    return seconds_since(item) < item->command.seconds;
}

static float value_now(const StandingCommand *item) {
    float to = item->command.value;
    return is_fading(item) ? item->from + (to - item->from) * smooth_step(seconds_since(item) /
                                                                          item->command.seconds)
                           : to;
}

/* Before any command. */
static float first_value(MixerAction action) {
    return action == MIXER_SET_LOWPASS  ? (float)LOWPASS_OPEN_HZ
           : action == MIXER_SET_REVERB ? 0
                                        : 1;
}

/* By the sound's handle, or by the group. */
static StandingCommand *find(MixerResume *resume, MixerAction action, int owner) {
    for (StandingCommand *item = resume->items; item < resume->items + resume->count; item++)
        if (item->command.action == action &&
            (action == MIXER_PAUSE ? item->command.group : item->command.handle) == owner)
            return item;
    return NULL;
}

static void drop(MixerResume *resume, StandingCommand *item) {
    memmove(item, item + 1, (size_t)(resume->items + --resume->count - item) * sizeof *item);
}

static void merge_controls(PlayControls *controls, PlayControls change) {
    controls->volume = isnan(change.volume) ? controls->volume : change.volume;
    controls->semitones = isnan(change.semitones) ? controls->semitones : change.semitones;
    if (!isnan(change.x) || !isnan(change.pan))
        *controls =
            (PlayControls){controls->volume, change.pan, controls->semitones, change.x, change.y};
}

/* A sound has one fade of its controls at most. A change that is made at once takes its controls
   out of that fade, and a new fade ends it. */
static void change_sound(MixerResume *resume, const MixerCommand *command) {
    StandingCommand *play = find(resume, MIXER_PLAY_SOUND, command->handle);
    StandingCommand *fade = find(resume, MIXER_SET_SOUND, command->handle);
    PlayControls change = command->controls;
    if (play && command->seconds > 0 && fade) {
        merge_controls(&play->command.controls, fade->command.controls);
        drop(resume, fade);
    } else if (play && !(command->seconds > 0)) {
        merge_controls(&play->command.controls, change);
        if (fade)
            merge_controls(&fade->command.controls, change);
    }
}

/* As in the mixer, sounds that are started over and over take each other's places. `sound` is -1
   for any. */
static void make_room(MixerResume *resume, const SoundBank *bank, bool of_one_shots, int sound,
                      int count_max) {
    StandingCommand *oldest = NULL;
    int count = 0;
    for (StandingCommand *item = resume->items; item < resume->items + resume->count; item++) {
        const MixerCommand *old = &item->command;
        if (old->action == MIXER_PLAY_SOUND && is_one_shot(old, bank) == of_one_shots &&
            (sound < 0 || old->sound == sound) && !count++)
            oldest = item;
    }
    if (oldest && count >= count_max)
        drop(resume, oldest);
}

static void note_command(MixerResume *resume, const MixerCommand *command, const SoundBank *bank) {
    float from = first_value(command->action);
    for (int i = resume->count - 1; i >= 0; i--) {
        if (is_ended_by(&resume->items[i].command, command)) {
            from = value_now(&resume->items[i]);
            drop(resume, &resume->items[i]);
        }
    }
    if (command->action == MIXER_SET_SOUND)
        change_sound(resume, command);
    if (command->action == MIXER_PLAY_SOUND) {
        /* The next status tells which one-shots the mixer has kept. */
        bool is_once = is_one_shot(command, bank);
        if (!is_once)
            make_room(resume, bank, false, command->sound,
                      sound_settings(&bank->sounds[command->sound])->copies);
        make_room(resume, bank, is_once, -1, MIXER_SOUNDS_MAX);
    }
    if (lasts(command) && resume->count < RESUME_COMMANDS_MAX)
        resume->items[resume->count++] = (StandingCommand){*command, 0, from};
}

static bool is_heard(const MixerStatus *status, int handle) {
    for (int i = 0; i < status->handle_count; i++)
        if (status->handles[i] == handle)
            return true;
    return false;
}

/* A group's own fades go on through a pause. */
static bool is_held(MixerResume *resume, const MixerCommand *command, bool menu_is_open) {
    return (menu_is_open && command->action == MIXER_PLAY_SOUND) ||
           (is_play(command) &&
            (find(resume, MIXER_PAUSE, command->group) || find(resume, MIXER_PAUSE, GROUP_MASTER)));
}

void resume_note(MixerResume *resume, const MixerLink *link, const SoundBank *bank) {
    for (int i = resume->count - 1; i >= 0; i--) {
        const MixerCommand *old = &resume->items[i].command;
        if ((is_one_shot(old, bank) && !is_heard(&link->status, old->handle)) ||
            (old->action == MIXER_SET_SOUND && !find(resume, MIXER_PLAY_SOUND, old->handle)))
            drop(resume, &resume->items[i]);
    }
    for (int i = 0; i < link->command_count; i++)
        note_command(resume, &link->commands[i], bank);
    for (StandingCommand *item = resume->items; item < resume->items + resume->count; item++)
        item->age += item->age < INT_MAX && !is_held(resume, &item->command, link->paused);
}

void resume_change_bank(MixerResume *resume, const SoundBank *old, const SoundBank *bank) {
    int kept = 0;
    for (int i = 0; i < resume->count; i++) {
        StandingCommand item = resume->items[i];
        if (is_play(&item.command))
            item.command.sound = bank_find(bank, span_of(old->sounds[item.command.sound].name));
        item.command.variant = 0;
        if (item.command.sound >= 0)
            resume->items[kept++] = item;
    }
    resume->count = kept;
}

void resume_restore(const MixerResume *resume, MixerLink *link) {
    const NumberedStatus *numbered = &link->status.numbered;
    link->command_count = link->numbered.command_count = 0;
    for (int i = 0; i < resume->count; i++) {
        const StandingCommand *item = &resume->items[i];
        MixerCommand command = item->command;
        command.seconds = 0;
        command.sync = false;
        if (is_fading(item) && !is_play(&command) && command.action != MIXER_SET_SOUND) {
            link->commands[link->command_count] = command;
            link->commands[link->command_count++].value = item->from;
        }
        command.seconds = is_fading(item) ? item->command.seconds : 0;
        command.elapsed_seconds = seconds_since(item);
        if (command.action == MIXER_PLAY_SONG)
            command.value = (float)link->status.row;
        /* A song may have come to its end. */
        if (command.action != MIXER_PLAY_SONG || link->status.song)
            link->commands[link->command_count++] = command;
    }
    for (int channel = 0; channel < NUMBERED_CHANNELS; channel++) {
        const NumberedChannelStatus *heard = &numbered->channels[channel];
        if (heard->is_on && !heard->is_music)
            link->numbered.commands[link->numbered.command_count++] =
                (NumberedCommand){.action = NUMBERED_PLAY_SOUND,
                                  .channel = channel,
                                  .number = heard->sound,
                                  .offset = heard->row};
    }
    if (numbered->has_music)
        link->numbered.commands[link->numbered.command_count++] =
            (NumberedCommand){.action = NUMBERED_PLAY_MUSIC,
                              .channel = NUMBERED_CHANNELS,
                              .number = numbered->pattern};
}
