#include "audio/song/cell.h"

#include <ctype.h>
#include <string.h>

#include "audio/song/key.h"
#include "base/choices.h"

typedef struct ValueRange {
    const char *meaning;
    double low, high;
} ValueRange;

typedef struct EffectSyntax {
    const char *name, *example;
    ValueRange values[EFFECT_VALUES_MAX];
} EffectSyntax;

#define CHORD_STEP                                                                                 \
    { "step in semitones", -48, 48 }

static const EffectSyntax EFFECTS[EFFECT_COUNT] = {
    [EFFECT_NONE] = {".", ".", {{0}}},
    [EFFECT_TREMOLO] = {"tremolo", "tremolo:6,8", {{"rate in Hz", 0.1, 100}, {"depth", 0, 15}}},
    [EFFECT_VIBRATO] = {"vibrato",
                        "vibrato:6,30",
                        {{"rate in Hz", 0.1, 100}, {"depth in cents", 0, 1200}}},
    [EFFECT_SLIDE] = {"slide", "slide:0.25", {{"share of the time", 0, 1}}},
    [EFFECT_DROP] = {"drop", "drop:12", {{"fall in semitones", -96, 96}}},
    [EFFECT_FADE_IN] = {"fade-in", "fade-in:4", {{"starting volume", 0, 15}}},
    [EFFECT_FADE_OUT] = {"fade-out", "fade-out:4", {{"final volume", 0, 15}}},
    [EFFECT_ARPEGGIO] = {"arpeggio", "arpeggio:3,7", {CHORD_STEP, CHORD_STEP, CHORD_STEP}},
};

/* What the reading of one cell needs for its messages. */
typedef struct CellReader {
    const Song *song;
    NameIndex *instruments;
    Where where;
    Report *report;
    int channel_number;
} CellReader;

const char *effect_name(Effect effect) {
    return EFFECTS[effect].name;
}

bool song_word_is(Span word, const char *name) {
    for (size_t i = 0;; i++, name++) {
        while (i < word.size && (word.data[i] == '-' || word.data[i] == '_'))
            i++;
        name += strspn(name, "-_");
        if (i == word.size || !*name)
            return i == word.size && !*name;
        if (tolower((unsigned char)word.data[i]) != *name)
            return false;
    }
}

static bool keeps(Span word) {
    return word.size == 0 || span_is(word, ".") || span_is(word, "..") || span_is(word, "...") ||
           span_is(word, "---") || span_is(word, "…");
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

bool cell_word_is_reserved(Span word) {
    double number;
    return keeps(word) || find_effect(word) || span_to_double(word, &number);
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
    if (cell_word_is_reserved(word))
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
    if (refuses_note(reader, word))
        return false;
    if (find_effect(word))
        return report_misplaced(reader, word, "volume");
    if (!span_to_int(word, &volume) || volume < 0 || volume > SONG_VOLUME_MAX)
        return report_error(reader->report, reader->where,
                            "the volume in channel %d is '%.*s'; use a whole number from 0 to %d",
                            reader->channel_number, SPAN_QUOTE(word), SONG_VOLUME_MAX);
    cell->has_volume = true;
    cell->volume = (uint8_t)volume;
    return true;
}

static bool read_values(const CellReader *reader, Span values, Cell *cell) {
    const EffectSyntax *syntax = &EFFECTS[cell->effect];
    for (bool more = true; more; cell->value_count++) {
        Span word;
        double value;
        more = span_take_until(&values, ',', &word);
        word = span_trim(word);
        if (cell->value_count == EFFECT_VALUES_MAX || !syntax->values[cell->value_count].meaning)
            return report_error(reader->report, reader->where,
                                "%s in channel %d has too many values; it takes up to %d, as in %s",
                                syntax->name, reader->channel_number, cell->value_count,
                                syntax->example);
        const ValueRange *range = &syntax->values[cell->value_count];
        if (!span_to_double(word, &value) || value < range->low || value > range->high)
            return report_error(reader->report, reader->where,
                                "the %s of %s in channel %d is '%.*s'; use %g to %g, as in %s",
                                range->meaning, syntax->name, reader->channel_number,
                                SPAN_QUOTE(word), range->low, range->high, syntax->example);
        if (cell->effect == EFFECT_ARPEGGIO && word.size == 3 && word.data[0] == '0' && value >= 10)
            report_warning(
                reader->report, reader->where,
                "arpeggio:%.3s is one step of %g semitones; a tracker's is arpeggio:%c,%c",
                word.data, value, word.data[1], word.data[2]);
        cell->values[cell->value_count] = (float)value;
    }
    return true;
}

/* `text` is all that is left of the cell, since spaces may follow a value's comma. */
static bool read_effect(const CellReader *reader, Span text, Cell *cell) {
    Span values = text, head;
    bool has_values = span_take_until(&values, ':', &head);
    Span name = span_take_word(&head);
    cell->effect = find_effect(name);
    if (refuses_note(reader, name))
        return false;
    if (!cell->effect && (has_values || !keeps(name))) {
        Choices choices = {.word = name};
        for (Effect effect = EFFECT_NONE + 1; effect < EFFECT_COUNT; effect++)
            choices_add(&choices, EFFECTS[effect].name);
        return report_error(reader->report, reader->where,
                            "there is no effect '%.*s' (channel %d); %s", SPAN_QUOTE(name),
                            reader->channel_number, choices_advice(&choices).text);
    }
    if (span_trim(head).size)
        return report_error(reader->report, reader->where,
                            "'%.*s' follows the effect in channel %d; a cell has one effect, with "
                            "any values as in tremolo:6,8, and '|' parts the channels",
                            SPAN_QUOTE(span_trim(head)), reader->channel_number);
    return !has_values || read_values(reader, values, cell);
}

bool cell_parse_indexed(Span text, const Song *song, NameIndex *instruments, int channel,
                        Where where, Cell *cell, Report *report) {
    CellReader reader = {song, instruments, where, report, channel + 1};
    *cell = (Cell){0};
    return read_note(&reader, span_take_word(&text), cell) &&
           read_instrument(&reader, span_take_word(&text), cell) &&
           read_volume(&reader, span_take_word(&text), cell) && read_effect(&reader, text, cell);
}

bool cell_parse(Span text, const Song *song, int channel, Where where, Cell *cell, Report *report) {
    NameIndex instruments = {0};
    bool ok = cell_parse_indexed(text, song, &instruments, channel, where, cell, report);
    names_free(&instruments);
    return ok;
}

void cell_write(const Cell *cell, const Song *song, Buffer *out) {
    if (cell->note >= NOTE_LOWEST)
        buffer_append_text(out, note_name(cell->note).text);
    else
        buffer_append_text(out, cell->note == NOTE_OFF ? "off" : ".");
    if (cell->has_instrument || cell->has_volume || cell->effect)
        buffer_printf(out, " %s",
                      cell->has_instrument ? song_instrument(song, cell->instrument)->name : ".");
    if (cell->has_volume)
        buffer_printf(out, " %d", cell->volume);
    if (cell->effect)
        buffer_printf(out, "%s %s", cell->has_volume ? "" : " .", effect_name(cell->effect));
    for (int i = 0; i < cell->value_count; i++)
        buffer_printf(out, "%c%g", i ? ',' : ':', cell->values[i]);
}
