/* The desk's left side: a row for each song, sound and recording, and the chosen one's settings. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/song/settings.h"
#include "decode/origin.h"
#include "gfx/tiny_font.h"
#include "studio/mixer/mixer_tab.h"
#include "studio/sound/composer.h"

enum {
    DETAILS_HEIGHT = 2 * WIDGET_PITCH + 4,
    NEW_GROUP = -2,
    ROOMY_WIDTH = 440,
    NAME_WIDTH_MOST = 170
};
typedef enum Column { NAME, METER, PEAK, LUFS, GAIN, GROUP, PITCH, DIP, COLUMN_COUNT } Column;

typedef struct Columns {
    Box of[COLUMN_COUNT];
} Columns;

/* The name and the meter share what the others leave. */
static Columns columns_of(Box row) {
    static const int WIDTHS[COLUMN_COUNT] = {[PEAK] = 27, 27, 42, 44, 35, 35};
    Columns columns;
    int extra = box_width(row) >= ROOMY_WIDTH ? 8 : 0;
    for (Column column = DIP; column > METER; column--) {
        columns.of[column] = cut_right(&row, WIDTHS[column] + extra);
        row.right -= column == GAIN ? 1 + extra / 2 : 1;
    }
    columns.of[METER] = cut_right(
        &row, extra ? int_max(box_width(row) * 2 / 5, box_width(row) - NAME_WIDTH_MOST) : 26);
    row.right--;
    columns.of[NAME] = row;
    return columns;
}

SoundList mixer_tab_rows(const Project *project) {
    SoundList sources = project_list_sounds(project, FILE_DATA),
              recordings = project_list_sounds(project, FILE_RECORDING), rows = {0};
    for (size_t i = 0; i <= sources.count; i++) {
        if (i < sources.count)
            *ARRAY_PUSH(rows.items, rows.count) = sources.items[i];
        for (Document **other = recordings.items; other < recordings.items + recordings.count;
             other++) {
            if (*other && (i == sources.count || span_equal(origin_source_name((*other)->name),
                                                            file_stem(sources.items[i]->name)))) {
                *ARRAY_PUSH(rows.items, rows.count) = *other;
                *other = NULL;
            }
        }
    }
    free(sources.items);
    free(recordings.items);
    return rows;
}

static MixSettings *edit_mix(Studio *studio, const char *label) {
    Document *source = mixer_tab_source(studio, studio->spot.document);
    studio_edit(studio, source, label);
    return &source->song->mix;
}

static bool accept_group(Studio *studio, const char *name, Report *report) {
    if (!song_name_check(span_of(name), "a group", where_file(""), report))
        return false;
    if (bank_add_group(mixer_tab_of(studio)->bank, span_of(name)) < 0)
        return report_error(report, where_file(""), "there are too many groups; the limit is %d",
                            GROUPS_MAX);
    song_name_set(edit_mix(studio, "group")->group, span_of(name));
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
        song_name_set(edit_mix(studio, "group")->group,
                      span_of(mixer_tab_of(studio)->bank->groups[group]));
}

static void offer_groups(Studio *studio, Box anchor) {
    const SoundBank *bank = mixer_tab_of(studio)->bank;
    picker_open(&studio->ui.picker, anchor, "Group", set_group, studio);
    for (int group = GROUP_MUSIC; group < bank->group_count; group++)
        picker_add(&studio->ui.picker, bank->groups[group], "", group);
    picker_add(&studio->ui.picker, "New group…", "", NEW_GROUP)->colour = COLOUR_ACCENT;
}

/* `row` is the document of the row that the number is in. Returns whether it has changed. */
static bool edit_number(Studio *studio, Document *row, Box box, Look look, Range range,
                        double *value) {
    if (!ui_number(&studio->ui, box, look, range, value))
        return false;
    studio->spot.document = row;
    edit_mix(studio, "mixer setting");
    return true;
}

static void lay_out_name(Studio *studio, Box box, Document *document, const Document *source) {
    const MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    int index = mixer_tab_sound(tab, document);
    bool is_recording = !document->song, is_master = is_recording && source;
    bool is_heard = index >= 0 && (is_recording || !tab->bank->sounds[index].recording);
    action_button(studio, ui_next_cell(&box, 13), "desk.fire",
                  (Look){.icon = ICON_PLAY,
                         .is_on = is_heard && mixer_tab_is_sounding(tab, index),
                         .is_idle = index < 0,
                         .colour = COLOUR_GREEN});
    ui_help(ui, box, "%s%s", document->name,
            index < 0
                ? " is not played: it is an export of its source, or another recording has its name"
            : is_master    ? " is a master, which plays in its source's place"
            : is_recording ? " is a recording"
            : is_heard     ? ". Double-click to edit it."
                           : ", for which a recording stands in. Double-click to edit it.");
    if (ui_take_press(ui, box, MOUSE_LEFT) && ui->event.clicks == 2)
        studio->clicked_action = "desk.edit";
    cut_left(&box, is_master ? 7 : 2);
    paint_icon(&ui->surface, icon_of_file(document->name),
               (Point){cut_left(&box, 10).left, box.top + 2}, 1,
               is_recording               ? COLOUR_YELLOW
               : document->song->is_sound ? COLOUR_BLUE
                                          : COLOUR_PINK);
    paint_label(&ui->surface, box,
                is_recording ? file_base_name(document->name) : tab->bank->sounds[index].name,
                ALIGN_LEFT, is_heard ? COLOUR_TEXT : COLOUR_FAINT);
}

