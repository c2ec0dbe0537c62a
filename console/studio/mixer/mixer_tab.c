/* The mixer tab: every song and sound on one page, with the settings that their files keep. */
#include "studio/mixer/mixer_tab.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "decode/origin.h"
#include "session/load_sounds.h"
#include "studio/project/project_files.h"
#include "studio/sound/composer.h"

enum { GROUPS_WIDTH_LEAST = 130, GROUPS_WIDTH_MOST = 230 };

void mixer_tab_send(Studio *studio, MixerCommand command) {
    MixerTab *tab = mixer_tab_of(studio);
    tab->link.commands[tab->link.command_count++] = command;
    playback_send(studio->playback, &tab->link);
}

static void unload(Studio *studio) {
    MixerTab *tab = mixer_tab_of(studio);
    playback_load_mixer(studio->playback, NULL, 0);
    survey_free(tab->survey);
    sounds_free(tab->bank);
    buffer_free(&tab->fault);
    free(tab->handles);
    tab->bank = NULL;
    free(tab->held_peaks);
    tab->survey = NULL;
    tab->handles = NULL;
    tab->held_peaks = NULL;
    tab->subject = 0;
    tab->status = (MixerStatus){0};
}

static void load(Studio *studio, uint64_t subject) {
    MixerTab *tab = mixer_tab_of(studio);
    Report report = {0};
    unload(studio);
    Cart *cart = project_cart(studio->project, &report);
    tab->bank = cart ? sounds_load(cart, &report) : NULL;
    tab->subject = subject;
    tab->group = GROUP_MUSIC;
    buffer_append_span(&tab->fault, buffer_span(&report.errors));
    cart_free(cart);
    report_free(&report);
    if (!tab->bank)
        return;
    tab->handles = memory_new(tab->bank->count, sizeof *tab->handles);
    tab->held_peaks = memory_new(tab->bank->count, sizeof *tab->held_peaks);
    tab->survey = survey_start(tab->bank);
    playback_load_mixer(studio->playback, tab->bank, maths_random(&studio->random));
    playback_reset_meters(studio->playback);
}

/* Changes with the files, but not with the desk's own settings, which reach the mixer as it plays.
 */
static uint64_t subject_of(const Project *project) {
    uint64_t subject = 1;
    for (size_t i = 0; i < project->count; i++) {
        const Document *document = project->documents[i];
        if (document_is_audible(document) || document_is(document, FILE_RECORDING))
            subject = hash_bytes(subject + (uint64_t)document->text_count, span_of(document->name));
    }
    return subject;
}

int mixer_tab_sound(const MixerTab *tab, const Document *document) {
    int index = bank_find(tab->bank, file_stem(document->name));
    if (document->song || index < 0)
        return index;
    const char *heard = tab->bank->sounds[index].recording_file;
    return heard && strcmp(heard, document->name) == 0 ? index : -1;
}

int mixer_tab_group(const MixerTab *tab, const Document *document) {
    int group = tab->bank->sounds[mixer_tab_sound(tab, document)].group;
    return group != GROUP_NONE ? group : document->song->is_sound ? GROUP_SFX : GROUP_MUSIC;
}

Document *mixer_tab_source(const Studio *studio, Document *document) {
    const SoundBank *bank = ((const MixerTab *)studio->states[EDITOR_MIXER])->bank;
    if (document->song)
        return document;
    int index = bank_find(bank, origin_source_name(document->name));
    const char *name = index < 0 ? NULL : bank->sounds[index].song_file;
    return name ? project_file(studio->project, name) : NULL;
}

