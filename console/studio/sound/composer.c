#include "studio/sound/composer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "project/song_cell.h"
#include "project/song_file.h"
#include "project/song_key.h"
#include "project/song_settings.h"
#include "studio/model/bars.h"
#include "studio/model/numbered.h"
#include "studio/model/presets.h"
#include "studio/model/project_sounds.h"
#include "studio/model/song_parts.h"

enum { SOUND_ROWS_LEAST = 32, SOUND_ROWS_SPARE = 8, PRESET_FIRST = 1000 };

const uint8_t CHANNEL_COLOURS[SONG_CHANNELS] = {COLOUR_BLUE, COLOUR_PINK, COLOUR_GREEN,
                                                COLOUR_YELLOW};

Song *spot_song(const Studio *studio) {
    const Document *document = studio->spot.document;
    return document && document->exists ? document->song : NULL;
}

Pattern *spot_pattern(const Studio *studio) {
    Song *song = spot_song(studio);
    return &song->patterns[song_slot_pattern(song, studio->spot.place)];
}

int spot_row_count(const Studio *studio) {
    if (spot_is_numbered(studio))
        return CLASSIC_ROWS;
    int count = (int)spot_pattern(studio)->row_count;
    return spot_song(studio)->is_sound ? int_max(SOUND_ROWS_LEAST, count + SOUND_ROWS_SPARE)
                                       : count;
}

Block spot_block(const Studio *studio) {
    const Spot *spot = &studio->spot;
    int row = spot->has_selection ? spot->anchor_row : spot->row;
    int channel = spot->has_selection ? spot->anchor_channel : spot->channel;
    return (Block){spot_pattern(studio), int_min(row, spot->row), int_max(row, spot->row),
                   int_min(channel, spot->channel), int_max(channel, spot->channel)};
}

Key spot_key(const Studio *studio) {
    const Song *song = spot_song(studio);
    return song->dissonant ? (Key){0} : song->key.scale ? song->key : studio->project->key;
}

Lane spot_lane(const Studio *studio) {
    return spot_song(studio)->is_sound ? LANE_SOUND : LANE_SONG;
}

const Playhead *spot_playhead(const Studio *studio) {
    const Playhead *playhead = deck_playhead(studio->deck, spot_lane(studio));
    return playhead->document == studio->spot.document ? playhead : NULL;
}

void spot_play(Studio *studio, int slot, int row, bool loops_slot) {
    const Document *data = spot_is_numbered(studio) ? studio->project->data : NULL;
    if (data)
        deck_play_numbered(studio->deck, studio->spot.document, data, slot, row, loops_slot);
    else
        deck_play(studio->deck, spot_lane(studio), studio->spot.document, slot, row, loops_slot);
}

const char *spot_effect_name(const Studio *studio, Effect effect) {
    if (!effect)
        return "none";
    return spot_is_numbered(studio) && (int)effect == EFFECT_SLOW_ARPEGGIO ? "slow arpeggio"
                                                                           : effect_name(effect);
}

int spot_shown_volume(const Studio *studio, int volume) {
    return spot_is_numbered(studio) ? volume_to_numbered(volume) : volume;
}

bool spot_follows(Studio *studio) {
    const Composer *composer = composer_of(studio);
    return studio->spot.editor == EDITOR_MUSIC && spot_song(studio) && spot_playhead(studio) &&
           !composer->stays_put && !composer->roams;
}

void spot_adopt_instrument(Studio *studio) {
    Spot *spot = &studio->spot;
    Carried carried = song_carried(spot_song(studio), spot_pattern(studio), spot->place, spot->row,
                                   spot->channel);
    if (!composer_of(studio)->has_chosen && carried.note != NOTE_OFF)
        spot->instrument = carried.instrument;
}

Cell *spot_edit_cell(Studio *studio, const char *label) {
    Song *song = studio_edit_song(studio, label);
    Pattern *pattern = spot_pattern(studio);
    size_t row = (size_t)studio->spot.row;
    bars_extend(song, pattern, row);
    pattern_resize(pattern, row < pattern->row_count ? pattern->row_count : row + 1);
    return &pattern->rows[row].cells[studio->spot.channel];
}

void spot_move_rows(Studio *studio, int count) {
    Spot *spot = &studio->spot;
    const Song *song = spot_song(studio);
    int places = (int)song_place_count(song);
    bool stays = song->is_sound || spot->has_selection, is_in_order = spot->place < places;
    spot->row += count;
    while (!stays && spot->row >= spot_row_count(studio)) {
        spot->row -= spot_row_count(studio);
        spot->place += is_in_order && spot->place + 1 < places;
    }
    while (!stays && spot->row < 0 && is_in_order && spot->place > 0) {
        spot->place--;
        spot->row += spot_row_count(studio);
    }
    spot->row = int_clamp(spot->row, 0, spot_row_count(studio) - 1);
}

