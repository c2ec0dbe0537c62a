#include "studio/edits/note_edit.h"

#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "base/maths.h"
#include "base/memory.h"
#include "studio/edits/inheritance.h"

typedef struct Edit {
    const Score *score;
    int channel;
    Inheritance inheritance;
    bool lacks_room;
} Edit;

/* A note's cells, out of the song. */
typedef struct Lifted {
    Cell *cells;
    int count;
    Carried sound;
} Lifted;

/* The span grows to take in all of a note that it ends in. */
static Edit edit_begin(const Score *score, int channel, int first_row, int end_row) {
    Note last;
    if (note_at(score, channel, end_row - 1, &last))
        end_row = int_max(end_row, last.end_row);
    return (Edit){score, channel, inheritance_note(score, channel, first_row, end_row), false};
}

static bool edit_end(Edit *edit) {
    inheritance_restore(&edit->inheritance);
    return !edit->lacks_room;
}

static Cell *cell_at(const Edit *edit, int row) {
    return score_cell(edit->score, row, edit->channel);
}

static bool starts_pattern(const Score *score, int row) {
    return row == score->row_count || score_place(score, row)->first_row == row;
}

static bool is_knob(const CellEffect *effect) {
    return EFFECTS[effect->kind].shape == SHAPE_KNOB;
}

static void clear_but_for_knobs(Cell *cell) {
    Cell old = *cell;
    memset(cell, 0, sizeof *cell);
    for (int i = 0; i < old.effect_count; i++)
        if (is_knob(&old.effects[i]))
            cell_add_effect(cell, old.effects[i]);
}

/* An effect of its own ends a hold from above, so a cell that gets one first copies those. */
static Cell played_cell(const Cell *cells, int index) {
    Cell played = cells[0];
    for (int i = 1; i <= index; i++)
        played = cell_as_played(&cells[i], &played);
    return played;
}

/* It may say yes of a note that has faded out, which costs only a needless `off`. */
static bool sounds_before(const Edit *edit, int row, bool may_loop) {
    const Score *score = edit->score;
    for (int limit = row - LOOK_BACK_ROWS; row > limit;) {
        if (may_loop && score->loop_end_row && row == score->loop_row &&
            sounds_before(edit, score->loop_end_row, false))
            return true;
        if (--row < 0)
            break;
        const Cell *cell = cell_at(edit, row);
        if (cell->note == NOTE_OFF || cell_effect(cell, EFFECT_CUT))
            return false;
        if (cell->note || cell_effect(cell, EFFECT_RETRIGGER))
            return true;
    }
    return false;
}

/* At any of the places where the row's pattern plays. */
static bool is_sounded_into(const Edit *edit, int row) {
    const Score *score = edit->score;
    const ScorePlace *own = score_place(score, row);
    for (const ScorePlace *place = score->places; place < score->places + score->place_count;
         place++)
        if (place->pattern == own->pattern &&
            sounds_before(edit, place->first_row + row - own->first_row, true))
            return true;
    return false;
}

static void end_at(const Edit *edit, int row) {
    if (row < edit->score->row_count && cell_at(edit, row)->note == NOTE_KEEP &&
        (edit->score->repeats_notes || is_sounded_into(edit, row)))
        cell_at(edit, row)->note = NOTE_OFF;
}

static void drop_needless_off(const Edit *edit, int row) {
    if (row < edit->score->row_count && cell_at(edit, row)->note == NOTE_OFF &&
        !is_sounded_into(edit, row))
        cell_at(edit, row)->note = NOTE_KEEP;
}

static void remove_note(const Edit *edit, const Note *note, bool keeps_knobs) {
    for (int row = note->first_row; row < note->end_row; row++) {
        if (keeps_knobs)
            clear_but_for_knobs(cell_at(edit, row));
        else
            memset(cell_at(edit, row), 0, sizeof(Cell));
    }
    end_at(edit, note->first_row);
    drop_needless_off(edit, note->end_row);
}

static bool is_cut_at_end(const Cell *cell) {
    const CellEffect *cut = cell_effect(cell, EFFECT_CUT);
    return cut && effect_value(cut, 0) == 1;
}

