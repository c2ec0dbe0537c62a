#include "audio/mixer/state.h"
#include "base/maths.h"
#include "base/memory.h"

/* A glide that joins up changes made once a frame. */
#define GLIDE_SECONDS 0.016
/* A filter that crosses its whole range any faster ticks. */
#define SWEEP_SECONDS 0.05
/* The most by which the row in a status trails the sound. */
#define STATUS_LAG_SECONDS 0.035

/* fmax() takes NAN as absent. */
static int64_t to_frames(const Mixer *mixer, double seconds, double least) {
    return (int64_t)(fmax(seconds, least) * mixer->rate_hz + 0.5);
}

static double random_share(Mixer *mixer) {
    return (double)(maths_random(&mixer->random) >> 11) * 0x1p-53;
}

/* What has not been heard yet needs no glide. */
static void glide(const Mixer *mixer, PlayingSound *play, Ramp *ramp, double to, double seconds) {
    ramp_steer(ramp, play->age, to, to_frames(mixer, seconds, play->age ? GLIDE_SECONDS : 0));
}

static int64_t frames_elapsed(const Mixer *mixer, const MixerCommand *command) {
    return to_frames(mixer, command->elapsed_seconds, 0);
}

static void place(const Mixer *mixer, PlayingSound *play, double seconds) {
    Placement placement = listener_place(mixer->listener, play->x, play->y);
    /* This is called each frame, and must not hurry a slow move that is under way. */
    if (placement.gain != play->nearness.to)
        glide(mixer, play, &play->nearness, placement.gain, seconds);
    if (placement.pan != play->pan.to)
        glide(mixer, play, &play->pan, placement.pan, seconds);
}

static void control(const Mixer *mixer, PlayingSound *play, PlayControls controls, double seconds) {
    if (!isnan(controls.volume))
        glide(mixer, play, &play->volume, controls.volume, seconds);
    if (!isnan(controls.semitones))
        glide(mixer, play, &play->pitch, controls.semitones, seconds);
    if (!isnan(controls.x)) {
        play->x = controls.x;
        play->y = controls.y;
        place(mixer, play, seconds);
    } else if (!isnan(controls.pan)) {
        play->x = play->y = NAN;
        glide(mixer, play, &play->pan, controls.pan, seconds);
        glide(mixer, play, &play->nearness, 1, seconds);
    }
}

static bool is_paused(const Mixer *mixer, const PlayingSound *play) {
    return mixer->buses[play->group].paused || mixer->buses[GROUP_MASTER].paused ||
           (mixer->menu_is_open && !play->is_song);
}

static bool is_unheard(const Mixer *mixer, const PlayingSound *play) {
    return play->age == 0 || play_is_held(play, mixer->frame);
}

/* `seconds` of NAN takes the file's release. A fade that would end sooner is left alone. */
static void fade_out(const Mixer *mixer, PlayingSound *play, PlayingState state, double seconds) {
    if (isnan(seconds))
        seconds = sound_settings(play->sound)->release_ms / 1000;
    int64_t frames = to_frames(mixer, seconds, PLAY_CUT_SECONDS);
    if (play->state == PLAY_ON || play->age + frames < play->fade.end)
        ramp_go(&play->fade, play->age, 0, frames);
    if (is_unheard(mixer, play))
        play->state = PLAY_FREE;
    else if (play->state < state)
        play->state = state;
}

static double loudness(const PlayingSound *play) {
    return ramp_at(&play->fade, play->age);
}

/* The limits on sounds and songs leave some plays that are free or cut. */
static PlayingSound *claim_play(Mixer *mixer) {
    PlayingSound *faintest = NULL;
    for (PlayingSound *play = mixer->plays; play < mixer->plays + mixer->plays_touched; play++) {
        if (play->state == PLAY_FREE)
            return play;
        if (play->state == PLAY_CUT && (!faintest || loudness(play) < loudness(faintest)))
            faintest = play;
    }
    return mixer->plays_touched < MIXER_PLAYS ? &mixer->plays[mixer->plays_touched++] : faintest;
}

static int choose_variant(Mixer *mixer, const MixerCommand *command, const Sound *sound) {
    int count = sound->song ? (int)song_variant_count(sound->song) : 1;
    int *last = &mixer->histories[sound->index].variant, next = *last;
    if (command->variant)
        next = command->variant - 1;
    else if (sound_settings(sound)->variants == VARIANTS_AT_RANDOM)
        next += (int)(random_share(mixer) * (*last ? count - 1 : count));
    *last = next % count + 1;
    return *last - 1;
}

