/* A cart's numbered sounds and patterns in the sound editors: their view, and their own panels. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/numbered/to_song.h"
#include "audio/song/file.h"
#include "cart/p8/p8.h"
#include "studio/edits/numbered.h"
#include "studio/project/project_disk.h"
#include "studio/project/project_sounds.h"
#include "studio/sound/composer.h"

enum { TABLE_SIDE = 8, TABLE_ROW_HEIGHT = 8 };

NumberedData *numbered_data(const Studio *studio) {
    return (NumberedData *)p8_sound_data(project_data(studio->project));
}

static void edit_data(Studio *studio, const char *label) {
    studio_edit(studio, studio->project->data, label);
}

bool numbered_are_offered(const Studio *studio) {
    bool has_any = studio->project->is_pico8;
    for (int i = 0; studio->project->is_cart && !has_any && i < NUMBERED_COUNT; i++)
        has_any = numbered_is_audible((NumberedTake){numbered_data(studio), false, i});
    return has_any;
}

Document *numbered_document(Studio *studio, bool is_song) {
    Document **view = &composer_of(studio)->numbered_views[is_song];
    if (!*view) {
        *view = document_new(DOCUMENT_VIEW, is_song ? "patterns.song" : "numbered.sfx", true);
        (*view)->exists = true;
        (*view)->touch = UNTOUCHED;
        (*view)->song = numbered_view(numbered_data(studio), is_song, 0);
    }
    return *view;
}

bool spot_is_numbered(const Studio *studio) {
    return studio->spot.document && studio->spot.document->kind == DOCUMENT_VIEW;
}

void numbered_settle(Studio *studio) {
    Spot *spot = &studio->spot;
    Document *view = spot->document, *data = studio->project->data;
    bool is_song = !view->song->is_sound;
    int *shown = &composer_of(studio)->numbered_places[is_song], number = *shown;
    if (view->touch) {
        const char *lack = numbered_store(numbered_data(studio), view->song, number);
        data->touch = TOUCHED_ANYWHERE;
        if (lack) {
            studio_warn(studio, "Numbered sounds cannot hold %s, so nothing was changed", lack);
            spot->song.slot = number;
        }
    }
    spot->song.slot = int_min(spot->song.slot, NUMBERED_COUNT - 1);
    if (data->touch || view->revision != data->revision || number != spot->song.slot) {
        song_free(view->song);
        view->song = numbered_view(numbered_data(studio), is_song, spot->song.slot);
        view->revision = data->revision;
        *shown = spot->song.slot;
        view->touch = UNTOUCHED;
    }
    spot->song.instrument =
        spot->song.instrument == WAVE_SINE ? WAVE_TRIANGLE : spot->song.instrument;
    if (!is_song)
        spot->song.channel = spot->song.anchor_channel = 0;
}

static bool is_used(const NumberedData *data, bool is_song, int number) {
    return is_song ? numbered_pattern_lead(data, number) != NUMBERED_NONE
                   : numbered_is_audible((NumberedTake){data, false, number});
}

static void lay_out_table(Studio *studio, Box *column, bool is_song) {
    Ui *ui = &studio->ui;
    const Playhead *playhead = spot_playhead(studio);
    int *place = &studio->spot.song.slot, old_place = *place,
        width = box_width(*column) / TABLE_SIDE;
    ui_heading(ui, column, is_song ? "Patterns" : "Sounds");
    Box table = cut_top(column, TABLE_SIDE * TABLE_ROW_HEIGHT);
    cut_top(column, 2);
    paint_rounded(&ui->surface, table, COLOUR_WELL);
    ui_help(ui, table, is_song ? "The 64 patterns, for music(n)" : "The 64 sounds, for sfx(n)");
    if (ui_outlined_stop(ui, table))
        *place = int_clamp(*place + ui_take_key(ui, "Right") - ui_take_key(ui, "Left"), 0,
                           NUMBERED_COUNT - 1);
    if (ui_take_press(ui, table, MOUSE_LEFT))
        *place = (ui->pointer.y - table.top) / TABLE_ROW_HEIGHT * TABLE_SIDE +
                 int_min((ui->pointer.x - table.left) / width, TABLE_SIDE - 1);
    composer_of(studio)->roams |= *place != old_place;
    for (int i = 0; i < NUMBERED_COUNT && !box_is_empty(ui->surface.clip); i++) {
        Box cell =
            box_at(table.left + i % TABLE_SIDE * width,
                   table.top + i / TABLE_SIDE * TABLE_ROW_HEIGHT, width - 1, TABLE_ROW_HEIGHT - 1);
        char number[] = {(char)('0' + i / 10), (char)('0' + i % 10), '\0'};
        bool is_playing = playhead && playhead->slot == i;
        if (i == *place || is_playing)
            paint_rounded(&ui->surface, cell, i == *place ? COLOUR_SELECTED : COLOUR_PLAYING);
        paint_tiny(&ui->surface, number, (Point){cell.left + 2, cell.top + 1},
                   is_used(numbered_data(studio), is_song, i) ? COLOUR_TEXT
                   : i == *place                              ? COLOUR_DIM
                                                              : COLOUR_EDGE);
    }
}

static void lay_out_byte(Studio *studio, Box box, Look look, int low, int high, uint8_t *byte) {
    int value = *byte;
    if (!ui_whole(&studio->ui, box, look, low, high, &value))
        return;
    edit_data(studio, "sound setting");
    *byte = (uint8_t)value;
}

static void lay_out_filters(Studio *studio, Box *column, NumberedSound *sound) {
    Ui *ui = &studio->ui;
    NumberedFilters filters = numbered_filters(sound);
    int detune = filters.detune, reverb = filters.reverb, dampen = filters.dampen;
    Box row = ui_next_row(column);
    bool has_changed = ui_toggle(ui, ui_next_share(&row, 2),
                                 (Look){"Noiz", .help = "Makes the noise white"}, &filters.noiz);
    has_changed |=
        ui_toggle(ui, row, (Look){"Buzz", .help = "Makes each waveform harsher"}, &filters.buzz);
    row = ui_next_row(column);
    has_changed |=
        ui_whole(ui, ui_next_share(&row, 3),
                 (Look){"Det", .help = "Detune: adds a second oscillator"}, 0, 2, &detune);
    has_changed |= ui_whole(ui, ui_next_share(&row, 2),
                            (Look){"Rev", .help = "Reverb: adds a short echo"}, 0, 2, &reverb);
    has_changed |=
        ui_whole(ui, row, (Look){"Dam", .help = "Dampen: a low-pass filter"}, 0, 2, &dampen);
    if (!has_changed)
        return;
    edit_data(studio, "filter");
    sound->filters = (uint8_t)((sound->filters & 1) | filters.noiz << 1 | filters.buzz << 2 |
                               (detune + 3 * reverb + 9 * dampen) << 3);
}

static void lay_out_flags(Studio *studio, Box *column, uint8_t pattern[NUMBERED_CHANNELS]) {
    static const Look LOOKS[] = {
        {"Loop start", .help = "A later loop back comes here"},
        {"Loop back", .help = "After this, go back to the last loop start"},
        {"Stop", .help = "The music ends after this"}};
    for (int i = 0; i < 3; i++) {
        bool is_set = pattern[i] & PATTERN_FLAG;
        if (!ui_toggle(&studio->ui, ui_next_row(column), LOOKS[i], &is_set))
            continue;
        edit_data(studio, "pattern flag");
        pattern[i] ^= PATTERN_FLAG;
    }
}

static void lay_out_timing(Studio *studio, Box *column, NumberedSound *sound) {
    lay_out_byte(studio, ui_next_row(column),
                 (Look){"Speed", .help = "How long a row lasts, in ticks of 1/120 s"}, 1, UINT8_MAX,
                 &sound->speed);
    Box row = ui_next_row(column);
    lay_out_byte(studio, ui_next_cell(&row, 56),
                 (Look){!sound->loop_end && sound->loop_start ? "Length" : "Loop",
                        .help = "Where the loop starts. With no end, this is the sound's length."},
                 0, 63, &sound->loop_start);
    lay_out_byte(studio, row, (Look){"to", .help = "Where the loop ends"}, 0, 63, &sound->loop_end);
}

void numbered_lay_out_panel(Studio *studio, Box *column) {
    bool is_song = !spot_song(studio)->is_sound;
    lay_out_table(studio, column, is_song);
    NumberedSound *sound = &numbered_data(studio)->sounds[studio->spot.song.slot];
    if (is_song) {
        lay_out_flags(studio, column, numbered_data(studio)->patterns[studio->spot.song.slot]);
    } else {
        if (!spot_is_drawn_wave(studio))
            lay_out_timing(studio, column, sound);
        lay_out_filters(studio, column, sound);
    }
    Box row = ui_next_row(column);
    bool may_be_drawn = !is_song && studio->spot.song.slot < NUMBERED_INSTRUMENTS;
    if (may_be_drawn)
        action_cell(studio, &row, "sfx.drawn", (Look){"Wave", .is_on = spot_is_drawn_wave(studio)});
    action_button(studio, row, "sound.make_named",
                  (Look){.label = is_song        ? "Make a named song"
                                  : may_be_drawn ? "Make named"
                                                 : "Make a named one"});
}

void numbered_lay_out_channel(Studio *studio, Box row, int channel) {
    NumberedData *data = numbered_data(studio);
    uint8_t *byte = &data->patterns[studio->spot.song.slot][channel];
    int sound = numbered_pattern_sound(data, studio->spot.song.slot, channel);
    char text[16] = "off";
    if (sound != NUMBERED_NONE)
        snprintf(text, sizeof text, "#%d", sound);
    if (ui_whole(
            &studio->ui, ui_next_cell(&row, box_width(row) * 2 / 5),
            (Look){
                .value = text,
                .help =
                    "The sound on this channel, or -1 for none. Typing a note takes a free one."},
            NUMBERED_NONE, NUMBERED_COUNT - 1, &sound)) {
        edit_data(studio, "channel's sound");
        *byte = (uint8_t)(sound == NUMBERED_NONE ? *byte | PATTERN_CHANNEL_OFF
                                                 : (*byte & PATTERN_FLAG) | sound);
    }
    if (sound != NUMBERED_NONE)
        lay_out_byte(studio, row,
                     (Look){"spd", .help = "That sound's speed, in ticks for each row"}, 1,
                     UINT8_MAX, &data->sounds[sound].speed);
}

static NumberedTake spot_take(const Studio *studio) {
    return (NumberedTake){numbered_data(studio), !spot_song(studio)->is_sound,
                          studio->spot.song.slot};
}

Song *numbered_as_named(const Studio *studio) {
    return numbered_to_song(spot_take(studio), NUMBERED_AS_WRITTEN);
}

static Buffer named_text(const Studio *studio) {
    Buffer text = {0};
    Song *song = numbered_as_named(studio);
    song_write(song, span_of(""), &text);
    song_free(song);
    return text;
}

static void warn_of_losses(Studio *studio, NumberedTake take) {
    Report report = {0};
    numbered_warn_of_losses(take, where_file(file_base_name(studio->project->path)), &report);
    if (report.warning_count)
        studio_warn(studio, "%.*s", (int)strcspn(report.warnings.data, "\n"), report.warnings.data);
    report_free(&report);
}

static bool accept_name(Studio *studio, const char *name, Report *report) {
    Buffer text = named_text(studio);
    NumberedTake take = spot_take(studio);
    bool ok = composer_add(studio, take.is_song ? FILE_SONG : FILE_SOUND, name, buffer_span(&text),
                           report);
    if (ok)
        warn_of_losses(studio, take);
    buffer_free(&text);
    return ok;
}

static void write_named(Studio *studio, const char *path) {
    if (!path)
        return;
    Report report = {0};
    Buffer text = named_text(studio);
    if (write_in_folder(path, buffer_span(&text), &report)) {
        studio_say(studio, "Wrote %s", path);
        warn_of_losses(studio, spot_take(studio));
    } else {
        dialog_report(studio, "Could not write it", &report);
    }
    buffer_free(&text);
}

void numbered_make_named(Studio *studio, int unused) {
    (void)unused;
    if (!spot_is_numbered(studio) || !numbered_is_audible(spot_take(studio))) {
        studio_warn(studio, "Open a numbered sound or pattern that has notes");
        return;
    }
    NumberedTake take = spot_take(studio);
    char *name = text_printf("%s-%02d", take.is_song ? "music" : "sfx", take.number);
    char *path = text_printf("%s%s", studio->project->folder, name);
    /* A .p8 has no place for one, so it becomes a file of its own. */
    if (project_is_p8(studio->project))
        browser_open(studio, "Write it as", path, take.is_song ? ".song" : ".sfx", write_named);
    else
        dialog_prompt(studio, "Make a named one",
                      "It gets the clean voices, and the numbered one stays as it is.", name,
                      accept_name);
    free(path);
    free(name);
}