static void settle(Studio *studio) {
    MixerTab *tab = mixer_tab_of(studio);
    const Project *project = studio->project;
    if (subject_of(project) != tab->subject)
        load(studio, subject_of(project));
    if (!studio->spot.document || !studio->spot.document->exists) {
        SoundList list = mixer_tab_rows(project);
        studio->spot.document = list.count ? list.items[0] : NULL;
        free(list.items);
    }
    for (size_t i = 0; tab->bank && i < project->count; i++) {
        const Document *document = project->documents[i];
        int index = document_is_audible(document) ? mixer_tab_sound(tab, document) : -1;
        const MixSettings *mix = index >= 0 ? &document->song->mix : NULL;
        if (mix &&
            !span_equal((Span){(const char *)mix, sizeof *mix},
                        (Span){(const char *)&tab->bank->sounds[index].song->mix, sizeof *mix}))
            playback_set_sound(studio->playback, index, mix,
                               mix->group[0] ? bank_add_group(tab->bank, span_of(mix->group))
                                             : GROUP_NONE);
    }
    mixer_tab_follow_groups(studio);
}

bool mixer_tab_is_sounding(const MixerTab *tab, int index) {
    bool found = tab->status.song == index + 1;
    for (int i = 0; i < tab->status.handle_count; i++)
        found |= tab->status.handles[i] == tab->handles[index];
    return found;
}

static void fire(Studio *studio, int unused) {
    MixerTab *tab = mixer_tab_of(studio);
    Document *document = studio->spot.document;
    int index = tab->bank && document ? mixer_tab_sound(tab, document) : -1;
    (void)unused;
    if (index < 0)
        return;
    /* A recording on its own is taken for music if it is too long to be held in memory. */
    const Document *source = mixer_tab_source(studio, document);
    const Sound *sound = &tab->bank->sounds[index];
    bool is_song = source ? !source->song->is_sound : !sound->recording->samples;
    bool stops =
        mixer_tab_is_sounding(tab, index) &&
        (is_song || sound_loops(sound, &(MixerCommand){MIXER_PLAY_SOUND, .loop = LOOP_AS_FILE}));
    tab->held_peaks[index] *= stops;
    MixerCommand command = {.sound = index,
                            .group = source    ? mixer_tab_group(tab, source)
                                     : is_song ? GROUP_MUSIC
                                               : GROUP_SFX,
                            .controls = CONTROLS_UNCHANGED,
                            .seconds = is_song ? (float)tab->crossfade_seconds : NAN};
    if (is_song) {
        command.action = stops ? MIXER_STOP_SONG : MIXER_PLAY_SONG;
        /* The first song needs nothing to fade from. */
        command.seconds = tab->status.song ? command.seconds : 0;
        snprintf(tab->code, sizeof tab->code, "music(%s%.64s%s, {fade = %g})", stops ? "" : "\"",
                 stops ? "nil" : tab->bank->sounds[index].name, stops ? "" : "\"", command.seconds);
    } else {
        command.action = stops ? MIXER_STOP_SOUND : MIXER_PLAY_SOUND;
        command.handle =
            stops ? tab->handles[index] : (tab->handles[index] = ++tab->link.last_handle);
        snprintf(tab->code, sizeof tab->code, "sfx(\"%.64s\")", tab->bank->sounds[index].name);
    }
    mixer_tab_send(studio, command);
    playback_take_status(studio->playback, &tab->status);
}

static void stop_all(Studio *studio, int unused) {
    (void)unused;
    if (mixer_tab_of(studio)->bank)
        mixer_tab_send(
            studio,
            (MixerCommand){.action = MIXER_STOP_GROUP, .group = GROUP_MASTER, .seconds = 0.05f});
}

static void reset_meters(Studio *studio, int unused) {
    MixerTab *tab = mixer_tab_of(studio);
    (void)unused;
    if (!tab->bank)
        return;
    playback_reset_meters(studio->playback);
    memset(tab->held_peaks, 0, tab->bank->count * sizeof *tab->held_peaks);
}

static void open_in_editor(Studio *studio, int unused) {
    Document *document = studio->spot.document;
    (void)unused;
    document =
        document && mixer_tab_of(studio)->bank ? mixer_tab_source(studio, document) : document;
    if (document && document_is_audible(document))
        composer_show(studio, document);
}

