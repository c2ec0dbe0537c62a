#include "studio/edits/song_search.h"

#include <stdio.h>
#include <stdlib.h>

#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "base/maths.h"
#include "base/memory.h"
#include "studio/edits/song_parts.h"

/* Returns false for a word that must be an effect. */
static bool take_word(Span word, const Song *song, Terms *terms) {
    char with_octave[8] = "";
    int64_t number;
    int note, instrument = song_find_instrument(song, word);
    if (word.size <= 2)
        snprintf(with_octave, sizeof with_octave, "%.*s4", (int)word.size, word.data);
    if (instrument >= 0)
        terms->instrument = instrument;
    else if (span_is(word, "none"))
        terms->removes = true;
    else if (span_is(word, "off"))
        terms->note = NOTE_OFF;
    else if (note_parse(word, &note) && note >= NOTE_LOWEST && note <= NOTE_HIGHEST)
        terms->note = note;
    else if (with_octave[0] && !note_parse(word, &note) && note_parse(span_of(with_octave), &note))
        terms->pitch_class = note % 12;
    else if (span_to_int(word, &number) && number >= 0 && number <= SONG_VOLUME_MAX)
        terms->volume = (int)number;
    else
        return span_is(word, ".");
    return true;
}

static bool is_effect_word(Span word) {
    Span name;
    span_take_until(&word, ':', &name);
    for (Effect effect = 1; effect < EFFECT_COUNT; effect++)
        if (song_word_is(name, EFFECTS[effect].name))
            return true;
    return span_is(name, "hold");
}

bool terms_parse(Span text, const Song *song, Terms *terms, Report *report) {
    *terms = (Terms){-1, -1, -1, -1, .removes = false};
    if (!span_trim(text).size)
        return report_error(report, where_file(""),
                            "write a note, an instrument, a volume or an effect");
    Buffer effects = {0};
    bool ok = true;
    buffer_append_text(&effects, ". . .");
    for (Span word; ok && (word = span_take_word(&text)).size;) {
        bool is_value = span_ends_with(buffer_span(&effects), ",");
        if (!is_value && take_word(word, song, terms))
            continue;
        buffer_printf(&effects, " %.*s", (int)word.size, word.data);
        ok = is_value || is_effect_word(word) ||
             report_error(report, where_file(""),
                          "'%.*s' is not a note, a volume from 0 to 15, an effect or one of this "
                          "file's instruments",
                          SPAN_QUOTE(word));
    }
    ok = ok && cell_parse(buffer_span(&effects), song, 0, where_file(""), &terms->effects, report);
    buffer_free(&effects);
    return ok;
}

static bool has_effect(const Cell *cell, const CellEffect *wanted) {
    const CellEffect *effect = cell_effect(cell, wanted->kind);
    for (int i = 0; effect && i < wanted->value_count; i++)
        if ((float)effect_value(effect, i) != wanted->values[i])
            return false;
    return effect;
}

/* `carried` has taken in the cell, so a note is found by an instrument that it inherits. */
static bool terms_match(const Terms *terms, const Cell *cell, Carried carried) {
    bool is_note = cell->note >= NOTE_LOWEST, has_all = !cell_is_empty(cell);
    for (int i = 0; i < terms->effects.effect_count; i++)
        has_all &= has_effect(cell, &terms->effects.effects[i]);
    bool is_told = is_note || terms->effects.effect_count;
    return has_all && (terms->note < 0 || cell->note == terms->note) &&
           (terms->pitch_class < 0 || (is_note && cell->note % 12 == terms->pitch_class)) &&
           (terms->instrument < 0 ||
            ((is_told || cell->has_instrument) && carried.instrument == terms->instrument)) &&
           (terms->volume < 0 ||
            ((is_told || cell->has_volume) && carried.volume == terms->volume));
}

static bool is_within(CellBlock within, const Pattern *pattern, int row, int channel) {
    return (!within.pattern || within.pattern == pattern) && block_holds(within, row, channel);
}

static bool starts_afresh(const Song *song, int slot) {
    return !slot || song->is_sound || slot >= (int)song_place_count(song);
}

