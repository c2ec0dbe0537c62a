#include "audio/song/cell.h"

#include <ctype.h>
#include <string.h>

#include "audio/song/key.h"
#include "base/choices.h"

#define HOLD_WORD "hold"

/* What the reading of one cell needs for its messages. */
typedef struct CellReader {
    const Song *song;
    NameIndex *instruments;
    Where where;
    Report *report;
    int channel_number;
} CellReader;

static bool is_joiner(char letter) {
    return letter == '-' || letter == '_';
}

bool song_word_is(Span word, const char *name) {
    for (size_t i = 0;; i++, name++) {
        while (i < word.size && is_joiner(word.data[i]))
            i++;
        while (is_joiner(*name))
            name++;
        if (i == word.size || !*name)
            return i == word.size && !*name;
        if (tolower((unsigned char)word.data[i]) != *name)
            return false;
    }
}

static bool keeps(Span word) {
    if (word.size != 3)
        return word.size < 3 && span_equal(word, (Span){"..", word.size});
    return span_is(word, "...") || span_is(word, "---") || span_is(word, "…");
}

static Effect find_effect(Span word) {
    Span name;
    span_take_until(&word, ':', &name);
    for (Effect effect = EFFECT_NONE + 1; effect < EFFECT_COUNT; effect++)
        if (song_word_is(name, EFFECTS[effect].name))
            return effect;
    return EFFECT_NONE;
}

int song_find_instrument(const Song *song, Span name) {
    for (int wave = 0; wave < INSTRUMENT_FIRST_OWN; wave++)
        if (song_word_is(name, WAVEFORM_NAMES[wave]))
            return wave;
    for (size_t i = 0; i < song->instrument_count; i++)
        if (span_is(name, song->instruments[i].name))
            return INSTRUMENT_FIRST_OWN + (int)i;
    return -1;
}

/* Files had instruments of their own before the later effects had names. */
bool cell_word_is_reserved(Span word) {
    double number;
    Effect effect = find_effect(word);
    return keeps(word) || (effect && EFFECTS[effect].format == 1) || span_to_double(word, &number);
}

static bool read_note(const CellReader *reader, Span word, Cell *cell) {
    int note;
    if (keeps(word))
        return true;
    if (span_is(word, "off") || span_is(word, "===") || span_is(word, "^^^")) {
        cell->note = NOTE_OFF;
        return true;
    }
    if (strchr("#;", word.data[0]) || span_starts_with(word, "//"))
        return report_error(reader->report, reader->where,
                            "'%.*s' is not a note; a comment begins with --", SPAN_QUOTE(word));
    if (!note_parse(word, &note))
        return report_error(reader->report, reader->where,
                            "'%.*s' in channel %d is not a note; write one like A-4, C#4 or Bb3, "
                            "or 'off', or '.' to keep the last",
                            SPAN_QUOTE(word), reader->channel_number);
    if (note < NOTE_LOWEST || note > NOTE_HIGHEST)
        return report_error(reader->report, reader->where,
                            "the note %.*s in channel %d is out of range; use C-0 to G-9",
                            SPAN_QUOTE(word), reader->channel_number);
    cell->note = (uint8_t)note;
    return true;
}

static bool report_misplaced(const CellReader *reader, Span word, const char *field) {
    return report_error(reader->report, reader->where,
                        "'%.*s' in channel %d stands where the %s belongs; a cell is note, "
                        "instrument, volume and effect, with '.' for one that is kept",
                        SPAN_QUOTE(word), reader->channel_number, field);
}

/* Returns true, after saying so, for a note that should have begun the next channel's cell. */
static bool refuses_note(const CellReader *reader, Span word) {
    int note;
    return note_parse(word, &note) &&
           !report_error(reader->report, reader->where,
                         "channel %d has a second note, %.*s; put '|' between the channels",
                         reader->channel_number, SPAN_QUOTE(word));
}