static void paint_figure(Ui *ui, Box box, const double *db, bool is_over) {
    char text[16] = "…";
    if (db)
        snprintf(text, sizeof text, isfinite(*db) ? "%.1f" : "-", *db);
    paint_label(&ui->surface, box_inset(box, 1, 0), text, ALIGN_RIGHT,
                is_over ? COLOUR_RED : COLOUR_DIM);
}

static void lay_out_figures(Studio *studio, const Columns *columns, const Document *document,
                            double gain_db) {
    const MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    int index = mixer_tab_sound(tab, document);
    Figures figures = {0};
    bool is_known = survey_figures(tab->survey, index, !document->song, &figures);
    figures = (Figures){figures.peak_db + gain_db, figures.lufs + gain_db};
    paint_figure(ui, columns->of[PEAK], is_known ? &figures.peak_db : NULL,
                 is_known && figures.peak_db > 0);
    paint_figure(ui, columns->of[LUFS], is_known ? &figures.lufs : NULL, false);
    ui_help(ui, columns->of[PEAK],
            is_known ? "It peaks at %.1f dB, with its gain and before its group"
                     : "Its peak is being measured",
            figures.peak_db);
    ui_help(ui, columns->of[LUFS],
            is_known ? "It is %.1f LUFS as a whole, with its gain and before its group"
                     : "Its loudness is being measured",
            figures.lufs);
    if (document->song && tab->bank->sounds[index].recording)
        return;
    paint_rounded(&ui->surface, columns->of[METER], COLOUR_WELL);
    ui_meter(ui, box_inset(columns->of[METER], 2, 3), playback_sound_peak(studio->playback, index),
             tab->held_peaks[index]);
}

static void lay_out_mix(Studio *studio, const Columns *columns, Document *document,
                        Document *source) {
    const MixerTab *tab = mixer_tab_of(studio);
    MixSettings *mix = &source->song->mix;
    bool is_master = document != source;
    double gain_db =
        is_master && !isnan(mix->recording_gain_db) ? mix->recording_gain_db : mix->gain_db;
    lay_out_figures(studio, columns, document, gain_db);
    if (edit_number(studio, document, columns->of[GAIN],
                    (Look){.help = is_master ? "The recording's gain, which its source's file keeps"
                                             : "Its gain, in the game and in exports"},
                    (Range){-60, 24, 0.5, false, " dB"}, &gain_db))
        *(is_master ? &mix->recording_gain_db : &mix->gain_db) = gain_db;
    if (is_master)
        return;
    if (ui_opener(&studio->ui, columns->of[GROUP],
                  (Look){.help = "Its group, which a cart can fade, pause or muffle as a whole"},
                  tab->bank->groups[mixer_tab_group(tab, document)]))
        offer_groups(studio, columns->of[GROUP]);
    if (!document->song->is_sound)
        return;
    edit_number(studio, document, columns->of[PITCH],
                (Look){.help = "Each play is up to this many semitones higher or lower"},
                (Range){0, 24, 0.1, true, " st"}, &mix->random_semitones);
    edit_number(studio, document, columns->of[DIP],
                (Look){.help = "Each play is up to this much quieter"},
                (Range){0, 24, 0.5, false, " dB"}, &mix->random_gain_db);
}

static void lay_out_row(Studio *studio, Box row, Document *document) {
    Ui *ui = &studio->ui;
    Columns columns = columns_of(row);
    Document *source = mixer_tab_source(studio, document);
    if (ui->event.kind == EVENT_PRESS && !ui->top_layer &&
        box_holds(row, ui->pointer.x, ui->pointer.y))
        studio->spot.document = document;
    if (document == studio->spot.document)
        paint_rounded(&ui->surface, box_inset(row, -1, -1), COLOUR_SELECTED);
    ui->skips_stops = true;
    lay_out_name(studio, columns.of[NAME], document, source);
    ui->skips_stops = document != studio->spot.document;
    if (mixer_tab_sound(mixer_tab_of(studio), document) < 0)
        paint_label(&ui->surface, (Box){columns.of[PEAK].left, row.top, row.right, row.bottom},
                    "not played", ALIGN_LEFT, COLOUR_FAINT);
    else if (source)
        lay_out_mix(studio, &columns, document, source);
    else
        lay_out_figures(studio, &columns, document, 0);
    ui->skips_stops = false;
}