bool spot_is_in_graph(Studio *studio) {
    return studio->spot.editor == EDITOR_SFX && !composer_of(studio)->shows_rows;
}

void composer_open(Studio *studio, Document *document) {
    studio->spot = (Spot){.editor = studio->spot.editor, .document = document};
    const Song *song = spot_song(studio);
    if (!song)
        return;
    composer_of(studio)->muted[spot_lane(studio)] = 0;
    Block first = {spot_pattern(studio), 0, SONG_ROWS_MAX, 0, 0};
    Cell *cell = block_next(first, NULL);
    while (cell && !cell->has_instrument)
        cell = block_next(first, cell);
    studio->spot.instrument = cell ? cell->instrument
                              : song->instrument_count && !spot_is_numbered(studio)
                                  ? INSTRUMENT_FIRST_OWN
                                  : WAVE_SINE;
}

void composer_settle(Studio *studio, FileKind kind) {
    Spot *spot = &studio->spot;
    if (!spot->document || !spot->document->exists) {
        SoundList list = project_list_sounds(studio->project, kind);
        bool has_numbered = kind != FILE_DATA && numbered_are_offered(studio);
        composer_open(studio, list.count     ? list.items[0]
                              : has_numbered ? numbered_document(studio, kind == FILE_SONG)
                                             : NULL);
        free(list.items);
    }
    if (spot_is_numbered(studio))
        numbered_settle(studio);
    const Song *song = spot_song(studio);
    if (!song)
        return;
    if (spot->place >= (int)song_place_count(song))
        spot->place = int_min(spot->place, song_slot_count(song) - 1);
    int last_row = spot_row_count(studio) - 1;
    spot->row = int_min(spot->row, last_row);
    spot->anchor_row = int_min(spot->anchor_row, last_row);
    spot->instrument =
        int_min(spot->instrument, INSTRUMENT_FIRST_OWN + (int)song->instrument_count - 1);
    const Composer *composer = composer_of(studio);
    deck_set_mix(studio->deck, spot_lane(studio), composer->muted[spot_lane(studio)],
                 composer->has_metronome && !song->is_sound);
}

bool composer_lay_out_nothing(Studio *studio, Box area, FileKind kind) {
    const Document *document = studio->spot.document;
    Ui *ui = &studio->ui;
    if (spot_song(studio))
        return false;
    paint_fill(&ui->surface, area, COLOUR_PANEL);
    Box column = box_inset(area, box_width(area) / 2 - 170, box_height(area) / 5);
    bool is_song = kind == FILE_SONG;
    if (document) {
        Report report = {0};
        lay_out_sound_choice(studio, ui_next_row(&column), kind);
        cut_top(&column, 6);
        song_free(song_parse(buffer_span(&document->bytes), where_file(document->name),
                             document_is(document, FILE_SOUND), &report));
        paint_label(&ui->surface, ui_next_row(&column),
                    "This does not read. Mend it in a text editor, and it will appear here.",
                    ALIGN_LEFT, COLOUR_TEXT);
        paint_wrapped(&ui->surface, box_inset(column, 0, 4), buffer_text(&report.errors),
                      COLOUR_PINK);
        report_free(&report);
        return true;
    }
    Icon icon = is_song ? ICON_SONG : ICON_SOUND;
    paint_icon(&ui->surface, icon,
               (Point){(area.left + area.right) / 2 - 17, cut_top(&column, 46).top}, 5,
               COLOUR_EDGE);
    paint_label(&ui->surface, cut_top(&column, 16),
                is_song ? "This cart has no songs yet" : "This cart has no sound effects yet",
                ALIGN_CENTRE, COLOUR_DIM);
    action_button(studio, box_inset(cut_top(&column, 27), 120, 4),
                  is_song ? "sound.new_song" : "sound.new_sound",
                  (Face){is_song ? "New song" : "New sound", .icon = ICON_PLUS, .is_on = true});
    if (ui_take_key(ui, "Enter"))
        studio->clicked_action = is_song ? "sound.new_song" : "sound.new_sound";
    return true;
}

bool composer_handle(Studio *studio, const Event *event) {
    return piano_handle(studio, event) || cell_type(studio, event);
}

bool has_rows_in_focus(Studio *studio) {
    return in_main_area(studio) && spot_song(studio);
}

int instrument_colour(int number) {
    static const uint8_t WAVES[INSTRUMENT_FIRST_OWN] = {12, 14, 6, 11, 15, 9, 10, 30, 13};
    static const uint8_t OWN[] = {26, 31, 12, 23, 14, 11, 25, 15, 22};
    return number < INSTRUMENT_FIRST_OWN
               ? WAVES[number]
               : OWN[(size_t)(number - INSTRUMENT_FIRST_OWN) % COUNT_OF(OWN)];
}

static void take_instrument(void *context, int number) {
    Studio *studio = context;
    if (number >= PRESET_FIRST) {
        Song *presets = preset_instruments();
        number = song_adopt_instrument(studio_edit_song(studio, "new instrument"),
                                       &presets->instruments[number - PRESET_FIRST]);
        song_free(presets);
    }
    composer_of(studio)->instrument_answer(studio, number);
}

