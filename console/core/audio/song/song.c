#include "audio/song/song.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

const MixSettings MIX_DEFAULTS = {.recording_gain_db = NAN, .copies = 1, .priority = 5};

Song *song_new(bool is_sound) {
    Song *song = memory_new(1, sizeof *song);
    *song = (Song){.is_sound = is_sound,
                   .bpm = 120,
                   .row_ms = 20,
                   .arpeggio_hz = 24,
                   .rows_per_beat = 4,
                   .loop_to = is_sound ? 0 : 1,
                   .mix = MIX_DEFAULTS};
    return song;
}

void song_free(Song *song) {
    if (!song)
        return;
    for (size_t i = 0; i < song->pattern_count; i++)
        free(song->patterns[i].rows);
    free(song->patterns);
    free(song->order);
    free(song->instruments);
    free(song->cues);
    free(song);
}

void song_name_set(SongName name, Span text) {
    if (text.size >= SONG_NAME_SIZE)
        text.size = SONG_NAME_SIZE - 1;
    memset(name, 0, SONG_NAME_SIZE);
    if (text.size)
        memcpy(name, text.data, span_utf8_size(text));
}

Pattern *song_add_pattern(Song *song, Span name) {
    Pattern *pattern = ARRAY_PUSH(song->patterns, song->pattern_count);
    song_name_set(pattern->name, name);
    return pattern;
}

Instrument *song_add_instrument(Song *song, Span name) {
    Instrument *instrument = ARRAY_PUSH(song->instruments, song->instrument_count);
    *instrument = *instrument_defaults();
    song_name_set(instrument->name, name);
    return instrument;
}

static int add_new_cue(Song *song, Span name) {
    if (song->cue_count == SONG_CUES_MAX)
        return 0;
    song_name_set(*ARRAY_PUSH(song->cues, song->cue_count), name);
    return (int)song->cue_count;
}

int song_add_cue(Song *song, Span name) {
    for (size_t i = 0; i < song->cue_count; i++)
        if (span_equal(name, span_of(song->cues[i])))
            return (int)i + 1;
    return add_new_cue(song, name);
}

int song_add_indexed_cue(Song *song, NameIndex *known, Span name) {
    int cue = names_find(known, name);
    if (cue < 0 && (cue = add_new_cue(song, name)))
        names_set(known, name, cue);
    return cue;
}

const Instrument *song_instrument(const Song *song, int number) {
    return number < INSTRUMENT_FIRST_OWN ? instrument_plain((Waveform)number)
                                         : &song->instruments[number - INSTRUMENT_FIRST_OWN];
}

double instrument_echo_seconds(const Instrument *instrument, const Song *song) {
    double seconds = instrument->echo_rows > 0 ? instrument->echo_rows * song_row_seconds(song)
                                               : instrument->echo_ms / 1000;
    return seconds > 0 && instrument->echo_level > 0 ? fmin(fmax(seconds, 0.01), ECHO_SECONDS_MAX)
                                                     : 0;
}

bool cell_add_effect(Cell *cell, CellEffect effect) {
    int place = 0;
    while (place < cell->effect_count && !effects_clash(cell->effects[place].kind, effect.kind))
        place++;
    if (place == CELL_EFFECTS_MAX)
        return false;
    cell->effects[place] = effect;
    cell->effect_count += place == cell->effect_count;
    return true;
}

void cell_remove_effect(Cell *cell, Effect effect) {
    Cell rest = {0};
    for (int i = 0; i < cell->effect_count; i++)
        if (cell->effects[i].kind != effect)
            rest.effects[rest.effect_count++] = cell->effects[i];
    rest.holds = cell->holds && rest.effect_count;
    cell_copy_effects(cell, &rest);
}

void cell_copy_effects(Cell *cell, const Cell *from) {
    cell->holds = from->holds;
    cell->effect_count = from->effect_count;
    memmove(cell->effects, from->effects, sizeof cell->effects);
}

bool cell_effects_equal(const Cell *a, const Cell *b) {
    bool is_equal = a->holds == b->holds && a->effect_count == b->effect_count;
    for (int i = 0; is_equal && i < a->effect_count; i++)
        is_equal = effect_equal(&a->effects[i], &b->effects[i]);
    return is_equal;
}

Cell cell_as_played(const Cell *cell, const Cell *above) {
    Cell played = *cell;
    if (above->holds && cell->note == NOTE_KEEP && !cell->effect_count)
        cell_copy_effects(&played, above);
    return played;
}

SongTraits song_traits(const Song *song) {
    SongTraits traits = {.slowest_bpm = song->bpm};
    for (size_t p = 0; p < song->pattern_count; p++) {
        for (size_t r = 0; r < song->patterns[p].row_count; r++) {
            const Row *row = &song->patterns[p].rows[r];
            traits.changes_tempo |= tempo_change_is_set(&row->tempo);
            if (row->tempo.bpm > 0)
                traits.slowest_bpm = fmin(traits.slowest_bpm, row->tempo.bpm);
            if (row->tempo.ramp_rows)
                traits.slowest_bpm = fmin(traits.slowest_bpm, row->tempo.ramp_bpm);
            for (const Cell *cell = row->cells; cell < row->cells + SONG_CHANNELS; cell++)
                for (int i = 0; i < cell->effect_count; i++)
                    traits.effects |= 1u << cell->effects[i].kind;
        }
    }
    return traits;
}

const char *song_pattern_word(const Song *song) {
    return song->is_sound ? "variant" : "pattern";
}

double song_row_seconds(const Song *song) {
    return song->is_sound ? song->row_ms / 1000 : 60 / (song->bpm * song->rows_per_beat);
}

size_t song_variant_count(const Song *song) {
    return song->is_sound ? song->pattern_count : 1;
}

size_t song_place_count(const Song *song) {
    if (song->is_sound)
        return 1;
    return song->order_count ? song->order_count : song->pattern_count;
}

size_t song_loop_end(const Song *song) {
    return song->loop_after ? (size_t)song->loop_after : song_place_count(song);
}

const Pattern *song_pattern_at(const Song *song, int variant, size_t place) {
    if (song->is_sound)
        return &song->patterns[variant];
    return &song->patterns[song->order_count ? (size_t)song->order[place] : place];
}

static int64_t rows_before(const Song *song, int variant, size_t place) {
    int64_t count = 0;
    for (size_t i = 0; i < place; i++)
        count += (int64_t)song_pattern_at(song, variant, i)->row_count;
    return count;
}

int64_t song_row_count(const Song *song, int variant) {
    return rows_before(song, variant, song_place_count(song));
}

int64_t song_intro_row_count(const Song *song) {
    if (!song->loop_to)
        return 0;
    return song->is_sound ? song->loop_to - 1 : rows_before(song, 0, (size_t)song->loop_to - 1);
}

bool song_uses_channel(const Song *song, int channel) {
    for (size_t p = 0; p < song->pattern_count; p++)
        for (size_t r = 0; r < song->patterns[p].row_count; r++)
            if (song->patterns[p].rows[r].cells[channel].note >= NOTE_LOWEST)
                return true;
    return false;
}