static Lifted lift(const Edit *edit, const Note *note) {
    Lifted lifted = {.count = note->end_row - note->first_row,
                     .sound = {note->pitch, note->instrument, note->volume}};
    lifted.cells = memory_new((size_t)lifted.count, sizeof *lifted.cells);
    for (int i = 0; i < lifted.count; i++)
        lifted.cells[i] = *cell_at(edit, note->first_row + i);
    lifted.cells->note = (uint8_t)note->pitch;
    Cell *last = &lifted.cells[lifted.count - 1];
    /* That cut only stood in for an `off`, and what is left of a hold needs no copy. */
    if (is_cut_at_end(last) && starts_pattern(edit->score, note->end_row)) {
        cell_remove_effect(last, EFFECT_CUT);
        Cell held = lifted.count > 1 ? played_cell(lifted.cells, lifted.count - 2) : (Cell){0};
        bool is_held = held.holds;
        held.holds = false;
        if (is_held && cell_effects_equal(&held, last))
            cell_set_effect(last, EFFECT_NONE);
    }
    return lifted;
}

static bool add_to_last(Lifted *note, CellEffect effect) {
    Cell *last = &note->cells[note->count - 1], more = played_cell(note->cells, note->count - 1);
    more.holds = false;
    if (!cell_add_effect(&more, effect) || !cell_is_in_time(&more))
        return false;
    cell_copy_effects(last, &more);
    return true;
}

/* What was going on in the last row goes on, and a cut or a late `off` stays in the last row. */
static void set_length(Edit *edit, Lifted *note, int count) {
    Cell *old_last = &note->cells[note->count - 1], going_on = {0};
    const CellEffect *own_cut = cell_effect(old_last, EFFECT_CUT);
    CellEffect cut = own_cut ? *own_cut : (CellEffect){0};
    if (old_last->note == NOTE_OFF && cell_effect(old_last, EFFECT_DELAY)) {
        cut = *cell_effect(old_last, EFFECT_DELAY);
        cut.kind = EFFECT_CUT;
        old_last->note = NOTE_KEEP;
        cell_remove_effect(old_last, EFFECT_DELAY);
    }
    cell_remove_effect(old_last, EFFECT_CUT);
    for (const CellEffect *effect = old_last->effects;
         !old_last->holds && effect < old_last->effects + old_last->effect_count; effect++)
        if (EFFECTS[effect->kind].shape == SHAPE_CYCLE || effect->kind == EFFECT_DROP ||
            effect->kind == EFFECT_FADE_OUT)
            cell_add_effect(&going_on, *effect);
    if (edit->score->repeats_notes) {
        going_on = *old_last;
        cell_remove_effect(&going_on, EFFECT_SLIDE);
    }
    note->cells = memory_resize(note->cells, (size_t)count * sizeof *note->cells);
    for (; note->count < count; note->count++)
        note->cells[note->count] = going_on;
    note->count = count;
    if (cut.kind)
        add_to_last(note, cut);
}

/* A note whose start is covered keeps what is left of it. */
static void make_room(Edit *edit, RowSpan rows) {
    Notes covered = notes_read(edit->score, edit->channel, rows.first, rows.end, true);
    for (Note *note = covered.items; note < covered.items + covered.count; note++) {
        if (note->first_row >= rows.first && note->end_row > rows.end) {
            Lifted old = lift(edit, note);
            Cell *head = cell_at(edit, rows.end),
                 played = played_cell(old.cells, rows.end - note->first_row);
            head->note = (uint8_t)note->pitch;
            if (!head->effect_count)
                cell_copy_effects(head, &played);
            free(old.cells);
            continue;
        }
        for (int row = rows.end; row < note->end_row; row++)
            clear_but_for_knobs(cell_at(edit, row));
    }
    for (int row = rows.first; row < rows.end; row++)
        clear_but_for_knobs(cell_at(edit, row));
    int old_end = covered.count ? covered.items[covered.count - 1].end_row : rows.end;
    notes_free(&covered);
    if (old_end > rows.end)
        drop_needless_off(edit, old_end);
}

