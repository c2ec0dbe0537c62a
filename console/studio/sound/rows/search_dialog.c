/* Find and replace, in a song or sound. */
#include <string.h>

#include "studio/edits/song_search.h"
#include "studio/sound/composer.h"

enum { WIDTH = 330, LABEL_WIDTH = 62, FIELD_HEIGHT = 13 };
enum { IN_SONG, IN_CHANNEL, IN_PATTERN, IN_SELECTION };

static CellSearch *search_of(Studio *studio) {
    return &composer_of(studio)->search;
}

static CellBlock scope_of(Studio *studio) {
    int scope = search_of(studio)->scope, channel = studio->spot.song.channel;
    if (scope == IN_SELECTION && studio->spot.song.has_selection)
        return spot_block(studio);
    if (scope == IN_CHANNEL)
        return (CellBlock){NULL, 0, SONG_ROWS_MAX, channel, channel};
    return block_of_pattern(scope == IN_SONG ? NULL : spot_pattern(studio));
}

static bool find_next(Studio *studio, Report *report) {
    SongCursor *cursor = &studio->spot.song;
    Terms terms;
    if (!terms_parse(span_of(search_of(studio)->fields[0].text), spot_song(studio), &terms, report))
        return false;
    if (!song_find_next(spot_song(studio), &terms, scope_of(studio), &cursor->slot, &cursor->row,
                        &cursor->channel))
        return report_error(report, where_file(""), "nothing there matches");
    cursor->has_selection = false;
    composer_of(studio)->roams = true;
    studio_say(studio, "%s finds the next", action_key(studio, "cell.find_next"));
    return true;
}

static bool replace_all(Studio *studio, Report *report) {
    const CellSearch *search = search_of(studio);
    Terms terms, with;
    int full_count = 0;
    if (!terms_parse(span_of(search->fields[0].text), spot_song(studio), &terms, report) ||
        !terms_parse(span_of(search->fields[1].text), spot_song(studio), &with, report))
        return false;
    int count = song_replace(studio_edit_song(studio, "replace"), &terms, &with, scope_of(studio),
                             &full_count);
    if (full_count)
        studio_warn(studio, "Cells replaced: %d. Left alone for want of room for the effect: %d.",
                    count - full_count, full_count);
    else if (count)
        studio_say(studio, "Cells replaced: %d", count);
    return count || report_error(report, where_file(""), "nothing there matches");
}

static void lay_out_field(Studio *studio, Box row, int index) {
    static const char *const LABELS[] = {"Find", "Replace with"},
                             *const HINTS[] = {"F# saw, or vibrato, or C-4 12",
                                               "F, or pulse 9, or none"};
    Ui *ui = &studio->ui;
    CellSearch *search = search_of(studio);
    paint_label(&ui->surface, cut_left(&row, LABEL_WIDTH), LABELS[index], ALIGN_LEFT, COLOUR_DIM);
    if (ui_take_press(ui, row, MOUSE_LEFT)) {
        search->typed = index;
        text_field_click(&search->fields[index], row, ui->pointer.x, ui->event.clicks);
    }
    if (ui_stop(ui, row)) {
        search->typed = index;
        search->fields[index].is_selected = true;
        ui->focus = 0;
    }
    bool has_keys = !ui->focus && search->typed == index;
    if (has_keys)
        ui_take_typing(ui, &search->fields[index]);
    if (has_keys && (event_is_chord(&ui->event, "Tab") || event_is_chord(&ui->event, "Shift+Tab")))
        ui->focus = ui_id(ui, row);
    text_field_paint_among(&search->fields[index], &ui->surface, row, HINTS[index], has_keys);
}

static void lay_out(Studio *studio) {
    static const char *const SCOPES[] = {"the whole file", "this channel", "this pattern",
                                         "the selection", NULL};
    Ui *ui = &studio->ui;
    Dialog *dialog = &studio->dialog;
    CellSearch *search = search_of(studio);
    if (!spot_song(studio)) {
        dialog_close(studio);
        return;
    }
    Box inside = dialog_sheet(studio, WIDTH,
                              3 * (FIELD_HEIGHT + 3) + 2 * LINE_HEIGHT + 6 + LETTERS_HEIGHT + 20);
    for (int i = 0; i < 2; i++) {
        lay_out_field(studio, cut_top(&inside, FIELD_HEIGHT), i);
        cut_top(&inside, 3);
    }
    Box row = cut_top(&inside, WIDGET_HEIGHT);
    paint_label(&ui->surface, cut_left(&row, LABEL_WIDTH), "In", ALIGN_LEFT, COLOUR_DIM);
    ui_choice(ui, cut_left(&row, 110), (Look){.help = "Where to look"}, SCOPES, &search->scope);
    cut_top(&inside, 5);
    paint_wrapped(&ui->surface, cut_top(&inside, 2 * LINE_HEIGHT + 6),
                  dialog->error ? dialog->error
                                : "Any of a note, an instrument, a volume and effects. A note "
                                  "without an octave stands for all of them.",
                  dialog->error ? COLOUR_PINK : COLOUR_DIM);
    ui_letters(ui, cut_top(&inside, LETTERS_HEIGHT), &search->fields[search->typed]);
    int choice = dialog_buttons_led_by(
        studio, &inside, (const char *[]){"Find next", "Replace all", "Close"}, 3, search->typed);
    Report report = {0};
    if (choice == 2 || (choice >= 0 && (choice ? replace_all : find_next)(studio, &report)))
        dialog_close(studio);
    else if (choice >= 0)
        dialog_show_error(studio, &report);
    report_free(&report);
}

void cells_search(Studio *studio, int goes_on) {
    CellSearch *search = search_of(studio);
    Report report = {0};
    if (!spot_song(studio))
        return;
    if (goes_on && search->fields[0].text[0]) {
        if (!find_next(studio, &report))
            studio_say(studio, "Nothing matches '%s'", search->fields[0].text);
        report_free(&report);
        return;
    }
    dialog_open(studio, "Find and replace", lay_out);
    search->typed = 0;
    search->fields[0].is_selected = true;
    search->scope = studio->spot.song.has_selection ? IN_SELECTION
                    : search->scope == IN_SELECTION ? IN_SONG
                                                    : search->scope;
}
