/* The commands that change cells, in the tracker and in both views of a sound. */
#include <stdlib.h>
#include <string.h>

#include "audio/song/settings.h"
#include "studio/edits/bars.h"
#include "studio/sound/composer.h"

/* Begins an edit of the selection. Returns false if there is no song. */
static bool edit_block(Studio *studio, const char *label, CellBlock *block) {
    if (!spot_song(studio))
        return false;
    studio_edit_song(studio, label);
    *block = spot_block(studio);
    return true;
}

static void erase_notes(const Score *score, int channel, RowSpan span, int unused) {
    (void)unused;
    notes_erase(score, channel, span);
}

void cells_erase(Studio *studio, CellBlock block) {
    if (spot_is_in_roll(studio)) {
        roll_edit_notes(studio, "delete", erase_notes, 0);
        return;
    }
    if (!spot_is_in_graph(studio)) {
        block_clear(block);
        return;
    }
    for (int row = block.first_row; row <= block.last_row; row++)
        bar_set(spot_song(studio), block.pattern, studio->spot.song.channel, row,
                (Carried){.note = NOTE_OFF});
    bars_trim(spot_song(studio), block.pattern);
}

static void clear(Studio *studio, int unused) {
    CellBlock block;
    (void)unused;
    if (!edit_block(studio, "delete", &block))
        return;
    Cell *cell = block_next(block, NULL);
    if (studio->spot.song.has_selection || studio->spot.song.field == FIELD_NOTE ||
        !spot_has_columns(studio))
        cells_erase(studio, block);
    else if (cell)
        cell_clear(cell, (Field)studio->spot.song.field);
    if (!studio->spot.song.has_selection && !spot_is_in_roll(studio))
        spot_move_rows(studio, composer_step(composer_of(studio)));
}

static void shift(Studio *studio, int direction) {
    CellBlock block;
    if (!edit_block(studio, direction > 0 ? "insert row" : "delete row", &block))
        return;
    Song *song = spot_song(studio);
    if (song->is_sound && direction > 0 && block.first_row < (int)block.pattern->row_count)
        bars_extend(song, block.pattern, block.pattern->row_count + 1);
    block_shift(block, direction);
    if (song->is_sound && !spot_is_numbered(studio) && direction < 0 &&
        block.first_row < (int)block.pattern->row_count) {
        for (int c = block.first_channel; c <= block.last_channel; c++)
            bar_set(song, block.pattern, c, (int)block.pattern->row_count - 1,
                    (Carried){.note = NOTE_OFF});
        bars_trim(song, block.pattern);
    }
}

static void change_rows(Studio *studio, int direction) {
    CellBlock block;
    if (!edit_block(studio, direction > 0 ? "insert row" : "delete row", &block))
        return;
    for (int row = block.last_row; row >= block.first_row; row--)
        (direction > 0 ? pattern_insert_row : pattern_remove_row)(block.pattern, block.first_row);
    studio->spot.song.row = block.first_row;
    studio->spot.song.has_selection = false;
}

static void transpose(Studio *studio, int semitones) {
    CellBlock block;
    if (!edit_block(studio, "transpose", &block))
        return;
    if (spot_is_in_roll(studio))
        roll_transpose(studio, semitones);
    else if (block_transpose(block, semitones))
        piano_audition(studio, studio->spot.song.row, studio->spot.song.channel);
    else
        studio_warn(studio, "A note would leave the range from C-0 to G-9, so nothing was changed");
}

static void change_volume(Studio *studio, int step) {
    CellBlock block;
    if (!edit_block(studio, "volume", &block))
        return;
    step *= spot_is_numbered(studio) ? 2 : 1;
    if (spot_is_in_roll(studio)) {
        roll_edit_notes(studio, "volume", notes_change_volume, step);
        return;
    }
    for (int c = block.first_channel; c <= block.last_channel; c++) {
        Carried carried = song_carried(spot_song(studio), block.pattern, studio->spot.song.slot,
                                       block.first_row, c);
        for (int row = block.first_row;
             row <= block.last_row && row < (int)block.pattern->row_count; row++) {
            Cell *cell = &block.pattern->rows[row].cells[c];
            carried_take(&carried, cell);
            if (cell->has_volume || cell->note >= NOTE_LOWEST || !studio->spot.song.has_selection)
                cell_set_volume(cell, carried.volume + step);
        }
    }
}