/* The next pattern may follow others too, so a note that ends with its own has a cut, not an `off`
   there. Only a slide needs it to sound on. */
static void put(Edit *edit, Lifted note, int row) {
    const Score *score = edit->score;
    int end = row + note.count;
    const Cell *last = &note.cells[note.count - 1];
    make_room(edit, (RowSpan){row, end});
    bool is_slid_from = end < score->row_count && cell_at(edit, end)->note >= NOTE_LOWEST &&
                        cell_effect(cell_at(edit, end), EFFECT_SLIDE);
    if (starts_pattern(score, end) && !is_slid_from && !score->repeats_notes &&
        last->note != NOTE_OFF && !cell_effect(last, EFFECT_CUT))
        add_to_last(&note, (CellEffect){EFFECT_CUT, 1, {1}});
    for (int i = 0; i < note.count; i++) {
        Cell *cell = cell_at(edit, row + i), knobs = *cell;
        *cell = note.cells[i];
        if (knobs.effect_count) {
            Cell played = played_cell(note.cells, i);
            cell_copy_effects(cell, &played);
        }
        for (const CellEffect *knob = knobs.effects; knob < knobs.effects + knobs.effect_count;
             knob++)
            edit->lacks_room |= !cell_effect(cell, knob->kind) && !cell_add_effect(cell, *knob);
    }
    inheritance_want(&edit->inheritance, row, note.sound);
    end_at(edit, end);
    free(note.cells);
}

bool note_draw(const Score *score, int channel, RowSpan rows, Carried sound) {
    Edit edit = edit_begin(score, channel, rows.first, rows.end);
    Lifted note = {memory_new(1, sizeof(Cell)), 1, sound};
    note.cells->note = (uint8_t)sound.note;
    cell_set_instrument(note.cells, sound.instrument);
    if (score->repeats_notes)
        cell_set_volume(note.cells, sound.volume);
    set_length(&edit, &note, rows.end - rows.first);
    put(&edit, note, rows.first);
    return edit_end(&edit);
}

bool note_resize(const Score *score, int channel, const Note *note, RowSpan rows) {
    Edit edit = edit_begin(score, channel, int_min(rows.first, note->first_row),
                           int_max(rows.end, note->end_row));
    Lifted lifted = lift(&edit, note);
    int count = rows.end - rows.first;
    /* Knobs stay in the rows that it no longer has. */
    for (int row = note->first_row; row < note->end_row; row++)
        if (row - note->first_row < count)
            memset(cell_at(&edit, row), 0, sizeof(Cell));
    remove_note(&edit, note, true);
    set_length(&edit, &lifted, count);
    put(&edit, lifted, rows.first);
    return edit_end(&edit);
}

static Notes notes_beginning_in(const Score *score, int channel, RowSpan span) {
    Notes notes = notes_read(score, channel, span.first, span.end, true);
    if (notes.count && notes.items->first_row < span.first)
        memmove(notes.items, notes.items + 1, --notes.count * sizeof *notes.items);
    return notes;
}

static void transpose(Cell *cell, int semitones) {
    if (cell->note >= NOTE_LOWEST)
        cell->note = (uint8_t)(cell->note + semitones);
}

bool notes_move(const Score *score, int channel, RowSpan span, int rows, int semitones,
                bool copies) {
    Notes notes = notes_beginning_in(score, channel, span);
    if (!notes.count) {
        notes_free(&notes);
        return true;
    }
    Edit edit = edit_begin(score, channel, notes.items->first_row + int_min(rows, 0),
                           notes.items[notes.count - 1].end_row + int_max(rows, 0));
    Lifted *lifted = memory_new(notes.count, sizeof *lifted);
    for (size_t i = 0; i < notes.count; i++)
        lifted[i] = lift(&edit, &notes.items[i]);
    for (size_t i = 0; rows && !copies && i < notes.count; i++)
        remove_note(&edit, &notes.items[i], false);
    for (size_t i = 0; i < notes.count; i++) {
        int first_row = notes.items[i].first_row;
        for (int row = 0; row < lifted[i].count; row++)
            transpose(&lifted[i].cells[row], semitones);
        if (rows) {
            put(&edit, lifted[i], first_row + rows);
            continue;
        }
        for (int row = 0; row < lifted[i].count; row++)
            if (lifted[i].cells[row].note >= NOTE_LOWEST)
                cell_at(&edit, first_row + row)->note = lifted[i].cells[row].note;
        free(lifted[i].cells);
    }
    free(lifted);
    notes_free(&notes);
    return edit_end(&edit);
}

