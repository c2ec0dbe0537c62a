#include "studio/edits/song_parts.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/settings.h"
#include "base/maths.h"
#include "base/memory.h"
#include "studio/edits/song_edit.h"

int *song_list_slots(const Song *song, int *count) {
    int *slots = memory_new(song->order_count + song->pattern_count, sizeof *slots);
    bool *is_listed = memory_new(song->pattern_count, sizeof *is_listed);
    *count = 0;
    for (size_t i = 0; i < song->order_count; i++)
        is_listed[slots[(*count)++] = song->order[i]] = true;
    for (size_t i = 0; i < song->pattern_count; i++)
        if (!is_listed[i])
            slots[(*count)++] = (int)i;
    free(is_listed);
    return slots;
}

int song_slot_count(const Song *song) {
    int count;
    free(song_list_slots(song, &count));
    return count;
}

int song_slot_pattern(const Song *song, int slot) {
    if (slot < (int)song->order_count)
        return song->order[slot];
    if (!song->order_count)
        return int_min(slot, (int)song->pattern_count - 1);
    int count, *slots = song_list_slots(song, &count), pattern = slots[int_min(slot, count - 1)];
    free(slots);
    return pattern;
}

/* A name of letters goes on through the alphabet, and any other gets a number. */
static void name_after(SongName name, const char *model, bool (*is_taken)(const Song *, Span),
                       const Song *song) {
    Span stem = span_of(model);
    for (char letter = 'a'; !stem.size && letter <= 'z'; letter++) {
        song_name_set(name, (Span){&letter, 1});
        if (!is_taken(song, span_of(name)))
            return;
    }
    while (stem.size && isdigit((unsigned char)stem.data[stem.size - 1]))
        stem.size--;
    stem.size = span_utf8_size((Span){stem.data, stem.size < 40 ? stem.size : 40});
    for (int number = 2;; number++) {
        char text[SONG_NAME_SIZE + 16];
        snprintf(text, sizeof text, "%.*s%d", stem.size ? (int)stem.size : 1,
                 stem.size ? stem.data : "p", number);
        song_name_set(name, span_of(text));
        if (!is_taken(song, span_of(name)))
            return;
    }
}

static bool names_pattern(const Song *song, Span name) {
    return song_find_pattern(song, name) >= 0;
}

static bool names_instrument(const Song *song, Span name) {
    return song_find_instrument(song, name) >= 0 || cell_word_is_reserved(name);
}

static void spell_out_order(Song *song) {
    if (song->is_sound || song->order_count)
        return;
    for (size_t i = 0; i < song->pattern_count; i++)
        *ARRAY_PUSH(song->order, song->order_count) = (int)i;
    if (!song->patterns[0].name[0]) {
        SongName name;
        name_after(name, "", names_pattern, song);
        memcpy(song->patterns[0].name, name, sizeof name);
    }
}

static int add_pattern(Song *song, int model, bool with_notes) {
    SongName name = "";
    if (!song->is_sound)
        name_after(name, with_notes ? song->patterns[model].name : "", names_pattern, song);
    Pattern *pattern = song_add_pattern(song, span_of(name));
    pattern_resize(pattern, song->patterns[model].row_count);
    pattern->rows_per_beat = song->patterns[model].rows_per_beat;
    pattern->beats_per_bar = song->patterns[model].beats_per_bar;
    pattern->metre = song->patterns[model].metre;
    for (size_t i = 0; with_notes && i < pattern->row_count; i++) {
        memcpy(pattern->rows[i].cells, song->patterns[model].rows[i].cells,
               sizeof pattern->rows[i].cells);
        pattern->rows[i].cue = song->patterns[model].rows[i].cue;
        TempoChange tempo = song->patterns[model].rows[i].tempo;
        pattern->rows[i].tempo = (TempoChange){tempo.bpm, tempo.ramp_bpm, tempo.ramp_rows, 0, 0};
    }
    return (int)song->pattern_count - 1;
}

int song_insert_slot(Song *song, int slot, SlotFilling filling) {
    spell_out_order(song);
    int pattern = song_slot_pattern(song, slot);
    if (filling != SLOT_REPEAT || song->is_sound)
        pattern = add_pattern(song, pattern, filling != SLOT_EMPTY);
    if (song->is_sound)
        return pattern;
    int place = int_min(slot + 1, (int)song->order_count);
    (void)ARRAY_PUSH(song->order, song->order_count);
    memmove(song->order + place + 1, song->order + place,
            (song->order_count - 1 - (size_t)place) * sizeof(int));
    song->order[place] = pattern;
    song->loop_to += song->loop_to > place;
    song->loop_after += song->loop_after >= place;
    return place;
}

