#include "studio/edits/song_edit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "audio/song/timing.h"
#include "base/maths.h"
#include "base/memory.h"

Song *song_copy(const Song *song) {
    Song *copy = memcpy(memory_new(1, sizeof *copy), song, sizeof *copy);
    copy->order = array_copy(song->order, song->order_count, sizeof *song->order);
    copy->instruments = array_copy(song->instruments, song->instrument_count, sizeof(Instrument));
    copy->cues = array_copy(song->cues, song->cue_count, sizeof *song->cues);
    copy->patterns = array_copy(song->patterns, song->pattern_count, sizeof(Pattern));
    for (size_t i = 0; i < song->pattern_count; i++)
        copy->patterns[i].rows =
            array_copy(song->patterns[i].rows, song->patterns[i].row_count, sizeof(Row));
    return copy;
}

static bool cycle_varies(const Cycle *cycle) {
    for (int i = 1; i < cycle->count; i++)
        if (cycle->points[i] != cycle->points[0])
            return true;
    return false;
}

static void mend_instrument(Instrument *instrument, const Song *song) {
    static const Cycle FIRST_CYCLE = {
        16, {0, 40, 80, 100, 90, 50, 60, 30, 0, -30, -60, -50, -90, -100, -80, -40}};
    if (instrument->wave == WAVE_NONE)
        instrument->wave = WAVE_SINE;
    if (instrument_has_wave(instrument, WAVE_DRAWN) && !instrument->cycle.count)
        instrument->cycle = FIRST_CYCLE;
    if (instrument->cycle.count && !cycle_varies(&instrument->cycle))
        instrument->cycle.points[0] += instrument->cycle.points[0] > 0 ? -1 : 1;
    if (instrument->echo_rows > 0)
        instrument->echo_ms = 0;
    /* The longest echo is 2 s, which is what playing it gives in any case. */
    if (instrument->echo_rows * song_row_seconds(song) > 2) {
        instrument->echo_rows = 0;
        instrument->echo_ms = 2000;
    }
}

static void shorten_ramp(void *song, CutRamp ramp) {
    TempoChange *change = &((Song *)song)->patterns[ramp.pattern].rows[ramp.row].tempo;
    change->ramp_rows = int_min(change->ramp_rows, ramp.room);
}

void song_mend_instruments(Song *song) {
    for (size_t i = 0; i < song->instrument_count; i++)
        mend_instrument(&song->instruments[i], song);
}

void song_mend(Song *song) {
    song_mend_instruments(song);
    if (!song->is_sound)
        song->loop_to = int_min(song->loop_to, (int)song_place_count(song));
    for (size_t i = 0; song->is_sound && i < song->pattern_count; i++)
        song->loop_to = int_min(song->loop_to, (int)song->patterns[i].row_count);
    if (song->loop_after)
        song->loop_after =
            song->loop_to ? int_clamp(song->loop_after, song->loop_to, (int)song_place_count(song))
                          : 0;
    song_find_cut_ramps(song, shorten_ramp, song);
}

const char *song_excess(const Song *song) {
    size_t written = 0;
    for (size_t i = 0; i < song->pattern_count; i++)
        written += song->patterns[i].row_count;
    if (written > SONG_ROWS_MAX || song_row_count(song, 0) > SONG_ROWS_MAX)
        return "1,048,576 rows";
    if (song->pattern_count > SONG_PATTERNS_MAX)
        return "4,096 patterns";
    if (song->order_count > SONG_ORDER_MAX)
        return "8,192 places in the order";
    return song->instrument_count > SONG_INSTRUMENTS_MAX ? "128 instruments" : NULL;
}

void cell_set_instrument(Cell *cell, int instrument) {
    cell->has_instrument = true;
    cell->instrument = (uint8_t)instrument;
}

void cell_set_volume(Cell *cell, int volume) {
    cell->has_volume = true;
    cell->volume = (uint8_t)int_clamp(volume, 0, SONG_VOLUME_MAX);
}

void cell_repeat_effect(Cell *cell, CellEffect effect) {
    const CellEffect *old = cell_effect(cell, effect.kind);
    Cell only = {.holds = old && cell->holds};
    if (effect.kind)
        cell_add_effect(&only, old ? *old : effect);
    cell_copy_effects(cell, &only);
}

void cell_set_effect(Cell *cell, Effect effect) {
    cell_repeat_effect(cell, (CellEffect){.kind = effect});
}

bool cell_has(const Cell *cell, Field field) {
    bool has[FIELD_COUNT] = {cell->note, cell->has_instrument, cell->has_volume,
                             cell->effect_count};
    return has[field];
}

