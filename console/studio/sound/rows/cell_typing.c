/* Giving a cell its instrument, volume and effect: by typing, or from a list. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "studio/edits/numbered.h"
#include "studio/sound/composer.h"

enum { EFFECT_WITH_VALUES = EFFECT_COUNT };

CellBlock cells_edit(Studio *studio, const char *label) {
    if (studio->spot.song.has_selection)
        studio_edit_song(studio, label);
    else
        spot_edit_cell(studio, label);
    return spot_block(studio);
}

static void set_instrument(Studio *studio, int number) {
    CellBlock block = cells_edit(studio, "instrument");
    if (spot_is_in_roll(studio))
        roll_edit_notes(studio, "instrument", notes_set_instrument, number);
    else if (studio->spot.song.has_selection)
        block_replace_instrument(block, -1, number);
    else
        cell_set_instrument(block_next(block, NULL), number);
    studio->spot.song.instrument = number;
    piano_audition(studio, studio->spot.song.row, studio->spot.song.channel);
}

static void set_volume(void *context, int volume) {
    Studio *studio = context;
    if (spot_is_in_roll(studio)) {
        roll_edit_notes(studio, "volume", notes_set_volume, volume);
        return;
    }
    CellBlock block = cells_edit(studio, "volume");
    for (Cell *cell = NULL; (cell = block_next(block, cell));)
        if (!studio->spot.song.has_selection || cell->has_volume || cell->note >= NOTE_LOWEST)
            cell_set_volume(cell, volume);
}

static void set_effect(void *context, int effect) {
    Studio *studio = context;
    if (effect == EFFECT_WITH_VALUES) {
        cell_offer_effects(studio);
        return;
    }
    if (spot_is_in_roll(studio)) {
        roll_switch_effect(studio, effect);
        return;
    }
    CellBlock block = cells_edit(studio, "effect");
    for (int c = block.first_channel; c <= block.last_channel; c++) {
        CellEffect above = spot_effect_as_above(studio, (Effect)effect, block.first_row, c);
        CellBlock column = {block.pattern, block.first_row, block.last_row, c, c};
        for (Cell *cell = NULL; (cell = block_next(column, cell));)
            cell_repeat_effect(cell, effect ? above : (CellEffect){0});
    }
}

static void set_note(void *context, int note) {
    Studio *studio = context;
    Cell *cell = spot_edit_cell(studio, "note");
    if (cell->note < NOTE_LOWEST && note >= NOTE_LOWEST && !cell->has_instrument)
        cell_set_instrument(cell, studio->spot.song.instrument);
    cell->note = (uint8_t)note;
    piano_audition(studio, studio->spot.song.row, studio->spot.song.channel);
}

/* Typing the same letter again gives the next instrument that begins with it. */
static int instrument_by_letter(const Song *song, const char *letter, int after) {
    int count = song_playable_count(song);
    if (*letter >= '1' && *letter <= '9')
        return *letter - '1';
    for (int i = 1; i <= count; i++)
        if (span_starts_with(span_of(song_instrument(song, (after + i) % count)->name), letter))
            return (after + i) % count;
    return -1;
}

/* A 1 waits for a second digit. Hex digits work too, as in other trackers. */
static bool type_volume(Studio *studio, char typed) {
    Composer *composer = composer_of(studio);
    int digit = hex_digit_value(typed);
    bool completes = composer->has_a_one && digit >= 0 && digit <= 5;
    if (digit < 0)
        return false;
    if (spot_is_numbered(studio)) {
        set_volume(studio, volume_from_numbered(int_min(digit, NUMBERED_VOLUME_MAX)));
        return true;
    }
    studio->joined_gesture = completes ? composer->one_gesture : 0;
    composer->one_gesture = studio->ui.gesture;
    set_volume(studio, completes ? 10 + digit : digit);
    composer->has_a_one = digit == 1 && !completes;
    return !composer->has_a_one;
}

/* EFFECT_COUNT for a letter that is no effect's. */
static Effect effect_by_letter(char letter) {
    Effect effect = EFFECT_NONE;
    while (effect < EFFECT_COUNT && EFFECTS[effect].letter != letter)
        effect++;
    return effect;
}

/* A capital adds the effect to those that are there, or takes it out. Returns whether to go on. */
static bool type_effect(Studio *studio, char letter, bool adds) {
    Effect effect = effect_by_letter(letter);
    if (effect == EFFECT_COUNT && letter != 'h')
        return false;
    if (effect < EFFECT_COUNT && (!adds || spot_is_numbered(studio))) {
        set_effect(studio, (int)effect);
        return true;
    }
    CellBlock block = cells_edit(studio, "effect");
    for (Cell *cell = NULL; (cell = block_next(block, cell));) {
        Cell more = *cell;
        if (letter == 'h')
            cell->holds = !cell->holds && cell->effect_count;
        else if (cell_effect(cell, effect))
            cell_remove_effect(cell, effect);
        else if (!cell_add_effect(&more, spot_effect_as_above(studio, effect, block.first_row,
                                                              studio->spot.song.channel)))
            studio_warn(studio, "A cell takes up to %d effects", CELL_EFFECTS_MAX);
        else if (!cell_is_in_time(&more))
            studio_warn(studio, "The cut must come after the delay; Shift+Enter sets their values");
        else
            *cell = more;
    }
    return false;
}