/* A song that is taken up goes by its age only while that agrees with its row: a crossfade may have
   started it anywhere. Otherwise it starts just inside the row, whose cue has been heard. */
static double start_seconds(const PlayingSound *play, const MixerCommand *command, double from_rows,
                            bool may_end) {
    const Song *song = play->sound->song;
    double by_age = play_seconds_after(play, command->elapsed_seconds);
    if (!play->is_song || !song)
        return by_age;
    double by_row = play_seconds_at_row(play, from_rows, may_end);
    if (command->elapsed_seconds == 0)
        return by_row;
    bool agrees = by_age > by_row && by_age < by_row + song_row_seconds(song) + STATUS_LAG_SECONDS;
    return agrees ? by_age : by_row + 1.0 / play->rate_hz;
}

static PlayingSound *start_play(Mixer *mixer, const MixerCommand *command, double from_rows,
                                bool may_end) {
    /* Out of silence there is nothing to look ahead at, so the sound can start this very frame. */
    if (mixer->ready_is_silent && mixer->next_is_silent)
        mixer->frame = mixer->delivered;
    const Sound *sound = &mixer->bank->sounds[command->sound];
    PlayingSound *play = claim_play(mixer);
    play->state = PLAY_ON;
    play->rate_hz = mixer->rate_hz;
    play->sound = sound;
    play->is_song = command->action == MIXER_PLAY_SONG;
    play->loops = sound_loops(sound, command);
    play->handle = command->handle;
    play->group = command->group;
    play->variant = choose_variant(mixer, command, sound);
    play->recording = bank_recording(mixer->bank, sound, play->variant);
    playing_memory_free(&play->memory);
    play->memory = spares_take(&mixer->spares, sound, play->recording, mixer->rate_hz);
    play->serial = ++mixer->play_count;
    play->gain = 1;
    play->semitones = 0;
    play->x = play->y = NAN;
    play->unpaused = ramp_steady(!is_paused(mixer, play));
    play_start(play, &mixer->bank->waves, start_seconds(play, command, from_rows, may_end));
    control(mixer, play, command->controls, 0);
    if (command->seconds > 0) {
        play->fade = ramp_steady(0);
        ramp_go(&play->fade, 0, 1, to_frames(mixer, command->seconds, 0));
        ramp_skip(&play->fade, frames_elapsed(mixer, command));
    }
    return play;
}

/* One that is already stopped goes first, then the lowest priority, one-shots before loops, and
   last the oldest. */
static bool gives_way_to(const PlayingSound *a, const PlayingSound *b) {
    int a_priority = sound_settings(a->sound)->priority;
    int b_priority = sound_settings(b->sound)->priority;
    if (a->state != b->state)
        return a->state > b->state;
    if (a_priority != b_priority)
        return a_priority < b_priority;
    return a->loops != b->loops ? b->loops : a->serial < b->serial;
}

/* Makes room among the plays of `only`, or of every sound. Returns false if none gives way. */
static bool make_room(Mixer *mixer, const Sound *only, int count_max, int priority) {
    PlayingSound *first = NULL;
    int count = 0;
    for (PlayingSound *play = NULL; (play = mixer_next_play(mixer, play));) {
        if (play->is_song || play->state == PLAY_CUT || (only && play->sound != only))
            continue;
        count++;
        if (!first || gives_way_to(play, first))
            first = play;
    }
    if (!first || count < count_max)
        return true;
    if (first->state == PLAY_ON && sound_settings(first->sound)->priority > priority)
        return false;
    fade_out(mixer, first, PLAY_CUT, 0);
    return true;
}

static void play_sound(Mixer *mixer, const MixerCommand *command) {
    const Sound *sound = &mixer->bank->sounds[command->sound];
    const MixSettings *mix = sound_settings(sound);
    const PlayControls *at = &command->controls;
    int64_t *cool_at = &mixer->histories[command->sound].cool_at;
    bool out_of_earshot = !isnan(at->x) && !sound_loops(sound, command) &&
                          listener_place(mixer->listener, at->x, at->y).gain == 0;
    bool is_too_soon = mixer->delivered < *cool_at && command->elapsed_seconds == 0;
    if (out_of_earshot || is_too_soon || !make_room(mixer, sound, mix->copies, mix->priority) ||
        !make_room(mixer, NULL, MIXER_SOUNDS_MAX, mix->priority))
        return;
    *cool_at = mixer->delivered - frames_elapsed(mixer, command) +
               to_frames(mixer, mix->cooldown_ms / 1000, 0);
    PlayingSound *play = start_play(mixer, command, 0, false);
    play->semitones = (2 * random_share(mixer) - 1) * mix->random_semitones;
    play->gain = gain_from_db(-random_share(mixer) * mix->random_gain_db);
}

