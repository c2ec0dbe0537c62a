#include "studio/edits/regrid.h"

#include <math.h>
#include <stdlib.h>

#include "audio/song/cell.h"
#include "audio/song/settings.h"
#include "audio/song/walk.h"
#include "studio/edits/song_edit.h"

/* Shares of a row are floats. */
#define SLACK 1e-5

void pattern_ensure_name(const Song *song, Pattern *pattern) {
    for (int number = 1; !pattern->name[0]; number++) {
        char *name = text_printf("p%d", number);
        if (song_find_pattern(song, span_of(name)) < 0)
            song_name_set(pattern->name, span_of(name));
        free(name);
    }
}

static double share_of(const Cell *cell, Effect kind, double otherwise) {
    return cell_effect(cell, kind) ? effect_value(cell_effect(cell, kind), 0) : otherwise;
}

static bool add_timing(Cell *cell, Effect kind, double value) {
    return cell_add_effect(cell, (CellEffect){kind, 1, {(float)value}}) && cell_is_in_time(cell);
}

static bool has_event(const Cell *cell) {
    return cell->note || cell->has_instrument || cell->has_volume;
}

/* Spreads a cell over the new rows. `scale` is new rows to an old one. */
static bool move_cell(Cell cell, size_t row, double scale, Pattern *to, int channel) {
    double delay = share_of(&cell, EFFECT_DELAY, 0), cut = share_of(&cell, EFFECT_CUT, -1);
    int strikes = (int)share_of(&cell, EFFECT_RETRIGGER, 0);
    double start = ((double)row + delay) * scale, end = (double)(row + 1) * scale;
    Cell lasting = {0};
    for (Effect kind = 0; kind < EFFECT_COUNT; kind++)
        if (EFFECTS[kind].shape == SHAPE_TIMING)
            cell_remove_effect(&cell, kind);
    for (CellEffect *effect = cell.effects; effect < cell.effects + cell.effect_count; effect++)
        if (EFFECTS[effect->kind].shape == SHAPE_KNOB)
            effect->values[1] = (float)fmin(round(effect->values[1] * scale), 1024);
        else if (!cell.holds)
            cell_add_effect(&lasting, *effect);
    size_t first = (size_t)(start + SLACK);
    Cell *target = &to->rows[first].cells[channel];
    double share = start - (double)first;
    bool ok = true;
    if (cell.note == NOTE_OFF && target->note >= NOTE_LOWEST) {
        ok = add_timing(target, EFFECT_CUT, share);
    } else if (has_event(&cell) || strikes) {
        ok = !has_event(target);
        *target = cell;
        ok = ok && (share < SLACK || add_timing(target, EFFECT_DELAY, share));
    } else {
        target->holds |= cell.holds;
        for (int i = 0; i < cell.effect_count; i++)
            ok = ok && cell_add_effect(target, cell.effects[i]);
    }
    for (size_t next = first + 1; (double)next < end - SLACK; next++)
        cell_copy_effects(&to->rows[next].cells[channel], &lasting);
    for (int i = 0, count = 0; i < strikes; i++) {
        double time = start + (end - start) * i / strikes, whole = floor(time + SLACK);
        Cell *struck = &to->rows[(size_t)whole].cells[channel];
        count = struck == target ? count + 1 : 1;
        if (struck != target && time - whole > SLACK)
            ok = ok && add_timing(struck, EFFECT_DELAY, time - whole);
        if (count > 1 || struck->note < NOTE_LOWEST)
            ok = ok && add_timing(struck, EFFECT_RETRIGGER, count);
        target = struck;
    }
    double time = ((double)row + cut) * scale, last = fmax(ceil(time - SLACK) - 1, (double)first);
    return ok && (cut < 0 || add_timing(&to->rows[(size_t)last].cells[channel], EFFECT_CUT,
                                        fmin(fmax(time - last, 0), 1)));
}

static bool move_row(const Pattern *from, size_t row, double scale, Pattern *to) {
    const Row *old = &from->rows[row];
    double place = (double)row * scale;
    if (old->cue || tempo_change_is_set(&old->tempo)) {
        if (fabs(place - round(place)) > SLACK)
            return false;
        Row *marked = &to->rows[lround(place)];
        /* Any part of a ramp that lies in later patterns keeps its rows. */
        double inside = fmin(old->tempo.ramp_rows, (double)(from->row_count - row));
        marked->cue = old->cue;
        marked->tempo =
            (TempoChange){old->tempo.bpm, old->tempo.ramp_bpm,
                          old->tempo.ramp_rows + (int)lround(inside * (scale - 1)), 0, 0};
    }
    for (int c = 0; c < SONG_CHANNELS; c++)
        if (!move_cell(old->cells[c], row, scale, to, c))
            return false;
    return true;
}

/* To the millisecond, since the shares of a row are even in time and a ramp is not. */
static bool has_same_notes(const Song *a, const Song *b, int channel) {
    NoteWalk first =
        note_walk_start(sequencer_start((Take){.song = a, .passes = 1}, 1000), channel);
    NoteWalk second =
        note_walk_start(sequencer_start((Take){.song = b, .passes = 1}, 1000), channel);
    PlayedNote x, y;
    while (note_walk_next(&first, &x))
        if (!note_walk_next(&second, &y) || llabs(x.start - y.start) > 1 ||
            llabs(x.end - y.end) > 1 || x.note != y.note || x.instrument != y.instrument ||
            x.volume != y.volume)
            return false;
    return !note_walk_next(&second, &y);
}

bool pattern_regrid(Song *song, Pattern *pattern, int rows_per_beat, Report *report) {
    size_t old_rows = (size_t)song_timing(song, pattern).rows_per_beat;
    size_t parts = pattern->row_count * (size_t)rows_per_beat;
    if (parts % old_rows || parts / old_rows > SONG_ROWS_MAX)
        return report_error(report, where_file(""),
                            "its %zu rows would become %g; change its length first",
                            pattern->row_count, (double)parts / (double)old_rows);
    Song *trial = song_copy(song);
    Pattern *to = &trial->patterns[pattern - song->patterns];
    to->row_count = 0;
    pattern_resize(to, parts / old_rows);
    to->rows_per_beat = rows_per_beat == song->rows_per_beat ? 0 : rows_per_beat;
    bool ok = true;
    for (size_t row = 0; ok && row < pattern->row_count; row++)
        ok = move_row(pattern, row, rows_per_beat / (double)old_rows, to) ||
             report_error(report, where_file(""),
                          "row %zu has no room on that grid; choose a finer one", row);
    for (int c = 0; ok && c < SONG_CHANNELS; c++)
        ok = has_same_notes(song, trial, c) ||
             report_error(report, where_file(""),
                          "that grid would move a note of channel %d, through swing, a ramp or an "
                          "effect; choose another",
                          c + 1);
    if (ok) {
        Pattern old = *pattern;
        *pattern = *to;
        *to = old;
        pattern_ensure_name(song, pattern);
    }
    song_free(trial);
    return ok;
}
