/* The mixer tab: every song and sound on one page, with the settings that their files keep. */
#include "studio/mixer/mixer_tab.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/mixer/bus.h"
#include "audio/song/settings.h"
#include "base/hash.h"
#include "base/memory.h"
#include "session/load_sounds.h"
#include "studio/project/project_sounds.h"
#include "studio/sound/composer.h"

enum {
    GROUPS_WIDTH = 130,
    DETAILS_HEIGHT = 2 * WIDGET_PITCH + 4,
    NEW_GROUP = -2,
    COLUMN_COUNT = 5
};

static MixerTab *mixer_tab_of(Studio *studio) {
    return studio_state(studio, EDITOR_MIXER);
}

void mixer_tab_send(Studio *studio, MixerCommand command) {
    MixerTab *tab = mixer_tab_of(studio);
    tab->link.commands[tab->link.command_count++] = command;
    playback_send(studio->playback, &tab->link);
}

static void unload(Studio *studio) {
    MixerTab *tab = mixer_tab_of(studio);
    playback_load_mixer(studio->playback, NULL, 0);
    sounds_free(tab->bank);
    buffer_free(&tab->fault);
    free(tab->handles);
    tab->bank = NULL;
    tab->handles = NULL;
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
    for (int group = 0; group < GROUPS_MAX; group++)
        tab->trials[group] = (Trial){.volume = 1, .lowpass_hz = LOWPASS_OPEN_HZ};
    if (!tab->bank)
        return;
    tab->handles = memory_new(tab->bank->count, sizeof *tab->handles);
    playback_load_mixer(studio->playback, tab->bank, maths_random(&studio->random));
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

static int sound_index(const MixerTab *tab, const Document *document) {
    return bank_find(tab->bank, file_stem(document->name));
}

static int group_of(const MixerTab *tab, const Document *document) {
    int group = tab->bank->sounds[sound_index(tab, document)].group;
    return group != GROUP_NONE ? group : document->song->is_sound ? GROUP_SFX : GROUP_MUSIC;
}

static void settle(Studio *studio) {
    MixerTab *tab = mixer_tab_of(studio);
    const Project *project = studio->project;
    if (subject_of(project) != tab->subject)
        load(studio, subject_of(project));
    if (!studio->spot.document || !studio->spot.document->exists) {
        SoundList list = project_list_sounds(project, FILE_DATA);
        studio->spot.document = list.count ? list.items[0] : NULL;
        free(list.items);
    }
    for (size_t i = 0; tab->bank && i < project->count; i++) {
        const Document *document = project->documents[i];
        int index = document_is_audible(document) ? sound_index(tab, document) : -1;
        const MixSettings *mix = index >= 0 ? &document->song->mix : NULL;
        if (mix &&
            !span_equal((Span){(const char *)mix, sizeof *mix},
                        (Span){(const char *)&tab->bank->sounds[index].song->mix, sizeof *mix}))
            playback_set_sound(studio->playback, index, mix,
                               mix->group[0] ? bank_add_group(tab->bank, span_of(mix->group))
                                             : GROUP_NONE);
    }
}

static bool is_sounding(const MixerTab *tab, int index) {
    bool found = tab->status.song == index + 1;
    for (int i = 0; i < tab->status.handle_count; i++)
        found |= tab->status.handles[i] == tab->handles[index];
    return found;
}

static void fire(Studio *studio, int unused) {
    MixerTab *tab = mixer_tab_of(studio);
    const Document *document = studio->spot.document;
    (void)unused;
    if (!tab->bank || !document)
        return;
    int index = sound_index(tab, document);
    bool is_song = !document->song->is_sound,
         stops = is_sounding(tab, index) && (is_song || document->song->loop_to);
    MixerCommand command = {.sound = index,
                            .group = group_of(tab, document),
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

static void open_in_editor(Studio *studio, int unused) {
    (void)unused;
    if (studio->spot.document)
        composer_show(studio, studio->spot.document);
}

static bool accept_group(Studio *studio, const char *name, Report *report) {
    if (!song_name_check(span_of(name), "a group", where_file(""), report))
        return false;
    if (bank_add_group(mixer_tab_of(studio)->bank, span_of(name)) < 0)
        return report_error(report, where_file(""), "there are too many groups; the limit is %d",
                            GROUPS_MAX);
    song_name_set(studio_edit_song(studio, "group")->mix.group, span_of(name));
    return true;
}

static void set_group(void *context, int group) {
    Studio *studio = context;
    if (group == NEW_GROUP)
        dialog_prompt(
            studio, "New group",
            "One word, such as ambience. The cart can fade, pause or muffle a group as a whole.",
            "", accept_group);
    else
        song_name_set(studio_edit_song(studio, "group")->mix.group,
                      span_of(mixer_tab_of(studio)->bank->groups[group]));
}

static void offer_groups(Studio *studio, Box anchor) {
    const SoundBank *bank = mixer_tab_of(studio)->bank;
    picker_open(&studio->ui.picker, anchor, "Group", set_group, studio);
    for (int group = GROUP_MUSIC; group < bank->group_count; group++)
        picker_add(&studio->ui.picker, bank->groups[group], "", group);
    picker_add(&studio->ui.picker, "New group…", "", NEW_GROUP)->colour = COLOUR_ACCENT;
}

/* The name takes what the others leave. */
static Box next_column(Box *row, int column) {
    static const int WIDTHS[COLUMN_COUNT] = {36, 44, 50, 40, 40};
    int rest = 0;
    for (int i = column + 1; i < COLUMN_COUNT; i++)
        rest += WIDTHS[i] + 1;
    return ui_next_cell(row, column < 0 ? box_width(*row) - rest - 1 : WIDTHS[column]);
}

static void edit_number(Studio *studio, Document *document, Box box, Look look, Range range,
                        double *value) {
    if (!ui_number(&studio->ui, box, look, range, value))
        return;
    studio->spot.document = document;
    studio_edit_song(studio, "mixer setting");
}

static void lay_out_sound(Studio *studio, Box row, Document *document) {
    MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    MixSettings *mix = &document->song->mix;
    int index = sound_index(tab, document);
    const Sound *sound = &tab->bank->sounds[index];
    bool is_song = !document->song->is_sound, is_current = document == studio->spot.document;
    if (ui->event.kind == EVENT_PRESS && !ui->top_layer &&
        box_holds(row, ui->pointer.x, ui->pointer.y))
        studio->spot.document = document;
    if (is_current)
        paint_rounded(&ui->surface, box_inset(row, -1, -1), COLOUR_SELECTED);
    ui->skips_stops = true;
    Box name = next_column(&row, -1);
    action_button(
        studio, ui_next_cell(&name, 13), "desk.fire",
        (Look){.icon = ICON_PLAY, .is_on = is_sounding(tab, index), .colour = COLOUR_GREEN});
    ui->skips_stops = !is_current;
    ui_help(ui, name, "%s%s. Double-click to edit it.", document->name,
            sound->recording ? ", for which a recording stands in" : "");
    if (ui_take_press(ui, name, MOUSE_LEFT) && ui->event.clicks == 2)
        studio->clicked_action = "desk.edit";
    paint_icon(&ui->surface,
               sound->recording ? ICON_WAVE
               : is_song        ? ICON_SONG
                                : ICON_SOUND,
               (Point){name.left + 2, name.top + 2}, 1, is_song ? COLOUR_PINK : COLOUR_BLUE);
    cut_left(&name, 12);
    paint_label(&ui->surface, name, sound->name, ALIGN_LEFT, COLOUR_TEXT);
    Box meter = next_column(&row, 0);
    paint_rounded(&ui->surface, meter, COLOUR_WELL);
    ui_meter(ui, box_inset(meter, 2, 3), playback_sound_peak(studio->playback, index));
    bool has_own_gain = sound->recording && !isnan(mix->recording_gain_db);
    edit_number(studio, document, next_column(&row, 1),
                (Look){.help = "Its gain, in the game and in exports"},
                (Range){-60, 24, 0.5, false, " dB"},
                has_own_gain ? &mix->recording_gain_db : &mix->gain_db);
    Box group = next_column(&row, 2);
    if (ui_opener(ui, group,
                  (Look){.help = "Its group, which a cart can fade, pause or muffle as a whole"},
                  tab->bank->groups[group_of(tab, document)]))
        offer_groups(studio, group);
    if (!is_song) {
        edit_number(studio, document, next_column(&row, 3),
                    (Look){.help = "Each play is up to this many semitones higher or lower"},
                    (Range){0, 24, 0.1, true, " st"}, &mix->random_semitones);
        edit_number(studio, document, next_column(&row, 4),
                    (Look){.help = "Each play is up to this much quieter"},
                    (Range){0, 24, 0.5, false, " dB"}, &mix->random_gain_db);
    }
    ui->skips_stops = false;
}

static void lay_out_details(Studio *studio, Box box) {
    Ui *ui = &studio->ui;
    Document *document = studio->spot.document;
    MixSettings *mix = &document->song->mix;
    bool is_song = !document->song->is_sound;
    char *name = span_copy(file_stem(document->name));
    ui_heading(ui, &box, name);
    free(name);
    Box row = ui_next_row(&box);
    int width = (box_width(row) - 4) / 10;
    edit_number(studio, document, ui_next_cell(&row, width * 9 / 4),
                (Look){"Release", .help = "How long it takes to fade when it is stopped"},
                (Range){0, 60000, 10, true, " ms"}, &mix->release_ms);
    edit_number(
        studio, document, ui_next_cell(&row, width * 5 / 2),
        (Look){"Cooldown", "A play this soon after the last is ignored", .is_idle = is_song},
        (Range){0, 600000, 10, true, " ms"}, &mix->cooldown_ms);
    if (ui_whole(ui, ui_next_cell(&row, width * 3 / 2),
                 (Look){"Copies", "How many may sound at once", .is_idle = is_song}, 1, 16,
                 &mix->copies))
        studio_edit_song(studio, "mixer setting");
    if (ui_whole(
            ui, ui_next_cell(&row, width * 3 / 2),
            (Look){"Priority", "When voices run out, the lowest gives way", .is_idle = is_song}, 0,
            9, &mix->priority))
        studio_edit_song(studio, "mixer setting");
    if (ui_choice(ui, row,
                  (Look){"Pick", "How one of its variants is picked for each play",
                         .is_idle = song_variant_count(document->song) < 2},
                  (const char *[]){"in turn", "random", NULL}, &mix->variants))
        studio_edit_song(studio, "mixer setting");
}

static void lay_out_table(Studio *studio, Box table, SoundList list) {
    static const char *const HEADINGS[COLUMN_COUNT] = {"Level", "Gain", "Group", "± Pitch",
                                                       "- Level"};
    MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    Box head = cut_top(&table, WIDGET_PITCH + 2);
    int current = 0, rows = box_height(table) / (WIDGET_PITCH + 1);
    while (list.items[current] != studio->spot.document)
        current++;
    if (in_main_area(studio) && ui_take_list_keys(ui, &current, (int)list.count, rows))
        studio->spot.document = list.items[current];
    if (tab->listed != studio->spot.document)
        scroll_to_show(&tab->scroll, current, rows);
    tab->listed = studio->spot.document;
    Box body = table;
    head.right = body.right -= 5;
    head = (Box){head.left, head.top + 1, head.right, head.top + 1 + WIDGET_HEIGHT};
    Box name = next_column(&head, -1);
    ui->skips_stops = true;
    action_button(studio, ui_next_cell(&name, 13), "desk.stop", (Look){.icon = ICON_STOP});
    ui->skips_stops = false;
    for (int column = 0; column < COLUMN_COUNT; column++)
        paint_label(&ui->surface, box_inset(next_column(&head, column), 2, 0), HEADINGS[column],
                    ALIGN_LEFT, COLOUR_DIM);
    for (int i = tab->scroll; i < (int)list.count && i < tab->scroll + rows; i++) {
        lay_out_sound(studio, ui_next_row(&body), list.items[i]);
        cut_top(&body, 1);
    }
    /* After the rows, so that the wheel over a number changes that. */
    ui_scroll(ui, &table, &tab->scroll, (int)list.count, rows);
}

static void lay_out(Studio *studio, Box area) {
    const MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    paint_fill(&ui->surface, area, COLOUR_PANEL);
    if (!tab->bank) {
        paint_wrapped(&ui->surface, box_inset(area, 30, 30), buffer_text(&tab->fault), COLOUR_PINK);
        return;
    }
    if (composer_lay_out_nothing(studio, area, FILE_SOUND))
        return;
    area = box_inset(area, 3, 1);
    Box groups = cut_right(&area, GROUPS_WIDTH), details = cut_bottom(&area, DETAILS_HEIGHT);
    SoundList list = project_list_sounds(studio->project, FILE_DATA);
    ui_next_panel(ui);
    lay_out_table(studio, area, list);
    free(list.items);
    details.right -= 5;
    lay_out_details(studio, details);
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
    if (mixer_tab_of(studio)->bank)
        playback_take_status(studio->playback, &mixer_tab_of(studio)->status);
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
        {"desk.edit", "Edit this song or sound", "Enter", IN(MIXER), open_in_editor, 0,
         in_main_area},
        {0},
    },
};