void cell_clear(Cell *cell, Field field) {
    if (field == FIELD_NOTE)
        cell->note = NOTE_KEEP;
    else if (field == FIELD_INSTRUMENT)
        cell->instrument = cell->has_instrument = false;
    else if (field == FIELD_VOLUME)
        cell->volume = cell->has_volume = false;
    else
        cell_set_effect(cell, EFFECT_NONE);
}

bool cells_match(const Cell *a, const Cell *b) {
    return a->note == b->note && a->has_instrument == b->has_instrument &&
           a->instrument == b->instrument && a->has_volume == b->has_volume &&
           a->volume == b->volume && cell_effects_equal(a, b);
}

/* An arpeggio of one step is not short of a second. */
CellEffect effect_spelled_out(CellEffect effect) {
    int count =
        effect.kind == EFFECT_ARPEGGIO && effect.value_count ? 0 : EFFECTS[effect.kind].usual_count;
    for (; effect.value_count < count; effect.value_count++)
        effect.values[effect.value_count] = (float)effect_value(&effect, effect.value_count);
    return effect;
}

void tempo_describe(const TempoChange *tempo, Buffer *out) {
    if (tempo->bpm > 0)
        buffer_printf(out, "%g%s", tempo->bpm, tempo->ramp_rows ? ", then " : " BPM");
    if (tempo->ramp_rows)
        buffer_printf(out, "%g over %d", tempo->ramp_bpm, tempo->ramp_rows);
}

void cell_pin(Cell *cell, Carried wanted, Carried now) {
    if (!cell->has_instrument && wanted.instrument != now.instrument)
        cell_set_instrument(cell, wanted.instrument);
    if (!cell->has_volume && wanted.volume != now.volume)
        cell_set_volume(cell, wanted.volume);
}

void carried_take(Carried *carried, const Cell *cell) {
    carried->note = cell->note ? cell->note : carried->note;
    carried->instrument = cell->has_instrument ? cell->instrument : carried->instrument;
    carried->volume = cell->has_volume ? cell->volume : carried->volume;
}

Carried song_carried(const Song *song, const Pattern *pattern, int place, int row, int channel) {
    Cell found = {0};
    if (song->is_sound || place >= (int)song_place_count(song))
        place = 0;
    row = int_min(row, (int)pattern->row_count - 1);
    for (int left = LOOK_BACK_ROWS;
         left-- && !(found.note && found.has_instrument && found.has_volume); row--) {
        if (row < 0 && place-- == 0)
            break;
        if (row < 0) {
            pattern = song_pattern_at(song, 0, (size_t)place);
            row = (int)pattern->row_count - 1;
        }
        const Cell *cell = &pattern->rows[row].cells[channel];
        found.note = found.note ? found.note : cell->note;
        if (!found.has_instrument && cell->has_instrument)
            cell_set_instrument(&found, cell->instrument);
        if (!found.has_volume && cell->has_volume)
            cell_set_volume(&found, cell->volume);
    }
    Carried carried = CARRIED_AT_START;
    carried_take(&carried, &found);
    return carried;
}

void pattern_resize(Pattern *pattern, size_t row_count) {
    while (pattern->row_count < row_count)
        (void)ARRAY_PUSH(pattern->rows, pattern->row_count);
    pattern->row_count = row_count;
}

void pattern_insert_row(Pattern *pattern, int row) {
    size_t at = (size_t)int_min(row, (int)pattern->row_count);
    pattern_resize(pattern, pattern->row_count + 1);
    memmove(pattern->rows + at + 1, pattern->rows + at,
            (pattern->row_count - 1 - at) * sizeof(Row));
    memset(pattern->rows + at, 0, sizeof(Row));
}

void pattern_remove_row(Pattern *pattern, int row) {
    if (row >= (int)pattern->row_count)
        return;
    if (pattern->row_count == 1) {
        memset(pattern->rows->cells, 0, sizeof pattern->rows->cells);
        return;
    }
    pattern->row_count--;
    memmove(pattern->rows + row, pattern->rows + row + 1,
            (pattern->row_count - (size_t)row) * sizeof(Row));
}

bool song_set_cue(Song *song, Row *row, Span name) {
    int cue = name.size ? song_add_cue(song, name) : 0;
    if (name.size && !cue)
        return false;
    row->cue = cue;
    return true;
}

static int last_row_of(CellBlock block) {
    return int_min(block.last_row, (int)block.pattern->row_count - 1);
}

static Cell *cell_at(CellBlock block, int row, int channel) {
    return &block.pattern->rows[row].cells[channel];
}

Cell *block_next(CellBlock block, Cell *cell) {
    int row = block.first_row;
    if (cell) {
        row = (int)(((char *)cell - (char *)block.pattern->rows) / (ptrdiff_t)sizeof(Row));
        if (cell < cell_at(block, row++, block.last_channel))
            return cell + 1;
    }
    return row <= last_row_of(block) ? cell_at(block, row, block.first_channel) : NULL;
}