/* A sound's file holds the settings of the recording of its name, and the recording plays. */
static void add_settings(Studio *studio, int unused) {
    const MixerTab *tab = mixer_tab_of(studio);
    Document *document = studio->spot.document;
    int index = tab->bank && document ? mixer_tab_sound(tab, document) : -1;
    Report report = {0};
    (void)unused;
    if (index < 0 || mixer_tab_source(studio, document))
        return;
    studio_edit(studio, NULL, "new sound");
    const Document *added =
        project_add_audio(studio->project, tab->bank->sounds[index].name, ".sfx",
                          span_of("sprat sound 1\n-- The settings of the recording of this "
                                  "name.\nrecording_gain_db: 0\n\noff\n"),
                          &report);
    if (added && !tab->bank->sounds[index].recording->loop_end)
        studio_say(studio, "%s keeps them. To loop it, music() now needs {loop = true}.",
                   added->name);
    studio_warn_of(studio, "", &report);
}

static void lay_out(Studio *studio, Box area) {
    const MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    paint_fill(&ui->surface, area, COLOUR_PANEL);
    if (!tab->bank) {
        paint_wrapped(&ui->surface, box_inset(area, 30, 30), buffer_text(&tab->fault), COLOUR_PINK);
        return;
    }
    if (!studio->spot.document && composer_lay_out_nothing(studio, area, FILE_SOUND))
        return;
    area = box_inset(area, 3, 1);
    Box groups =
        cut_right(&area, int_clamp(box_width(area) / 4, GROUPS_WIDTH_LEAST, GROUPS_WIDTH_MOST));
    mixer_tab_lay_out_table(studio, area);
    mixer_tab_lay_out_groups(studio, groups);
    if (ui->prefers_focus && in_main_area(studio) && !ui->top_layer)
        ui_set_help(ui, "Up and Down choose, Space plays, and Tab goes to the settings");
}

static void enter(Studio *studio) {
    MixerTab *tab = mixer_tab_of(studio);
    playback_silence(studio->playback);
    tab->crossfade_seconds = tab->listed ? tab->crossfade_seconds : 1.2;
    if (studio->spots[studio->last_tab].document &&
        document_is_audible(studio->spots[studio->last_tab].document))
        studio->spot.document = studio->spots[studio->last_tab].document;
}

static void tick(Studio *studio) {
    MixerTab *tab = mixer_tab_of(studio);
    if (!tab->bank)
        return;
    playback_take_status(studio->playback, &tab->status);
    for (int i = 0; i < (int)tab->bank->count; i++)
        tab->held_peaks[i] = fmaxf(tab->held_peaks[i], playback_sound_peak(studio->playback, i));
}

const Editor MIXER_EDITOR = {.name = "mixer",
                             .help = "The mixing desk, for all the songs and sounds together",
                             .icon = ICON_DESK,
                             .action = "tab.mixer",
                             .state_size = sizeof(MixerTab),
                             .suits = project_holds_named_sounds,
                             .enter = enter,
                             .leave = unload,
                             .tick = tick,
                             .settle = settle,
                             .lay_out = lay_out,
                             .handle = chrome_enter_panels};

const ActionGroup MIXER_ACTIONS = {
    "The mixing desk",
    (const Action[]){
        {"desk.fire", "Play this through the mixer, or stop it", "Space", IN(MIXER), fire, 0, NULL},
        {"desk.stop", "Stop the mixer", "F8", IN(MIXER), stop_all, 0, NULL},
        {"desk.reset", "Reset the held peaks and the loudness", "Backspace", IN(MIXER),
         reset_meters, 0, in_main_area},
        {"desk.settings", "Give this recording a .sfx file for its settings", "", IN(MIXER),
         add_settings, 0, NULL},
        {"desk.edit", "Edit this song or sound", "Enter", IN(MIXER), open_in_editor, 0,
         in_main_area},
        {0},
    },
};