bool cell_type(Studio *studio, const Event *event) {
    if (event->kind != EVENT_TEXT || !has_rows_in_focus(studio) ||
        studio->spot.song.field == FIELD_NOTE || !spot_has_columns(studio))
        return false;
    char typed = (char)tolower((unsigned char)event->text[0]);
    bool advances = false, is_capital = typed != event->text[0];
    if (is_capital || typed == 'h')
        values_return_to_letter(studio, effect_by_letter(typed));
    SongCursor at = studio->spot.song;
    if (at.field == FIELD_EFFECT && values_begin(studio, event->text))
        return true;
    if (studio->spot.song.field == FIELD_VOLUME) {
        advances = type_volume(studio, typed);
    } else if (studio->spot.song.field == FIELD_EFFECT) {
        advances = type_effect(studio, typed, is_capital);
    } else if (studio->spot.song.field == FIELD_INSTRUMENT) {
        Cell cell = spot_cell(studio);
        int number =
            instrument_by_letter(spot_song(studio), event->text,
                                 cell.has_instrument ? cell.instrument : INSTRUMENT_FIRST_OWN - 1);
        if (number >= 0)
            set_instrument(studio, number);
    }
    if (advances && !studio->spot.song.has_selection)
        spot_move_rows(studio, composer_step(composer_of(studio)));
    if (at.field == FIELD_EFFECT && effect_by_letter(typed) < EFFECT_COUNT)
        values_expect(studio, effect_by_letter(typed), at);
    return true;
}

Cell cells_effects(Studio *studio) {
    return spot_is_in_roll(studio) ? roll_effects(studio) : spot_cell(studio);
}

void cells_give_effects(Studio *studio, const Cell *old, const Cell *effects) {
    if (spot_is_in_roll(studio)) {
        roll_change_effects(studio, old, effects);
        return;
    }
    CellBlock block = cells_edit(studio, "effect");
    for (Cell *cell = NULL; (cell = block_next(block, cell));)
        cell_copy_effects(cell, effects);
}

static bool accept_values(Studio *studio, const char *text, Report *report) {
    char line[TEXT_FIELD_SIZE + 8];
    Cell parsed;
    snprintf(line, sizeof line, ". . . %s", text);
    if (!cell_parse(span_of(line), spot_song(studio), studio->spot.song.channel, where_file(""),
                    &parsed, report))
        return false;
    Cell old = cells_effects(studio);
    cells_give_effects(studio, &old, &parsed);
    return true;
}

void cell_ask_for_values(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    Cell cell = cells_effects(studio);
    Buffer text = {0};
    for (int i = 0; i < cell.effect_count; i++)
        cell.effects[i] = effect_spelled_out(cell.effects[i]);
    cell_write_effects(&cell, &text);
    dialog_prompt(studio, "Effect",
                  cell.effect_count
                      ? EFFECTS[cell.effects->kind].help
                      : "Up to three effects, as in slide tremolo:6,8 or arpeggio:3,7 hold",
                  buffer_text(&text), accept_values);
    studio->dialog.field.is_selected = false;
    buffer_free(&text);
}

void pick_effect(Studio *studio, Box anchor, int current, PickerAnswer *answer) {
    Picker *picker = &studio->ui.picker;
    picker_open(picker, anchor, "Effect", answer, studio);
    for (int effect = 0; effect < EFFECT_COUNT; effect++) {
        if (spot_is_numbered(studio) && EFFECTS[effect].format > 1)
            continue;
        char letter[] = {EFFECTS[effect].letter, '\0'};
        picker_add(picker, spot_effect_name(studio, (Effect)effect), letter, effect)->help =
            spot_is_numbered(studio) ? NULL : EFFECTS[effect].help;
        if (effect == current)
            picker_highlight_last(picker);
    }
}

static void pick_number(Studio *studio, Box anchor, Field field) {
    Picker *picker = &studio->ui.picker;
    Cell cell = spot_cell(studio);
    bool is_note = field == FIELD_NOTE;
    int current = !is_note                   ? cell.has_volume ? cell.volume : SONG_VOLUME_MAX
                  : cell.note >= NOTE_LOWEST ? cell.note
                                             : composer_first_note(composer_of(studio));
    picker_open(picker, anchor, is_note ? "Note" : "Volume", is_note ? set_note : set_volume,
                studio);
    for (int value = is_note ? NOTE_HIGHEST : SONG_VOLUME_MAX; value >= (is_note ? NOTE_LOWEST : 0);
         value--) {
        char number[16];
        int shown = spot_shown_volume(studio, value);
        if (!is_note && spot_is_numbered(studio) && volume_from_numbered(shown) != value)
            continue;
        snprintf(number, sizeof number, "%d", shown);
        picker_add(picker, is_note ? note_name(value).text : number, "", value)->colour =
            is_note && !key_has_note(spot_key(studio), value) ? COLOUR_FAINT : 0;
        if (value == current)
            picker_highlight_last(picker);
    }
}

void cell_choose(Studio *studio, Box anchor, Field field) {
    if (field == FIELD_INSTRUMENT) {
        pick_instrument(studio, anchor, set_instrument);
    } else if (field != FIELD_EFFECT) {
        pick_number(studio, anchor, field);
    } else {
        int effect = spot_cell(studio).effects->kind;
        pick_effect(studio, anchor, effect, set_effect);
        if (spot_is_numbered(studio))
            return;
        picker_add(&studio->ui.picker, "values…", "", EFFECT_WITH_VALUES)->help =
            "Set up to three effects, with their values";
        if (effect && !spot_is_in_roll(studio))
            picker_highlight_last(&studio->ui.picker);
    }
}