void cells_nudge(Studio *studio, int direction) {
    CellBlock block;
    Field field = (Field)studio->spot.song.field;
    if (field == FIELD_NOTE || field == FIELD_VOLUME) {
        (field == FIELD_NOTE ? transpose : change_volume)(studio, direction);
    } else if (edit_block(studio, field == FIELD_EFFECT ? "effect" : "instrument", &block)) {
        int last = song_playable_count(spot_song(studio)) - 1;
        for (Cell *cell = NULL; (cell = block_next(block, cell));)
            if (field == FIELD_EFFECT)
                cell_set_effect(
                    cell, (Effect)int_clamp(cell->effects->kind + direction, 0, EFFECT_COUNT - 1));
            else if (cell->has_instrument)
                cell_set_instrument(cell, int_clamp(cell->instrument + direction, 0, last));
    }
}

static void interpolate(Studio *studio, int unused) {
    CellBlock block;
    (void)unused;
    if (edit_block(studio, "interpolate", &block) &&
        !block_interpolate(block, (Field)studio->spot.song.field, spot_key(studio)))
        studio_warn(studio, "Select from one value to another, with the cursor in their column");
}

/* Without a selection these act on the whole pattern, since one cell is quicker to type. */
static CellBlock wide_block(Studio *studio) {
    return studio->spot.song.has_selection ? spot_block(studio)
                                           : block_of_pattern(spot_pattern(studio));
}

static void snap(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    if (spot_key(studio).scale)
        block_snap(wide_block(studio), studio_edit_song(studio, "snap to key"),
                   studio->spot.song.slot, spot_key(studio));
    else
        studio_warn(studio, "Choose a key first, in the panel on the left");
}

static void replace_with(Studio *studio, int number) {
    Song *song = studio_edit_song(studio, "replace instrument");
    const Spot *spot = &studio->spot;
    int from = song_carried(song, spot_pattern(studio), spot->song.slot, spot->song.row,
                            spot->song.channel)
                   .instrument;
    if (spot->song.has_selection)
        block_replace_instrument(spot_block(studio), -1, number);
    for (size_t i = 0; !spot->song.has_selection && i < song->pattern_count; i++)
        block_replace_instrument(block_of_pattern(&song->patterns[i]), from, number);
    studio_say(studio, "%s is now %s %s",
               spot->song.has_selection ? "The instrument" : song_instrument(song, from)->name,
               song_instrument(song, number)->name,
               spot->song.has_selection ? "in the selection" : "in every pattern");
    studio->spot.song.instrument = number;
}

static void replace_instrument(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    pick_instrument(studio, composer_of(studio)->cursor_box, replace_with);
    studio->ui.picker.hint =
        studio->spot.song.has_selection ? "Give the selection" : "Replace everywhere with";
}

static void choose(Studio *studio, int field) {
    if (!spot_song(studio))
        return;
    if (field >= 0 || studio->spot.song.field != FIELD_NOTE) {
        cell_choose(studio, composer_of(studio)->cursor_box,
                    (Field)(field >= 0 ? field : studio->spot.song.field));
        return;
    }
    for (int c = 0; c < SONG_CHANNELS; c++)
        piano_audition(studio, studio->spot.song.row, c);
}

static bool accept_cue(Studio *studio, const char *text, Report *report) {
    if (*text && !song_name_check(span_of(text), "a cue", where_file(""), report))
        return false;
    spot_edit_cell(studio, "cue");
    return song_set_cue(studio_edit_song(studio, "cue"),
                        &spot_pattern(studio)->rows[studio->spot.song.row], span_of(text)) ||
           report_error(report, where_file(""), "there are too many cue names; the limit is %d",
                        SONG_CUES_MAX);
}

static void ask_for_cue(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    const Pattern *pattern = spot_pattern(studio);
    int cue = studio->spot.song.row < (int)pattern->row_count
                  ? pattern->rows[studio->spot.song.row].cue
                  : 0;
    dialog_prompt(studio, "Cue",
                  "The cart hears of this row as it sounds, and exports have a marker here. Leave "
                  "it empty for none.",
                  cue ? spot_song(studio)->cues[cue - 1] : "", accept_cue);
}

static bool is_on_notes(Studio *studio) {
    return has_rows_in_focus(studio) &&
           (studio->spot.song.field == FIELD_NOTE || !spot_has_columns(studio));
}