void notes_erase(const Score *score, int channel, RowSpan span) {
    Notes notes = notes_beginning_in(score, channel, span);
    Edit edit = edit_begin(score, channel, span.first, span.end);
    for (size_t i = 0; i < notes.count; i++)
        remove_note(&edit, &notes.items[i], true);
    notes_free(&notes);
    edit_end(&edit);
}

void notes_set_instrument(const Score *score, int channel, RowSpan span, int instrument) {
    Edit edit = edit_begin(score, channel, span.first, span.end);
    for (int row = span.first; row < span.end; row++)
        if (cell_at(&edit, row)->note >= NOTE_LOWEST)
            cell_set_instrument(cell_at(&edit, row), instrument);
    edit_end(&edit);
}

/* A gesture that ends the note takes all its rows, and one that begins it only the first. */
static bool add_effect(const Edit *edit, const Note *note, CellEffect effect) {
    bool lasts = EFFECTS[effect.kind].shape == SHAPE_CYCLE || effect.kind == EFFECT_DROP ||
                 effect.kind == EFFECT_FADE_OUT;
    int first = effect.kind == EFFECT_CUT ? note->end_row - 1 : note->first_row,
        end = lasts ? note->end_row : first + 1;
    Cell *cells = memory_new((size_t)(note->end_row - note->first_row), sizeof *cells),
         played = {0};
    bool fits = true, is_held = false;
    for (int row = note->first_row; row < note->end_row; row++) {
        Cell *cell = &cells[row - note->first_row];
        *cell = *cell_at(edit, row);
        played = cell_as_played(cell, &played);
        bool takes_it = row >= first && row < end, was_held = is_held;
        /* What only needs holding is written once; a hold that must not take it in is moved down.
         */
        if (takes_it && lasts && was_held && !cell->effect_count)
            continue;
        if (takes_it || row == end)
            cell_copy_effects(cell, &played);
        if (!takes_it)
            continue;
        bool was_bare = !cell->effect_count;
        fits &= cell_add_effect(cell, effect) && cell_is_in_time(cell);
        is_held = cell->holds =
            lasts && (cell->holds || (was_bare && row + 1 < end)) && !edit->score->repeats_notes;
    }
    for (int row = note->first_row; fits && row < note->end_row; row++)
        *cell_at(edit, row) = cells[row - note->first_row];
    free(cells);
    return fits;
}

/* A note that the effect brought to an end is given an `off` there. */
static void remove_effect(const Edit *edit, const Note *note, Effect kind) {
    if (!(note->effects >> kind & 1))
        return;
    for (int row = note->first_row; row < note->end_row; row++)
        cell_remove_effect(cell_at(edit, row), kind);
    end_at(edit, note->end_row);
}

bool notes_switch_effect(const Score *score, int channel, RowSpan span, CellEffect effect) {
    Notes notes = notes_beginning_in(score, channel, span);
    Edit edit = {.score = score, .channel = channel};
    for (const Note *note = notes.items; note < notes.items + notes.count; note++) {
        if (notes.items->effects >> effect.kind & 1)
            remove_effect(&edit, note, effect.kind);
        else
            edit.lacks_room |= !add_effect(&edit, note, effect);
    }
    notes_free(&notes);
    return !edit.lacks_room;
}

void notes_clear_effects(const Score *score, int channel, RowSpan span) {
    Notes notes = notes_beginning_in(score, channel, span);
    for (const Note *note = notes.items; note < notes.items + notes.count; note++)
        for (Effect kind = 1; kind < EFFECT_COUNT; kind++)
            if (kind != EFFECT_CUT)
                remove_effect(&(Edit){.score = score, .channel = channel}, note, kind);
    notes_free(&notes);
}