bool song_find_next(const Song *song, const Terms *terms, CellBlock within, int *slot, int *row,
                    int *channel) {
    int count, *slots = song_list_slots(song, &count), found[3] = {-1};
    Carried carried[SONG_CHANNELS];
    bool is_past = false, is_done = false;
    for (int s = 0; s < count && !is_done; s++) {
        const Pattern *pattern = &song->patterns[slots[s]];
        for (int c = 0; c < SONG_CHANNELS && starts_afresh(song, s); c++)
            carried[c] = CARRIED_AT_START;
        for (int i = 0; i < (int)pattern->row_count * SONG_CHANNELS && !is_done; i++) {
            int r = i / SONG_CHANNELS, c = i % SONG_CHANNELS;
            carried_take(&carried[c], &pattern->rows[r].cells[c]);
            is_past = s != *slot ? s > *slot : i > *row * SONG_CHANNELS + *channel;
            if ((found[0] < 0 || is_past) && (!within.pattern || s == *slot) &&
                is_within(within, pattern, r, c) &&
                terms_match(terms, &pattern->rows[r].cells[c], carried[c])) {
                found[0] = s, found[1] = r, found[2] = c;
                is_done = is_past;
            }
        }
    }
    free(slots);
    if (found[0] >= 0)
        *slot = found[0], *row = found[1], *channel = found[2];
    return found[0] >= 0;
}

static int note_in_class(int note, int pitch_class) {
    note += (pitch_class - note % 12 + 18) % 12 - 6;
    return note + 12 * ((note < NOTE_LOWEST) - (note > NOTE_HIGHEST));
}

/* `now` is what the channel has before the cell. Returns false if there is no room. */
static bool replace_cell(Cell *cell, const Terms *terms, const Terms *with, Carried now) {
    if (with->removes && !terms->effects.effect_count) {
        *cell = (Cell){.note = cell->note >= NOTE_LOWEST ? NOTE_OFF : NOTE_KEEP};
        return true;
    }
    bool holds = cell->holds, fits = true;
    for (int i = 0;
         i < terms->effects.effect_count && (with->removes || with->effects.effect_count); i++)
        cell_remove_effect(cell, terms->effects.effects[i].kind);
    for (int i = 0; i < with->effects.effect_count; i++)
        fits &= cell_add_effect(cell, with->effects.effects[i]);
    cell->holds = (holds || with->effects.holds) && cell->effect_count;
    if (with->note >= 0)
        cell->note = (uint8_t)with->note;
    else if (with->pitch_class >= 0 && cell->note >= NOTE_LOWEST)
        cell->note = (uint8_t)note_in_class(cell->note, with->pitch_class);
    if (with->instrument >= 0 && (cell->has_instrument || now.instrument != with->instrument))
        cell_set_instrument(cell, with->instrument);
    if (with->volume >= 0 && (cell->has_volume || now.volume != with->volume))
        cell_set_volume(cell, with->volume);
    return fits && cell_is_in_time(cell);
}

int song_replace(Song *song, const Terms *terms, const Terms *with, CellBlock within,
                 int *full_count) {
    Song *before = song_copy(song);
    int slot_count, *slots = song_list_slots(song, &slot_count), count = 0;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        bool *is_counted = memory_new(song->pattern_count, sizeof *is_counted);
        Carried old = CARRIED_AT_START, now = old;
        for (int s = 0; s < slot_count; s++) {
            Pattern *pattern = &song->patterns[slots[s]];
            if (starts_afresh(song, s))
                old = now = CARRIED_AT_START;
            for (int row = 0; row < (int)pattern->row_count; row++) {
                const Cell *was = &before->patterns[slots[s]].rows[row].cells[c];
                Cell *cell = &pattern->rows[row].cells[c], changed = *cell;
                Carried wanted;
                carried_take(&old, was);
                wanted = old;
                if (is_within(within, pattern, row, c) && terms_match(terms, was, old)) {
                    bool fits = replace_cell(&changed, terms, with, now);
                    *cell = fits ? changed : *cell;
                    count += !is_counted[slots[s]];
                    *full_count += !is_counted[slots[s]] && !fits;
                    wanted.instrument =
                        fits && with->instrument >= 0 ? with->instrument : old.instrument;
                    wanted.volume = fits && with->volume >= 0 ? with->volume : old.volume;
                }
                if (cell->note >= NOTE_LOWEST)
                    cell_pin(cell, wanted, now);
                carried_take(&now, cell);
            }
            is_counted[slots[s]] = true;
        }
        free(is_counted);
    }
    free(slots);
    song_free(before);
    return count;
}