void song_clone_slot(Song *song, int slot) {
    spell_out_order(song);
    song->order[slot] = add_pattern(song, song->order[slot], true);
}

static void delete_pattern(Song *song, int pattern) {
    free(song->patterns[pattern].rows);
    song->pattern_count--;
    memmove(song->patterns + pattern, song->patterns + pattern + 1,
            (song->pattern_count - (size_t)pattern) * sizeof(Pattern));
    for (size_t i = 0; i < song->order_count; i++)
        song->order[i] -= song->order[i] > pattern;
}

static bool is_spare(const Song *song, int pattern) {
    for (size_t i = 0; i < song->order_count; i++)
        if (song->order[i] == pattern)
            return false;
    CellBlock whole = block_of_pattern(&song->patterns[pattern]);
    for (Cell *cell = NULL; (cell = block_next(whole, cell));)
        if (!cell_is_empty(cell))
            return false;
    return true;
}

int song_remove_slot(Song *song, int slot) {
    int pattern = song_slot_pattern(song, slot);
    if (song->is_sound ? song->pattern_count == 1 : slot == 0 && song_place_count(song) == 1)
        return 0;
    spell_out_order(song);
    if (slot >= (int)song->order_count) {
        delete_pattern(song, pattern);
        return int_min(slot, song_slot_count(song) - 1);
    }
    song->order_count--;
    memmove(song->order + slot, song->order + slot + 1,
            (song->order_count - (size_t)slot) * sizeof(int));
    song->loop_after -= song->loop_after > slot;
    song->loop_to -= song->loop_to > slot + 1;
    if (is_spare(song, pattern))
        delete_pattern(song, pattern);
    return int_min(slot, (int)song->order_count - 1);
}

int song_move_slot(Song *song, int slot, int direction) {
    int other = slot + direction;
    if (song->is_sound || other < 0 || int_max(slot, other) >= (int)song_place_count(song))
        return slot;
    spell_out_order(song);
    int pattern = song->order[slot];
    song->order[slot] = song->order[other];
    song->order[other] = pattern;
    return other;
}

void song_set_slot(Song *song, int slot, int pattern) {
    spell_out_order(song);
    if (slot < (int)song->order_count)
        song->order[slot] = pattern;
}

bool song_rename_pattern(Song *song, int pattern, Span name, Report *report) {
    Where where = where_file("");
    int other = song_find_pattern(song, name);
    if (!song_name_check(name, "a pattern", where, report))
        return false;
    if (other >= 0 && other != pattern)
        return report_error(report, where, "'%.*s' is taken; choose another name",
                            SPAN_QUOTE(name));
    song_name_set(song->patterns[pattern].name, name);
    return true;
}

int song_adopt_instrument(Song *song, const Instrument *instrument) {
    Instrument copy = *instrument;
    if (names_instrument(song, span_of(copy.name)))
        name_after(copy.name, instrument->name, names_instrument, song);
    copy.line = 0;
    memset(copy.setting_lines, 0, sizeof copy.setting_lines);
    *song_add_instrument(song, span_of("")) = copy;
    return song_playable_count(song) - 1;
}

void song_delete_instrument(Song *song, int number) {
    size_t index = (size_t)(number - INSTRUMENT_FIRST_OWN);
    int wave = song->instruments[index].wave < INSTRUMENT_FIRST_OWN ? song->instruments[index].wave
                                                                    : WAVE_SINE;
    for (size_t p = 0; p < song->pattern_count; p++) {
        CellBlock whole = block_of_pattern(&song->patterns[p]);
        for (Cell *cell = NULL; (cell = block_next(whole, cell));)
            if (cell->has_instrument && cell->instrument >= number)
                cell_set_instrument(cell, cell->instrument == number ? wave : cell->instrument - 1);
    }
    song->instrument_count--;
    memmove(song->instruments + index, song->instruments + index + 1,
            (song->instrument_count - index) * sizeof(Instrument));
}

bool song_rename_instrument(Song *song, int number, Span name, Report *report) {
    Where where = where_file("");
    if (!song_name_check(name, "an instrument", where, report))
        return false;
    if (names_instrument(song, name) && song_find_instrument(song, name) != number)
        return report_error(
            report, where,
            "'%.*s' is taken; use a name that is not a number, a waveform, an effect "
            "or another instrument",
            SPAN_QUOTE(name));
    song_name_set(song->instruments[number - INSTRUMENT_FIRST_OWN].name, name);
    return true;
}