/* `sound` may be NULL for any. */
static PlayingSound *find_song(Mixer *mixer, PlayingState state, const Sound *sound) {
    for (PlayingSound *play = NULL; (play = mixer_next_play(mixer, play));)
        if (play->is_song && play->state == state && (!sound || play->sound == sound))
            return play;
    return NULL;
}

static void make_room_for_song(Mixer *mixer) {
    PlayingSound *faintest = NULL;
    int count = 0;
    for (PlayingSound *play = NULL; (play = mixer_next_play(mixer, play));) {
        if (!play->is_song || play->state == PLAY_CUT)
            continue;
        count++;
        if (!faintest || loudness(play) < loudness(faintest))
            faintest = play;
    }
    if (faintest && count >= MIXER_SONGS_MAX)
        fade_out(mixer, faintest, PLAY_CUT, 0);
}

/* Every song sets off from where it is and arrives at the same moment, so the level holds however
   many crossfades this one interrupts. Different songs add up as powers; arrangements that share
   their notes add up as amplitudes. */
static void crossfade(Mixer *mixer, PlayingSound *next, double seconds, bool by_power) {
    int64_t frames = to_frames(mixer, seconds, PLAY_CUT_SECONDS);
    for (PlayingSound *play = NULL; (play = mixer_next_play(mixer, play));) {
        if (!play->is_song || play->state > PLAY_LEAVING)
            continue;
        ramp_go(&play->fade, play->age, play == next, frames);
        play->fade.by_power = by_power;
        play->state = play == next ? PLAY_ON : is_unheard(mixer, play) ? PLAY_FREE : PLAY_LEAVING;
    }
}

static void stop_songs(Mixer *mixer, double seconds) {
    for (PlayingSound *play = NULL; (play = mixer_next_play(mixer, play));)
        if (play->is_song)
            fade_out(mixer, play, PLAY_STOPPED, seconds);
}

static void play_song(Mixer *mixer, const MixerCommand *command) {
    const Sound *sound = &mixer->bank->sounds[command->sound];
    const PlayingSound *current = find_song(mixer, PLAY_ON, NULL);
    if (current && current->sound == sound)
        return;
    bool syncs = command->sync && current, fades = command->seconds > 0 || syncs;
    double from_rows = syncs         ? play_rows(current)
                       : sound->song ? song_beats_before(sound->song, (int64_t)command->value) *
                                           sound->song->rows_per_beat
                                     : 0;
    double announced = syncs ? (double)current->cues.start - current->position : 0;
    PlayingSound *next = fades ? find_song(mixer, PLAY_LEAVING, sound) : NULL;
    /* One that left by a plain crossfade is out of step. */
    if (next && syncs && next->fade.by_power)
        next = NULL;
    if (!fades)
        stop_songs(mixer, command->seconds);
    if (next) {
        play_announce(next, next->position, &(CueList){0});
        control(mixer, next, command->controls, command->seconds);
    } else {
        make_room_for_song(mixer);
        next =
            start_play(mixer, command, from_rows,
                       !syncs || (current->sound->song && sequencer_is_in_ending(&current->cues)));
        next->fade = ramp_steady(!fades);
    }
    if (syncs)
        play_announce(next, next->position + announced - 1, &(CueList){0});
    if (fades)
        crossfade(mixer, next, command->seconds, !syncs);
    ramp_skip(&next->fade, frames_elapsed(mixer, command));
}

/* A sound that is being taken up has no other glides under way. */
static void change_controls(const Mixer *mixer, PlayingSound *play, const MixerCommand *command) {
    control(mixer, play, command->controls, command->seconds);
    Ramp *ramps[] = {&play->volume, &play->pan, &play->pitch, &play->nearness};
    for (size_t i = 0; i < COUNT_OF(ramps); i++)
        ramp_skip(ramps[i], frames_elapsed(mixer, command));
}