void block_clear(CellBlock block) {
    for (Cell *cell = NULL; (cell = block_next(block, cell));)
        memset(cell, 0, sizeof *cell);
}

void block_shift(CellBlock block, int direction) {
    int last = (int)block.pattern->row_count - 1;
    for (int c = block.first_channel; c <= block.last_channel && block.first_row <= last; c++) {
        int row = direction > 0 ? last : block.first_row,
            end = direction > 0 ? block.first_row : last;
        for (; row != end; row -= direction)
            memcpy(cell_at(block, row, c), cell_at(block, row - direction, c), sizeof(Cell));
        memset(cell_at(block, end, c), 0, sizeof(Cell));
    }
}

bool block_transpose(CellBlock block, int semitones) {
    for (Cell *cell = NULL; (cell = block_next(block, cell));)
        if (cell->note >= NOTE_LOWEST &&
            (cell->note + semitones < NOTE_LOWEST || cell->note + semitones > NOTE_HIGHEST))
            return false;
    for (Cell *cell = NULL; (cell = block_next(block, cell));)
        if (cell->note >= NOTE_LOWEST)
            cell->note = (uint8_t)(cell->note + semitones);
    return true;
}

int key_nearest_note(MusicalKey key, int note) {
    for (int distance = 0;; distance++)
        for (int near = note - distance; near <= note + distance; near += int_max(1, 2 * distance))
            if (near >= NOTE_LOWEST && near <= NOTE_HIGHEST && key_has_note(key, near))
                return near;
}

void block_snap(CellBlock block, const Song *song, int place, MusicalKey key) {
    for (int c = block.first_channel; c <= block.last_channel; c++) {
        Carried carried = song_carried(song, block.pattern, place, block.first_row, c);
        for (int row = block.first_row; row <= last_row_of(block); row++) {
            Cell *cell = cell_at(block, row, c);
            carried_take(&carried, cell);
            if (cell->note >= NOTE_LOWEST &&
                instrument_is_tuned(song_instrument(song, carried.instrument)))
                cell->note = (uint8_t)key_nearest_note(key, cell->note);
        }
    }
}

static bool has_value(const Cell *cell, Field field) {
    return field == FIELD_VOLUME   ? cell->has_volume
           : field == FIELD_EFFECT ? cell->effect_count > 0
                                   : cell->note >= NOTE_LOWEST;
}

static void blend(Cell *cell, const Cell *from, const Cell *to, Field field, double share,
                  MusicalKey key) {
    if (field == FIELD_VOLUME) {
        cell_set_volume(cell, (int)lround(from->volume + (to->volume - from->volume) * share));
    } else if (field == FIELD_EFFECT) {
        cell_copy_effects(cell, from);
        CellEffect *effect = cell->effects;
        effect->value_count = (uint16_t)int_max(effect->value_count, to->effects->value_count);
        for (int i = 0; i < effect->value_count; i++) {
            double start = effect_value(from->effects, i), end = effect_value(to->effects, i);
            double unit = EFFECTS[effect->kind].values[i].is_whole ? 1 : 100;
            effect->values[i] =
                (float)fmin(round((start + (end - start) * share) * unit) / unit, fmax(start, end));
        }
        if (!cell_is_in_time(cell))
            cell_copy_effects(cell, from);
    } else {
        cell->note = (uint8_t)key_nearest_note(
            key, (int)lround(from->note + (to->note - from->note) * share));
    }
}

bool block_interpolate(CellBlock block, Field field, MusicalKey key) {
    bool has_filled = false;
    for (int c = block.first_channel; c <= block.last_channel; c++) {
        int first = block.first_row, last = last_row_of(block);
        while (first < last && !has_value(cell_at(block, first, c), field))
            first++;
        while (first < last && !has_value(cell_at(block, last, c), field))
            last--;
        if (first >= last || (field == FIELD_EFFECT && cell_at(block, first, c)->effects->kind !=
                                                           cell_at(block, last, c)->effects->kind))
            continue;
        for (int row = first + 1; row < last; row++)
            blend(cell_at(block, row, c), cell_at(block, first, c), cell_at(block, last, c), field,
                  (double)(row - first) / (last - first), key);
        has_filled = true;
    }
    return has_filled;
}

void block_replace_instrument(CellBlock block, int from, int to) {
    for (Cell *cell = NULL; (cell = block_next(block, cell));)
        if (from < 0 ? cell->has_instrument || cell->note >= NOTE_LOWEST
                     : cell->has_instrument && cell->instrument == from)
            cell_set_instrument(cell, to);
}