void pick_instrument(Studio *studio, Box anchor, InstrumentAnswer *answer) {
    const Song *song = spot_song(studio);
    Picker *picker = &studio->ui.picker;
    composer_of(studio)->instrument_answer = answer;
    picker_open(picker, anchor, "Instrument", take_instrument, studio);
    int count = INSTRUMENT_FIRST_OWN + (int)song->instrument_count;
    for (int i = 0; i < count; i++) {
        int number = spot_is_numbered(studio) ? i : (i + INSTRUMENT_FIRST_OWN) % count;
        if (spot_is_numbered(studio) && number == WAVE_SINE)
            continue;
        picker_add(picker, song_instrument(song, number)->name,
                   number < INSTRUMENT_FIRST_OWN ? "waveform" : "", number)
            ->colour = instrument_colour(number);
        if (number == studio->spot.instrument)
            picker_highlight_last(picker);
    }
    Song *presets = preset_instruments();
    for (size_t i = 0; i < presets->instrument_count && !spot_is_numbered(studio); i++)
        if (song_find_instrument(song, span_of(presets->instruments[i].name)) < 0)
            picker_add(picker, presets->instruments[i].name, "+ preset", PRESET_FIRST + (int)i)
                ->help = "Adds this instrument to the file, to use and to change";
    song_free(presets);
}

void use_instrument(Studio *studio, int number) {
    composer_of(studio)->has_chosen = true;
    studio->spot.instrument = number;
    Cell cell = {.note = (uint8_t)(12 * (composer_octave(composer_of(studio)) + 1))};
    cell_set_instrument(&cell, number);
    deck_press(studio->deck, KEY_AUDITION, spot_song(studio), cell, 0.2);
}

void lay_out_instrument_choice(Studio *studio, Box box) {
    int number = studio->spot.instrument, notches = ui_take_wheel(&studio->ui, box);
    Face face = {.icon = ICON_WAVE,
                 .colour = instrument_colour(number),
                 .help = "The instrument that new notes get. The list has presets too."};
    if (ui_opener(&studio->ui, box, face, song_instrument(spot_song(studio), number)->name))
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
        (Face){"Octave", .help = "The octave of the piano keys from Z to M; Q to P play the next"},
        0, 8, &octave);
    composer->octave_shift = octave - 4;
}

void lay_out_key(Studio *studio, Box row) {
    static const char *const ROOTS[] = {"C", "C#", "D", "D#", "E", "F", "F#",
                                        "G", "G#", "A", "A#", "B", NULL};
    enum { SCALES_MAX = 32 };
    Song *song = spot_song(studio);
    Key key = song->key.scale ? song->key : studio->project->key;
    const char *scales[SCALES_MAX] = {studio->project->key.scale ? "the cart's key" : "no key"};
    for (int scale = 1; scale < SCALES_MAX - 1 && key_scale_name(scale); scale++)
        scales[scale] = key_scale_name(scale);
    Face face = {.help = "The key. Notes outside it are tinted."};
    Key chosen = {song->key.scale, key.root};
    if (ui_choice(&studio->ui, ui_next_cell(&row, 24), face, ROOTS, &chosen.root))
        chosen.scale = key.scale ? key.scale : 1;
    ui_choice(&studio->ui, row, face, scales, &chosen.scale);
    if (chosen.scale == song->key.scale && chosen.root == key.root)
        return;
    studio_edit_song(studio, "key")->key = chosen.scale ? chosen : (Key){0};
    /* Without its line the file inherits again; with it, it would say `none`. */
    if (!chosen.scale)
        song->setting_lines[setting_find(SONG_SETTINGS, span_of("key")) - SONG_SETTINGS] = 0;
}

void lay_out_entry_tools(Studio *studio, Box row) {
    Composer *composer = composer_of(studio);
    int step = composer_step(composer);
    lay_out_octave(studio, ui_next_cell(&row, 48));
    ui_whole(&studio->ui, ui_next_cell(&row, 40),
             (Face){"Step", .help = "Rows that the cursor moves after each note; 0 stays put"}, 0,
             EDIT_STEP_MAX, &step);
    composer->step_shift = step - 1;
    cut_left(&row, 3);
    Box menu = cut_right(&row, 34);
    lay_out_instrument_choice(studio, ui_next_cell(&row, int_min(box_width(row) - 3, 100)));
    if (ui_opener(
            &studio->ui, menu,
            (Face){.help =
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
                   (Face){"Rows", .help = "How long it is. Rows past the new end are cut off."},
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

void composer_release(void *state) {
    Composer *composer = state;
    free(composer->uncut.rows);
    for (int i = 0; i < 2; i++)
        if (composer->numbered_views[i])
            document_free(composer->numbered_views[i]);
}