static void change_layer(const Mixer *mixer, PlayingSound *play, const MixerCommand *command) {
    Ramp *layer = &play->layers[command->channel];
    glide(mixer, play, layer, command->value, command->seconds);
    ramp_skip(layer, frames_elapsed(mixer, command));
}

static void change_play(Mixer *mixer, PlayingSound *play, const MixerCommand *command) {
    bool is_named = !play->is_song && play->handle == command->handle;
    bool in_group = command->group == play->group || command->group == GROUP_MASTER;
    if ((command->action == MIXER_STOP_SOUND && is_named) ||
        (command->action == MIXER_STOP_GROUP && in_group))
        fade_out(mixer, play, PLAY_STOPPED, command->seconds);
    else if (command->action == MIXER_SET_SOUND && is_named)
        change_controls(mixer, play, command);
    else if (command->action == MIXER_FINISH_SONG && play->is_song && play->state == PLAY_ON)
        play_finish(play);
    else if (command->action == MIXER_SET_LAYER && play->is_song && play->state == PLAY_ON)
        change_layer(mixer, play, command);
}

static void change_bus(Mixer *mixer, const MixerCommand *command) {
    Bus *bus = &mixer->buses[command->group];
    const GroupMix *saved = &mixer->bank->mixes[command->group];
    /* A silent group keeps the time of the output, to which the mixer's own may yet go back. */
    int64_t now = bus->sounding ? mixer->frame : mixer->delivered;
    double least = command->action == MIXER_SET_LOWPASS ? SWEEP_SECONDS : GLIDE_SECONDS;
    int64_t frames = to_frames(mixer, command->seconds, bus->sounding ? least : 0);
    int64_t elapsed = frames_elapsed(mixer, command);
    if (command->action == MIXER_SET_VOLUME) {
        ramp_steer(&bus->volume, now, (float)(command->value * saved->volume), frames);
        ramp_skip(&bus->volume, elapsed);
    } else if (command->action == MIXER_SET_LOWPASS) {
        ramp_steer(&bus->closed_octaves, now,
                   maths_log2(LOWPASS_OPEN_HZ / fmin(command->value, saved->lowpass_hz)), frames);
        ramp_skip(&bus->closed_octaves, elapsed);
    } else if (command->action == MIXER_SET_REVERB) {
        bus_set_reverb(bus, now, fmax(command->value, saved->reverb), frames);
        ramp_skip(&bus->reverb_send, elapsed);
    } else if (command->action == MIXER_SET_DECAY) {
        reverb_set_decay(&bus->reverb, command->value);
    } else {
        bus->paused = command->action == MIXER_PAUSE;
    }
}

static void carry_out(Mixer *mixer, const MixerCommand *command) {
    if (command->action == MIXER_PLAY_SOUND)
        play_sound(mixer, command);
    else if (command->action == MIXER_PLAY_SONG)
        play_song(mixer, command);
    else if (command->action == MIXER_STOP_SONG)
        stop_songs(mixer, command->seconds);
    else if (command->action > MIXER_STOP_GROUP)
        change_bus(mixer, command);
    else
        for (PlayingSound *play = NULL; (play = mixer_next_play(mixer, play));)
            change_play(mixer, play, command);
}

void mixer_prepare(Mixer *mixer, const MixerLink *link) {
    spares_restock(&mixer->spares, mixer->bank, link);
}

void mixer_apply(Mixer *mixer, MixerLink *link) {
    for (PlayingSound *play = mixer->plays; play < mixer->plays + mixer->plays_touched; play++)
        if (play->state == PLAY_FREE)
            playing_memory_free(&play->memory);
    mixer->listener = link->listener;
    mixer->menu_is_open = link->paused;
    for (int i = 0; i < link->command_count; i++)
        carry_out(mixer, &link->commands[i]);
    link->command_count = 0;
    numbered_apply(mixer->numbered, &link->numbered);
    for (PlayingSound *play = NULL; (play = mixer_next_play(mixer, play));) {
        double unpaused = !is_paused(mixer, play);
        if (unpaused != play->unpaused.to)
            ramp_go(&play->unpaused, mixer->frame, unpaused,
                    play->age ? to_frames(mixer, PLAY_CUT_SECONDS, 0) : 0);
        if (!isnan(play->x))
            place(mixer, play, 0);
    }
}