static void lay_out_details(Studio *studio, Box box, Document *document) {
    Ui *ui = &studio->ui;
    MixSettings *mix = &document->song->mix;
    bool is_song = !document->song->is_sound;
    char *name = span_copy(file_stem(document->name));
    ui_heading(ui, &box, name);
    free(name);
    Box row = ui_next_row(&box);
    int width = (box_width(row) - 4) / 10;
    edit_number(studio, studio->spot.document, ui_next_cell(&row, width * 9 / 4),
                (Look){"Release", .help = "How long it takes to fade when it is stopped"},
                (Range){0, 60000, 10, true, " ms"}, &mix->release_ms);
    edit_number(
        studio, studio->spot.document, ui_next_cell(&row, width * 5 / 2),
        (Look){"Cooldown", "A play this soon after the last is ignored", .is_idle = is_song},
        (Range){0, 600000, 10, true, " ms"}, &mix->cooldown_ms);
    if (ui_whole(ui, ui_next_cell(&row, width * 3 / 2),
                 (Look){"Copies", "How many may sound at once", .is_idle = is_song}, 1, 16,
                 &mix->copies))
        edit_mix(studio, "mixer setting");
    if (ui_whole(
            ui, ui_next_cell(&row, width * 3 / 2),
            (Look){"Priority", "When voices run out, the lowest gives way", .is_idle = is_song}, 0,
            9, &mix->priority))
        edit_mix(studio, "mixer setting");
    if (ui_choice(ui, row,
                  (Look){"Pick", "How one of its variants is picked for each play",
                         .is_idle = song_variant_count(document->song) < 2},
                  (const char *[]){"in turn", "random", NULL}, &mix->variants))
        edit_mix(studio, "mixer setting");
}

static void lay_out_lone_recording(Studio *studio, Box box) {
    ui_heading(&studio->ui, &box, file_base_name(studio->spot.document->name));
    Box row = ui_next_row(&box);
    action_cell(studio, &row, "desk.settings", (Look){.label = "Give it a gain and a group"});
}

/* A wide meter has its scale above it. */
static void paint_headings(Studio *studio, Box head) {
    static const char *const HEADINGS[COLUMN_COUNT] = {"",     "Meter", "Peak",    "LUFS",
                                                       "Gain", "Group", "± Pitch", "Dip"};
    const Surface *surface = &studio->ui.surface;
    Columns columns = columns_of(head);
    Box meter = box_inset(columns.of[METER], 2, 0);
    bool has_scale = box_width(meter) >= 56;
    studio->ui.skips_stops = true;
    action_button(studio, ui_next_cell(&head, 13), "desk.stop", (Look){.icon = ICON_STOP});
    action_cell(studio, &head, "sound.add", (Look){"Add…", .icon = ICON_PLUS});
    studio->ui.skips_stops = false;
    for (Column column = METER + has_scale; column < COLUMN_COUNT; column++)
        paint_label(surface, box_inset(columns.of[column], column == METER ? 0 : 1, 0),
                    HEADINGS[column], column == PEAK || column == LUFS ? ALIGN_RIGHT : ALIGN_LEFT,
                    COLOUR_DIM);
    for (int db = 0; has_scale && db > -METER_RANGE_DB; db -= 12) {
        char text[16];
        int x = meter.right - 1 + db * box_width(meter) / METER_RANGE_DB,
            size = snprintf(text, sizeof text, "%d", db);
        paint_tiny(surface, text, (Point){x + 2 - size * FONT_ADVANCE, head.top + 2}, COLOUR_DIM);
        paint_upright(surface, x, head.bottom - 2, head.bottom, COLOUR_FAINT);
    }
}

void mixer_tab_lay_out_table(Studio *studio, Box table) {
    MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    SoundList list = mixer_tab_rows(studio->project);
    Box details = cut_bottom(&table, DETAILS_HEIGHT), head = cut_top(&table, WIDGET_PITCH + 2);
    int current = 0, rows = box_height(table) / (WIDGET_PITCH + 1);
    assert(list.items);
    while (current < (int)list.count && list.items[current] != studio->spot.document)
        current++;
    ui_next_panel(ui);
    if (in_main_area(studio) && ui_take_list_keys(ui, &current, (int)list.count, rows))
        studio->spot.document = list.items[current];
    if (tab->listed != studio->spot.document)
        scroll_to_show(&tab->scroll, current, rows);
    tab->listed = studio->spot.document;
    Box body = table;
    details.right = body.right -= 5;
    paint_headings(studio,
                   (Box){head.left, head.top + 1, body.right, head.top + 1 + WIDGET_HEIGHT});
    for (int i = tab->scroll; i < (int)list.count && i < tab->scroll + rows; i++) {
        lay_out_row(studio, ui_next_row(&body), list.items[i]);
        cut_top(&body, 1);
    }
    /* After the rows, so that the wheel over a number changes that. */
    ui_scroll(ui, &table, &tab->scroll, (int)list.count, rows);
    free(list.items);
    Document *source = mixer_tab_source(studio, studio->spot.document);
    if (source)
        lay_out_details(studio, details, source);
    else
        lay_out_lone_recording(studio, details);
}