static bool read_instrument(const CellReader *reader, Span word, Cell *cell) {
    if (keeps(word))
        return true;
    int number = names_find(reader->instruments, word);
    if (number < 0 && (number = song_find_instrument(reader->song, word)) >= 0)
        names_set(reader->instruments, word, number);
    if (number >= 0) {
        cell->has_instrument = true;
        cell->instrument = (uint8_t)number;
        return true;
    }
    if (refuses_note(reader, word))
        return false;
    if (cell_word_is_reserved(word) || find_effect(word))
        return report_misplaced(reader, word, "instrument");
    Choices choices = {.word = word};
    for (int i = 0; i < INSTRUMENT_FIRST_OWN + (int)reader->song->instrument_count &&
                    reader->report->error_count < REPORT_LINES_MAX;
         i++)
        choices_add(&choices, song_instrument(reader->song, i)->name);
    return report_error(reader->report, reader->where,
                        "there is no instrument '%.*s' (channel %d); %s", SPAN_QUOTE(word),
                        reader->channel_number, choices_advice(&choices).text);
}

static bool read_volume(const CellReader *reader, Span word, Cell *cell) {
    int64_t volume;
    if (keeps(word))
        return true;
    if (span_to_int(word, &volume) && volume >= 0 && volume <= SONG_VOLUME_MAX) {
        cell->has_volume = true;
        cell->volume = (uint8_t)volume;
        return true;
    }
    if (refuses_note(reader, word))
        return false;
    if (find_effect(word) || span_is(word, HOLD_WORD))
        return report_misplaced(reader, word, "volume");
    return report_error(reader->report, reader->where,
                        "the volume in channel %d is '%.*s'; use a whole number from 0 to %d",
                        reader->channel_number, SPAN_QUOTE(word), SONG_VOLUME_MAX);
}

/* Takes a word that a space or `stop` ends, and the spaces after it. */
static Span take_up_to(Span *rest, char stop) {
    Span ahead = *rest = span_trim(*rest), word = span_take_word(&ahead), before;
    span_take_until(&word, stop, &before);
    *rest = span_trim(span_skip(*rest, before.size));
    return before;
}

static bool take_mark(Span *rest, const char *mark) {
    bool is_there = span_starts_with(*rest, mark);
    *rest = span_skip(*rest, is_there);
    return is_there;
}

static bool read_value(const CellReader *reader, Span word, CellEffect *effect) {
    const EffectSpec *spec = &EFFECTS[effect->kind];
    if (effect->value_count == EFFECT_VALUES_MAX || !spec->values[effect->value_count].meaning)
        return report_error(reader->report, reader->where,
                            "%s in channel %d has too many values; it takes up to %d, as in %s",
                            spec->name, reader->channel_number, effect->value_count, spec->example);
    const EffectValue *range = &spec->values[effect->value_count];
    double value;
    if (!effect_value_parse(word, &value) || value < range->low || value > range->high ||
        (range->is_whole && value != (int)value))
        return report_error(reader->report, reader->where,
                            "the %s of %s in channel %d is '%.*s'; use %s%g to %g, as in %s",
                            range->meaning, spec->name, reader->channel_number, SPAN_QUOTE(word),
                            range->is_whole ? "a whole number from " : "", range->low, range->high,
                            spec->example);
    if (effect->kind == EFFECT_ARPEGGIO && word.size == 3 && word.data[0] == '0' && value >= 10)
        report_warning(reader->report, reader->where,
                       "arpeggio:%.3s is one step of %g semitones; a tracker's is arpeggio:%c,%c",
                       word.data, value, word.data[1], word.data[2]);
    effect->values[effect->value_count++] = (float)value;
    return true;
}

static bool report_unknown_effect(const CellReader *reader, Span name) {
    double number;
    if (refuses_note(reader, name))
        return false;
    if (effect_value_parse(name, &number))
        return report_error(reader->report, reader->where,
                            "'%.*s' in channel %d belongs to no effect; write values as in "
                            "tremolo:6,8",
                            SPAN_QUOTE(name), reader->channel_number);
    Choices choices = {.word = name};
    for (Effect effect = EFFECT_NONE + 1; effect < EFFECT_COUNT; effect++)
        choices_add(&choices, EFFECTS[effect].name);
    choices_add(&choices, HOLD_WORD);
    return report_error(reader->report, reader->where, "there is no effect '%.*s' (channel %d); %s",
                        SPAN_QUOTE(name), reader->channel_number, choices_advice(&choices).text);
}

