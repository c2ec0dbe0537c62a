/* Small groups of widgets that more than one of the sound editors has. */
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "audio/song/settings.h"
#include "studio/edits/song_parts.h"
#include "studio/sound/composer.h"

const uint8_t CHANNEL_COLOURS[SONG_CHANNELS] = {COLOUR_BLUE, COLOUR_PINK, COLOUR_GREEN,
                                                COLOUR_YELLOW};

int instrument_colour(int number) {
    static const uint8_t WAVES[INSTRUMENT_FIRST_OWN] = {12, 14, 6, 11, 15, 9, 10, 30, 13};
    static const uint8_t OWN[] = {26, 31, 12, 23, 14, 11, 25, 15, 22};
    return number < INSTRUMENT_FIRST_OWN
               ? WAVES[number]
               : OWN[(size_t)(number - INSTRUMENT_FIRST_OWN) % COUNT_OF(OWN)];
}

static void take_instrument(void *context, int number) {
    Studio *studio = context;
    if (number >= LIBRARY_FIRST)
        number = library_take(studio, number);
    composer_of(studio)->instrument_answer(studio, number);
}

void pick_instrument(Studio *studio, Box anchor, InstrumentAnswer *answer) {
    const Song *song = spot_song(studio);
    Picker *picker = &studio->ui.picker;
    composer_of(studio)->instrument_answer = answer;
    picker_open(picker, anchor, "Instrument", take_instrument, studio);
    int count = song_playable_count(song);
    for (int i = 0; i < count; i++) {
        int number = spot_is_numbered(studio) ? i : (i + INSTRUMENT_FIRST_OWN) % count;
        if (spot_is_numbered(studio) && number == WAVE_SINE)
            continue;
        picker_add(picker, song_instrument(song, number)->name,
                   number < INSTRUMENT_FIRST_OWN ? "waveform" : "", number)
            ->colour = instrument_colour(number);
        if (number == studio->spot.song.instrument)
            picker_highlight_last(picker);
    }
    if (!spot_is_numbered(studio))
        library_offer(studio);
}

void use_instrument(Studio *studio, int number) {
    composer_of(studio)->has_chosen = true;
    studio->spot.song.instrument = number;
    Cell cell = {.note = (uint8_t)composer_first_note(composer_of(studio))};
    cell_set_instrument(&cell, number);
    playback_press(studio->playback, KEY_AUDITION, spot_song(studio), cell, 0.2);
}

void lay_out_instrument_choice(Studio *studio, Box box) {
    int number = studio->spot.song.instrument, notches = ui_take_wheel(&studio->ui, box);
    Look look = {.icon = ICON_WAVE,
                 .colour = instrument_colour(number),
                 .help = "The instrument that new notes get. The list has presets too."};
    if (ui_opener(&studio->ui, box, look, song_instrument(spot_song(studio), number)->name))
        pick_instrument(studio, box, use_instrument);
    if (notches)
        studio->clicked_action =
            notches > 0 ? "entry.previous_instrument" : "entry.next_instrument";
}

void lay_out_octave(Studio *studio, Box box) {
    Composer *composer = composer_of(studio);
    int octave = composer_octave(composer);
    ui_whole(
        &studio->ui, box,
        (Look){"Octave", .help = "The octave of the piano keys from Z to M; Q to P play the next"},
        0, 8, &octave);
    composer->octave_shift = octave - 4;
}

void lay_out_key(Studio *studio, Box row) {
    static const char *const ROOTS[] = {"C", "C#", "D", "D#", "E", "F", "F#",
                                        "G", "G#", "A", "A#", "B", NULL};
    enum { SCALES_MAX = 32 };
    Song *song = spot_song(studio);
    MusicalKey key = song->key.scale ? song->key : project_key(studio->project);
    const char *scales[SCALES_MAX] = {project_key(studio->project).scale ? "the cart's key"
                                                                         : "no key"};
    for (int scale = 1; scale < SCALES_MAX - 1 && key_scale_name(scale); scale++)
        scales[scale] = key_scale_name(scale);
    Look look = {.help = "The key. Notes outside it are tinted."};
    MusicalKey chosen = {song->key.scale, key.root};
    if (ui_choice(&studio->ui, ui_next_cell(&row, 24), look, ROOTS, &chosen.root))
        chosen.scale = key.scale ? key.scale : 1;
    ui_choice(&studio->ui, row, look, scales, &chosen.scale);
    if (chosen.scale == song->key.scale && chosen.root == key.root)
        return;
    studio_edit_song(studio, "key")->key = chosen.scale ? chosen : (MusicalKey){0};
    /* Without its line the file inherits again; with it, it would say `none`. */
    if (!chosen.scale)
        song->setting_lines[setting_find(SONG_SETTINGS, span_of("key")) - SONG_SETTINGS] = 0;
}

void lay_out_entry_tools(Studio *studio, Box row) {
    Composer *composer = composer_of(studio);
    int step = composer_step(composer);
    lay_out_octave(studio, ui_next_cell(&row, 48));
    ui_whole(&studio->ui, ui_next_cell(&row, 40),
             (Look){"Step", .help = "Rows that the cursor moves after each note; 0 stays put"}, 0,
             EDIT_STEP_MAX, &step);
    composer->step_shift = step - 1;
    cut_left(&row, 3);
    Box menu = cut_right(&row, 34);
    lay_out_instrument_choice(studio, ui_next_cell(&row, int_min(box_width(row) - 3, 100)));
    if (ui_opener(
            &studio->ui, menu,
            (Look){.help =
                       "Cut, paste, transpose and more. A right click in the rows has the same."},
            "Edit"))
        cells_menu(studio, menu);
}

/* While the number is dragged, rows that it has cut off come back if it returns. */
void lay_out_length(Studio *studio, Box box) {
    Ui *ui = &studio->ui;
    Pattern *pattern = spot_pattern(studio);
    Composer *composer = composer_of(studio);
    Range range = {1, SONG_ROWS_MAX, 1, false, NULL};
    double rows = (double)pattern->row_count;
    if (!ui_number(ui, box,
                   (Look){"Rows", .help = "How long it is. Rows past the new end are cut off."},
                   range, &rows))
        return;
    if (composer->resize_gesture != ui->gesture) {
        free(composer->uncut.rows);
        composer->uncut = *pattern;
        composer->uncut.rows = array_copy(pattern->rows, pattern->row_count, sizeof(Row));
        composer->resize_gesture = ui->gesture;
    }
    /* The next nudge must find the same pattern, so the cursor stops following the song. */
    composer->roams = true;
    studio_edit_song(studio, "length");
    size_t count = (size_t)rows,
           kept = count < composer->uncut.row_count ? count : composer->uncut.row_count;
    pattern_resize(pattern, count);
    memcpy(pattern->rows, composer->uncut.rows, kept * sizeof(Row));
}
