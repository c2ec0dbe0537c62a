/* The piano roll's commands, and what the commands for cells do there, where they act on notes. */
#include "audio/song/key.h"
#include "studio/sound/roll/roll.h"
#include <stdlib.h>

RowSpan roll_span(Studio *studio, const Score *score) {
    const Spot *spot = &studio->spot;
    CellBlock block = spot_block(studio);
    RowSpan span = {score_row_of(score, spot->song.slot, block.first_row),
                    score_row_of(score, spot->song.slot, block.last_row) + 1};
    Note note;
    if (!spot->song.has_selection && note_at(score, spot->song.channel, span.first, &note))
        return (RowSpan){note.first_row, note.end_row};
    return span;
}

void roll_put_cursor(Studio *studio, const Score *score, int row) {
    const ScorePlace *place = score_place(score, row);
    SongCursor *cursor = &studio->spot.song;
    cursor->slot = score->first_slot + (int)(place - score->places);
    cursor->row = row - place->first_row;
    cursor->has_selection = false;
}

void roll_select(Studio *studio, const Score *score, RowSpan rows) {
    const ScorePlace *place = score_place(score, rows.first);
    SongCursor *cursor = &studio->spot.song;
    roll_put_cursor(studio, score, rows.first);
    cursor->has_selection = true;
    cursor->anchor_channel = cursor->channel;
    cursor->anchor_row = int_min(rows.end, place_end_row(place)) - 1 - place->first_row;
}

bool roll_check_room(Studio *studio, bool fits) {
    if (fits)
        return true;
    /* A numbered view is made afresh from its bytes, and has no effects to run out of. */
    studio->refuses_edit = !spot_is_numbered(studio);
    studio_warn(studio, "A cell there would need more than %d effects, so nothing was changed",
                CELL_EFFECTS_MAX);
    return false;
}

void roll_hear(Studio *studio, int pitch, int instrument) {
    Cell cell = {.note = (uint8_t)pitch};
    cell_set_instrument(&cell, instrument);
    cell_set_volume(&cell, 12);
    playback_press(studio->playback, KEY_AUDITION, spot_song(studio), cell, 0.25);
}

void roll_limit_move(Studio *studio, const Score *score, int *rows, int *semitones) {
    RowSpan span = roll_span(studio, score);
    CellBlock block = spot_block(studio);
    *rows = int_clamp(*rows, -span.first, score->row_count - span.end);
    for (int c = block.first_channel; c <= block.last_channel; c++) {
        Notes notes = notes_read(score, c, span.first, span.end, true);
        for (const Note *note = notes.items; note < notes.items + notes.count; note++) {
            if (note->first_row < span.first)
                continue;
            *rows = int_min(*rows, score->row_count - note->end_row);
            *semitones =
                int_clamp(*semitones, NOTE_LOWEST - note->pitch, NOTE_HIGHEST - note->pitch);
        }
        notes_free(&notes);
    }
}

void roll_move(Studio *studio, const Score *score, int rows, int semitones, bool copies) {
    RowSpan span = roll_span(studio, score);
    CellBlock block = spot_block(studio);
    SongCursor old = studio->spot.song;
    bool fits = true;
    studio_edit_song(studio, copies ? "copy notes" : "move notes");
    for (int c = block.first_channel; c <= block.last_channel; c++)
        fits &= notes_move(score, c, span, rows, semitones, copies);
    if (rows) {
        roll_select(studio, score, (RowSpan){span.first + rows, span.end + rows});
        studio->spot.song.has_selection = old.has_selection;
        studio->spot.song.anchor_channel = old.anchor_channel;
    }
    roll_check_room(studio, fits);
}

static void hear_first(Studio *studio, const Score *score) {
    Note note;
    if (!spot_playhead(studio) &&
        note_at(score, studio->spot.song.channel, roll_span(studio, score).first, &note))
        roll_hear(studio, note.pitch, note.instrument);
}

/* One semitone is one step of the key, when notes keep to it. */
void roll_transpose(Studio *studio, int semitones) {
    Score score = spot_score(studio);
    Note note;
    int rows = 0, wanted = semitones;
    if (abs(semitones) == 1 && composer_of(studio)->roll.keeps_to_key &&
        note_at(&score, studio->spot.song.channel, roll_span(studio, &score).first, &note))
        while (!key_has_note(spot_key(studio), note.pitch + 12 + wanted))
            wanted += semitones;
    semitones = wanted;
    roll_limit_move(studio, &score, &rows, &semitones);
    if (semitones == wanted)
        roll_move(studio, &score, 0, semitones, false);
    else
        studio_warn(studio, "A note would leave the range from C-0 to G-9, so nothing was changed");
    hear_first(studio, &score);
    score_close(&score);
}