static bool add_effect(const CellReader *reader, CellEffect effect, Cell *cell) {
    for (int i = 0; i < cell->effect_count; i++)
        if (effects_clash(cell->effects[i].kind, effect.kind))
            return report_error(reader->report, reader->where,
                                "channel %d has both %s and %s; keep one", reader->channel_number,
                                EFFECTS[cell->effects[i].kind].name, EFFECTS[effect.kind].name);
    return cell_add_effect(cell, effect) ||
           report_error(reader->report, reader->where,
                        "channel %d has too many effects; a cell takes up to %d, and 'hold'",
                        reader->channel_number, CELL_EFFECTS_MAX);
}

static bool read_effect(const CellReader *reader, Span *rest, Cell *cell) {
    Span name = take_up_to(rest, ':');
    bool has_values = take_mark(rest, ":");
    if (span_is(name, HOLD_WORD)) {
        cell->holds = true;
        return !has_values || report_error(reader->report, reader->where,
                                           "hold in channel %d takes no values; it lasts until the "
                                           "channel's next note or effect",
                                           reader->channel_number);
    }
    if (keeps(name) && !has_values)
        return true;
    CellEffect effect = {.kind = find_effect(name)};
    if (!effect.kind)
        return report_unknown_effect(reader, name);
    for (; has_values; has_values = take_mark(rest, ","))
        if (!read_value(reader, take_up_to(rest, ','), &effect))
            return false;
    return add_effect(reader, effect, cell);
}

/* `text` is all that is left of the cell, since spaces may follow a value's comma. */
static bool read_effects(const CellReader *reader, Span text, Cell *cell) {
    while (span_trim(text).size)
        if (!read_effect(reader, &text, cell))
            return false;
    if (cell->holds && !cell->effect_count)
        return report_error(reader->report, reader->where,
                            "hold in channel %d has no effect to hold; write one before it, as in "
                            "'vibrato hold'",
                            reader->channel_number);
    return cell_is_in_time(cell) ||
           report_error(reader->report, reader->where,
                        "channel %d is cut before its delay is over; make the cut the larger, as "
                        "both count from the row's start",
                        reader->channel_number);
}

bool cell_is_in_time(const Cell *cell) {
    const CellEffect *delay = cell_effect(cell, EFFECT_DELAY), *cut = cell_effect(cell, EFFECT_CUT);
    return !delay || !cut || effect_value(delay, 0) < effect_value(cut, 0);
}

bool cell_parse_indexed(Span text, const Song *song, NameIndex *instruments, int channel,
                        Where where, Cell *cell, Report *report) {
    CellReader reader = {song, instruments, where, report, channel + 1};
    *cell = (Cell){0};
    return read_note(&reader, span_take_word(&text), cell) &&
           read_instrument(&reader, span_take_word(&text), cell) &&
           read_volume(&reader, span_take_word(&text), cell) && read_effects(&reader, text, cell);
}

bool cell_parse(Span text, const Song *song, int channel, Where where, Cell *cell, Report *report) {
    NameIndex instruments = {0};
    bool ok = cell_parse_indexed(text, song, &instruments, channel, where, cell, report);
    names_free(&instruments);
    return ok;
}

void cell_write(const Cell *cell, const Song *song, Buffer *out) {
    /* Every export spells out its whole song, and printf() would be most of that. */
    static const char VOLUMES[SONG_VOLUME_MAX + 1][4] = {" 0",  " 1",  " 2",  " 3", " 4",  " 5",
                                                         " 6",  " 7",  " 8",  " 9", " 10", " 11",
                                                         " 12", " 13", " 14", " 15"};
    if (cell->note >= NOTE_LOWEST)
        buffer_append_text(out, note_name(cell->note).text);
    else
        buffer_append_text(out, cell->note == NOTE_OFF ? "off" : ".");
    if (cell->has_instrument || cell->has_volume || cell->effect_count) {
        buffer_append_text(out, " ");
        buffer_append_text(out, cell->has_instrument ? song_instrument(song, cell->instrument)->name
                                                     : ".");
    }
    if (cell->has_volume)
        buffer_append_text(out, VOLUMES[cell->volume]);
    if (cell->effect_count)
        buffer_append_text(out, cell->has_volume ? " " : " . ");
    cell_write_effects(cell, out);
}

void cell_write_effects(const Cell *cell, Buffer *out) {
    for (int i = 0; i < cell->effect_count; i++) {
        buffer_append_text(out, i ? " " : "");
        effect_write(&cell->effects[i], out);
    }
    if (cell->holds)
        buffer_append_text(out, " " HOLD_WORD);
}