Cell notes_effects(const Score *score, int channel, RowSpan span) {
    Notes notes = notes_beginning_in(score, channel, span);
    Cell all = {0};
    for (int row = notes.count ? notes.items->first_row : 0;
         notes.count && row < notes.items->end_row; row++) {
        const Cell *cell = score_cell(score, row, channel);
        for (const CellEffect *effect = cell->effects; effect < cell->effects + cell->effect_count;
             effect++) {
            bool is_left_out = effect->kind == EFFECT_CUT && is_cut_at_end(cell);
            for (int i = 0; i < all.effect_count; i++)
                is_left_out |= effects_clash(all.effects[i].kind, effect->kind);
            Cell more = all;
            if (!is_left_out && cell_add_effect(&more, *effect) && cell_is_in_time(&more))
                all = more;
        }
    }
    notes_free(&notes);
    return all;
}

/* Returns false if there is a cell whose cut would then not come after its delay. */
static bool set_values(const Edit *edit, const Note *note, CellEffect effect) {
    bool fits = true;
    for (int row = note->first_row; row < note->end_row; row++) {
        Cell *cell = cell_at(edit, row), changed = *cell;
        if (!cell_effect(cell, effect.kind))
            continue;
        if (cell_add_effect(&changed, effect) && cell_is_in_time(&changed))
            *cell = changed;
        else
            fits = false;
    }
    return fits;
}

static bool have_same_values(const CellEffect *old, CellEffect now) {
    CellEffect before = effect_spelled_out(old ? *old : (CellEffect){0});
    now = effect_spelled_out(now);
    return effect_equal(&before, &now);
}

bool notes_change_effects(const Score *score, int channel, RowSpan span, const Cell *old,
                          const Cell *effects) {
    Notes notes = notes_beginning_in(score, channel, span);
    Edit edit = {.score = score, .channel = channel};
    for (const Note *note = notes.items; note < notes.items + notes.count; note++) {
        for (int i = 0; i < old->effect_count; i++)
            if (!cell_effect(effects, old->effects[i].kind))
                remove_effect(&edit, note, old->effects[i].kind);
        for (const CellEffect *effect = effects->effects;
             effect < effects->effects + effects->effect_count; effect++) {
            if (!(note->effects >> effect->kind & 1))
                edit.lacks_room |= !add_effect(&edit, note, *effect);
            else if (!have_same_values(cell_effect(old, effect->kind), *effect))
                edit.lacks_room |= !set_values(&edit, note, *effect);
        }
    }
    notes_free(&notes);
    return !edit.lacks_room;
}

void note_set_volume(const Score *score, int channel, const Note *note, int volume) {
    Edit edit = edit_begin(score, channel, note->first_row, note->end_row);
    for (int row = note->first_row + 1; row < note->end_row; row++)
        if (cell_at(&edit, row)->has_volume)
            cell_set_volume(cell_at(&edit, row),
                            cell_at(&edit, row)->volume + volume - note->volume);
    cell_set_volume(cell_at(&edit, note->first_row), volume);
    edit_end(&edit);
}

static void give_volumes(const Score *score, int channel, RowSpan span, int value, bool is_step) {
    Notes notes = notes_beginning_in(score, channel, span);
    for (const Note *note = notes.items; note < notes.items + notes.count; note++)
        note_set_volume(score, channel, note,
                        int_clamp(value + is_step * note->volume, 0, SONG_VOLUME_MAX));
    notes_free(&notes);
}

void notes_set_volume(const Score *score, int channel, RowSpan span, int volume) {
    give_volumes(score, channel, span, volume, false);
}

void notes_change_volume(const Score *score, int channel, RowSpan span, int step) {
    give_volumes(score, channel, span, step, true);
}

void note_set_volume_from(const Score *score, int channel, int row, int volume) {
    Edit edit = edit_begin(score, channel, row, row + 1);
    cell_set_volume(cell_at(&edit, row), volume);
    edit_end(&edit);
}

void notes_end_at(const Score *score, int channel, int row) {
    end_at(&(Edit){.score = score, .channel = channel}, row);
}