void cells_menu(Studio *studio, Box anchor) {
    static const char *const MENU[] = {"cell.cut",
                                       "cell.copy",
                                       "cell.paste",
                                       "cell.mix_paste",
                                       "cell.clear",
                                       "cell.instrument",
                                       "cell.volume",
                                       "cell.effect",
                                       "cell.up",
                                       "cell.down",
                                       "cell.octave_up",
                                       "cell.octave_down",
                                       "cell.chord",
                                       "cell.interpolate",
                                       "cell.humanise",
                                       "cell.snap",
                                       "cell.replace_instrument",
                                       "cell.search",
                                       "row.cue",
                                       "row.push",
                                       "row.pull",
                                       "row.insert",
                                       "row.delete",
                                       "select.all",
                                       NULL};
    actions_menu(studio, anchor, MENU);
}

const ActionGroup CELL_ACTIONS = {
    "Notes, in the tracker and the SFX editor",
    (const Action[]){
        {"cell.off", "Note off", "1 or `", IN_ROWS, piano_enter_off, 0, is_on_notes},
        {"cell.clear", "Delete", "Delete", IN_ROWS, clear, 0, has_rows_in_focus},
        {"cell.choose", "Hear the row, or list the column's values", "Enter", IN_ROWS, choose, -1,
         has_rows_in_focus},
        {"cell.instrument", "Set instrument…", "", IN_ROWS, choose, FIELD_INSTRUMENT, NULL},
        {"cell.volume", "Set volume…", "", IN_ROWS, choose, FIELD_VOLUME, NULL},
        {"cell.effect", "Set effect…", "Ctrl+F", IN_ROWS, choose, FIELD_EFFECT, NULL},
        {"cell.effect_values", "Type an effect with its values…", "Shift+Enter", IN_ROWS,
         cell_ask_for_values, 0, has_rows_in_focus},
        {"cell.cut", "Cut", "Ctrl+X", IN_ROWS, cells_copy, true, NULL},
        {"cell.copy", "Copy", "Ctrl+C", IN_ROWS, cells_copy, false, NULL},
        {"cell.paste", "Paste", "Ctrl+V", IN_ROWS, cells_paste, false, NULL},
        {"cell.mix_paste", "Mix-paste into empty fields", "Ctrl+Shift+V or Ctrl+M", IN_ROWS,
         cells_paste, true, NULL},
        {"cell.up", "Transpose up a semitone", "Ctrl+Up", IN_ROWS, transpose, 1, NULL},
        {"cell.down", "Transpose down a semitone", "Ctrl+Down", IN_ROWS, transpose, -1, NULL},
        {"cell.octave_up", "Transpose up an octave", "Ctrl+Shift+Up", IN_ROWS, transpose, 12, NULL},
        {"cell.octave_down", "Transpose down an octave", "Ctrl+Shift+Down", IN_ROWS, transpose, -12,
         NULL},
        {"cell.louder", "Louder", "Shift+=", IN_ROWS, change_volume, 1, has_rows_in_focus},
        {"cell.quieter", "Quieter", "Shift+-", IN_ROWS, change_volume, -1, has_rows_in_focus},
        {"cell.interpolate", "Interpolate the cursor's column", "Ctrl+I", IN_ROWS, interpolate, 0,
         NULL},
        {"cell.snap", "Snap to the key", "Ctrl+K", IN_ROWS, snap, 0, NULL},
        {"cell.replace_instrument", "Replace instrument…", "Ctrl+H", IN_ROWS, replace_instrument, 0,
         NULL},
        {"cell.search", "Find and replace…", "Ctrl+Shift+H", IN_ROWS, cells_search, false, NULL},
        {"cell.find_next", "Find the next", "F3", IN_ROWS, cells_search, true, NULL},
        {"cell.chord", "Make the note a chord…", "Ctrl+Shift+C", IN_ROWS, cells_offer_chords, 0,
         NULL},
        {"cell.humanise", "Humanise…", "Ctrl+Shift+J", IN_ROWS, cells_offer_humanising, 0, NULL},
        {"row.push", "Insert a row in this channel", "Insert or Shift+Backspace", IN_ROWS, shift, 1,
         has_rows_in_focus},
        {"row.pull", "Delete a row in this channel", "Backspace", IN_ROWS, shift, -1,
         has_rows_in_focus},
        {"row.insert", "Insert a row in the whole pattern", "Ctrl+Insert or Ctrl+Shift+Backspace",
         IN_ROWS, change_rows, 1, NULL},
        {"row.delete", "Delete a row of the whole pattern", "Ctrl+Backspace", IN_ROWS, change_rows,
         -1, NULL},
        {"row.cue", "Mark this row with a cue…", "Ctrl+G", IN_ROWS, ask_for_cue, 0, NULL},
        {0},
    },
};