void roll_edit_notes(Studio *studio, const char *label, NotesEdit *edit, int value) {
    Score score = spot_score(studio);
    RowSpan span = roll_span(studio, &score);
    CellBlock block = spot_block(studio);
    studio_edit_song(studio, label);
    for (int c = block.first_channel; c <= block.last_channel; c++)
        edit(&score, c, span, value);
    score_close(&score);
}

/* Returns the rows of the chosen notes. */
static RowSpan begin_effect_edit(Studio *studio, const Score *score) {
    RowSpan span = roll_span(studio, score);
    Notes notes = notes_read(score, spot_block(studio).first_channel, span.first, span.end, false);
    if (!notes.count)
        studio_say(studio, "Click a note first, or select some");
    notes_free(&notes);
    studio_edit_song(studio, "effect");
    return span;
}

static void check_effect_room(Studio *studio, bool fits) {
    if (!fits)
        studio_warn(studio, "A note has no room for that beside its other effects");
}

void roll_switch_effect(Studio *studio, int effect) {
    Score score = spot_score(studio);
    RowSpan span = begin_effect_edit(studio, &score);
    CellBlock block = spot_block(studio);
    for (int c = block.first_channel; c <= block.last_channel; c++) {
        CellEffect above = spot_effect_as_above(studio, (Effect)effect, block.first_row, c);
        if (effect)
            check_effect_room(studio, notes_switch_effect(&score, c, span, above));
        else
            notes_clear_effects(&score, c, span);
    }
    score_close(&score);
}

Cell roll_effects(Studio *studio) {
    Score score = spot_score(studio);
    Cell effects = notes_effects(&score, studio->spot.song.channel, roll_span(studio, &score));
    score_close(&score);
    return effects;
}

void roll_change_effects(Studio *studio, const Cell *old, const Cell *effects) {
    Score score = spot_score(studio);
    RowSpan span = begin_effect_edit(studio, &score);
    CellBlock block = spot_block(studio);
    for (int c = block.first_channel; c <= block.last_channel; c++)
        check_effect_room(studio, notes_change_effects(&score, c, span, old, effects));
    score_close(&score);
}

void roll_enter_note(Studio *studio, Cell cell) {
    Score score = spot_score(studio);
    int row = spot_score_row(studio, &score), channel = studio->spot.song.channel;
    int end = int_min(row + int_max(1, composer_step(composer_of(studio))), score.row_count);
    Carried sound = score_carried(&score, row, channel);
    carried_take(&sound, &cell);
    roll_check_room(studio, note_draw(&score, channel, (RowSpan){row, end}, sound));
    spot_edit_reached(studio, &score, "note");
    score_close(&score);
}

static void nudge(Studio *studio, int direction) {
    if (!spot_song(studio))
        return;
    Score score = spot_score(studio);
    int rows = direction * int_max(1, composer_step(composer_of(studio))), semitones = 0;
    roll_limit_move(studio, &score, &rows, &semitones);
    if (rows)
        roll_move(studio, &score, rows, 0, false);
    score_close(&score);
}

/* Just after typing a note the cursor is past its end, so that one will do too. */
static void stretch(Studio *studio, int direction) {
    if (!spot_song(studio))
        return;
    Score score = spot_score(studio);
    int row = spot_score_row(studio, &score), channel = studio->spot.song.channel;
    Note note;
    bool is_on_note = note_at(&score, channel, row, &note);
    if (is_on_note || (row && note_at(&score, channel, row - 1, &note))) {
        int step = direction * int_max(1, composer_step(composer_of(studio)));
        RowSpan rows = {note.first_row,
                        int_clamp(note.end_row + step, note.first_row + 1, score.row_count)};
        studio_edit_song(studio, "stretch");
        if (studio->spot.song.has_selection)
            roll_select(studio, &score, rows);
        else
            roll_put_cursor(
                studio, &score,
                int_min(is_on_note ? int_min(row, rows.end - 1) : rows.end, score.row_count - 1));
        roll_check_room(studio, note_resize(&score, channel, &note, rows));
    }
    score_close(&score);
}

static void give_instrument(Studio *studio, int number) {
    if (studio->spot.song.has_selection) {
        roll_edit_notes(studio, "instrument", notes_set_instrument, number);
    } else {
        Song *song = studio_edit_song(studio, "instrument");
        int channel = studio->spot.song.channel;
        for (size_t i = 0; i < song->pattern_count; i++)
            if (!spot_is_numbered(studio) || (int)i == studio->spot.song.slot)
                block_replace_instrument(
                    (CellBlock){&song->patterns[i], 0, SONG_ROWS_MAX, channel, channel}, -1,
                    number);
    }
    use_instrument(studio, number);
}

static void choose_instrument(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    pick_instrument(studio, (Box){0}, give_instrument);
    studio->ui.picker.hint = studio->spot.song.has_selection ? "Give the selected notes"
                                                             : "Give all this channel's notes";
}

static void slide(Studio *studio, int unused) {
    (void)unused;
    if (spot_song(studio))
        roll_switch_effect(studio, EFFECT_SLIDE);
}

static void swap_view(Studio *studio, int unused) {
    Composer *composer = composer_of(studio);
    (void)unused;
    composer->shows_roll ^= true;
    composer->shown.song.row = composer->roll.shown.song.row = composer->roll.shown.song.channel =
        -1;
    studio->spot.song.field = FIELD_NOTE;
}

static void choose_tool(Studio *studio, int tool) {
    composer_of(studio)->roll.tool = (Tool)tool;
}

static void switch_key(Studio *studio, int unused) {
    (void)unused;
    if (spot_song(studio) && !spot_key(studio).scale && !composer_of(studio)->roll.keeps_to_key)
        studio_warn(studio, "Choose a key first, in the panel on the left");
    else
        composer_of(studio)->roll.keeps_to_key ^= true;
}

static void zoom(Studio *studio, int direction) {
    if (spot_song(studio))
        roll_zoom(studio, direction);
}

static bool has_roll_in_focus(Studio *studio) {
    return has_rows_in_focus(studio) && spot_is_in_roll(studio);
}

const ActionGroup ROLL_ACTIONS = {
    "The piano roll",
    (const Action[]){
        {"roll.view", "Swap the rows and the piano roll", "Tab", IN(MUSIC), swap_view, 0,
         in_main_area},
        {"roll.earlier", "Move the notes a step earlier", "Ctrl+Shift+Left", IN(MUSIC), nudge, -1,
         has_rows_in_focus},
        {"roll.later", "Move the notes a step later", "Ctrl+Shift+Right", IN(MUSIC), nudge, 1,
         has_rows_in_focus},
        {"roll.shorter", "Make the note a step shorter", "Ctrl+,", IN(MUSIC), stretch, -1,
         has_rows_in_focus},
        {"roll.longer", "Make the note a step longer", "Ctrl+.", IN(MUSIC), stretch, 1,
         has_rows_in_focus},
        {"roll.slide", "Slide into the notes, or do not", "Ctrl+/", IN(MUSIC), slide, 0,
         has_rows_in_focus},
        {"roll.instrument", "Give the selected notes, or the whole channel, an instrument…", "",
         IN(MUSIC), choose_instrument, 0, NULL},
        {"roll.in_key", "Keep drawn and moved notes in the key", "Ctrl+Shift+K", IN(MUSIC),
         switch_key, 0, NULL},
        {"roll.draw", "Pencil", "", IN(MUSIC), choose_tool, TOOL_DRAW, NULL},
        {"roll.erase", "Eraser", "", IN(MUSIC), choose_tool, TOOL_ERASE, NULL},
        {"roll.select", "Selection tool", "", IN(MUSIC), choose_tool, TOOL_SELECT, NULL},
        {"roll.zoom_in", "Show less time in the roll", "Alt+=", IN(MUSIC), zoom, 1,
         has_roll_in_focus},
        {"roll.zoom_out", "Show more time in the roll", "Alt+-", IN(MUSIC), zoom, -1,
         has_roll_in_focus},
        {"roll.fit", "Fit the roll to this pattern", "Alt+0", IN(MUSIC), zoom, 0,
         has_roll_in_focus},
        {0},
    },
};
