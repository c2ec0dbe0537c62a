#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/file.h"
#include "audio/song/key.h"
#include "audio/song/settings.h"
#include "base/choices.h"
#include "base/lines.h"
#include "base/memory.h"

typedef enum LineKind { LINE_ROW, LINE_SETTING, LINE_INSTRUMENT, LINE_PATTERN, LINE_CUE } LineKind;

typedef struct Statement {
    LineKind kind;
    Span key, value; /* the value of a heading is its name, and of a row, all of it */
} Statement;

typedef struct Reader {
    Song *song;
    Report *report;
    Where where;
    NameIndex patterns, instruments, cues;
    /* The block that is open, and how many of each kind have been. */
    Instrument *instrument;
    Pattern *pattern;
    size_t instruments_seen, patterns_seen;
    int cue, cue_line; /* waiting for its row */
} Reader;

static const char *pattern_word(const Song *song) {
    return song->is_sound ? "variant" : "pattern";
}

static bool looks_like_row(Span line) {
    Span cell;
    int note;
    bool has_bar = span_take_until(&line, '|', &cell);
    return has_bar || note_parse(span_take_word(&cell), &note);
}

/* Also takes "pattern: a" and "pattern a:", which are how people write headings. */
static bool read_heading(Span line, Statement *statement) {
    static const struct {
        const char *word;
        LineKind kind;
    } headings[] = {{"instrument", LINE_INSTRUMENT},
                    {"pattern", LINE_PATTERN},
                    {"variant", LINE_PATTERN},
                    {"cue", LINE_CUE}};
    Span word = span_take_word(&line), name = span_trim(line);
    word.size -= span_ends_with(word, ":");
    name.size -= span_ends_with(name, ":");
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        if (span_is(word, headings[i].word)) {
            *statement = (Statement){headings[i].kind, word, name};
            return true;
        }
    }
    return false;
}

static bool next_statement(Reader *reader, Lines *lines, Statement *statement) {
    Span line = {0};
    while (line.size == 0) {
        if (!lines_next(lines, &line))
            return false;
        line = span_strip_comment(line);
    }
    reader->where = lines->where;
    if (read_heading(line, statement))
        return true;
    statement->kind = LINE_SETTING;
    if (looks_like_row(line) || !line_split_setting(line, &statement->key, &statement->value))
        *statement = (Statement){LINE_ROW, line, line};
    return true;
}

static bool report_limit(Reader *reader, const char *what, int limit) {
    return report_error(reader->report, reader->where, "there are too many %ss; the limit is %d",
                        what, limit);
}

static bool declare_instrument(Reader *reader, Span name) {
    Song *song = reader->song;
    if (song->instrument_count == SONG_INSTRUMENTS_MAX)
        return report_limit(reader, "instrument", SONG_INSTRUMENTS_MAX);
    if (song_name_check(name, "an instrument", reader->where, reader->report) &&
        (song_find_instrument(song, name) >= 0 || cell_word_is_reserved(name)))
        report_error(reader->report, reader->where,
                     "the name '%.*s' is taken; use one that is not a number, a waveform, an "
                     "effect or another instrument",
                     SPAN_QUOTE(name));
    song_add_instrument(song, name)->line = reader->where.line;
    return true;
}

static bool declare_pattern(Reader *reader, const Statement *heading) {
    Song *song = reader->song;
    const char *word = pattern_word(song);
    Span name = heading->value;
    int earlier = name.size ? names_find(&reader->patterns, name) : -1;
    if (song->pattern_count == SONG_PATTERNS_MAX)
        return report_limit(reader, word, SONG_PATTERNS_MAX);
    if (!span_is(heading->key, word))
        report_error(reader->report, reader->where, "a %s has no %.*ss; write '%s %.*s'",
                     song->is_sound ? "sound" : "song", SPAN_QUOTE(heading->key), word,
                     SPAN_QUOTE(name));
    else if (earlier >= 0)
        report_error(reader->report, reader->where,
                     "there is already a %s '%.*s', on line %d; give this one another name", word,
                     SPAN_QUOTE(name), song->patterns[earlier].line);
    else if (name.size || !song->is_sound)
        song_name_check(name, song->is_sound ? "a variant" : "a pattern", reader->where,
                        reader->report);
    if (earlier < 0)
        names_set(&reader->patterns, name, (int)song->pattern_count);
    song_add_pattern(song, name)->line = reader->where.line;
    return true;
}

/* Finds every name first, so that one may be used above its block. Returns false at a limit. */
static bool declare_all(Reader *reader, Lines lines) {
    size_t row_count = 0;
    for (Statement statement; next_statement(reader, &lines, &statement);) {
        if (statement.kind == LINE_INSTRUMENT && !declare_instrument(reader, statement.value))
            return false;
        if (statement.kind == LINE_PATTERN && !declare_pattern(reader, &statement))
            return false;
        if (statement.kind == LINE_ROW && ++row_count > SONG_ROWS_MAX)
            return report_limit(reader, "row", SONG_ROWS_MAX);
        if (statement.kind == LINE_ROW && reader->song->pattern_count == 0)
            song_add_pattern(reader->song, span_of(""));
    }
    return true;
}

static void warn_of_unknown_key(Reader *reader, Span key) {
    Choices choices = {.word = key};
    const Setting *table = reader->instrument ? INSTRUMENT_SETTINGS : SONG_SETTINGS;
    for (; table->key && reader->report->warning_count < REPORT_LINES_MAX; table++)
        if (setting_applies(table, reader->song))
            choices_add(&choices, table->key);
    const char *owner = reader->song->is_sound ? "a sound" : "a song";
    report_warning(reader->report, reader->where, "%s has no setting '%.*s', so it is ignored; %s",
                   reader->instrument ? "an instrument" : owner, SPAN_QUOTE(key),
                   choices_advice(&choices).text);
}

static void read_setting(Reader *reader, Span key, Span value) {
    const Setting *setting = reader->instrument ? setting_find(INSTRUMENT_SETTINGS, key) : NULL;
    void *owner = reader->song;
    int *line;
    if (setting) {
        owner = reader->instrument;
        line = &reader->instrument->setting_lines[setting - INSTRUMENT_SETTINGS];
    } else if ((setting = setting_find(SONG_SETTINGS, key)) &&
               setting_applies(setting, reader->song)) {
        line = &reader->song->setting_lines[setting - SONG_SETTINGS];
    } else {
        warn_of_unknown_key(reader, key);
        return;
    }
    if (*line)
        report_error(reader->report, reader->where, "%s is already set, on line %d; keep one",
                     setting->key, *line);
    else if (value.size == 0)
        report_error(reader->report, reader->where, "%s has no value; give one or remove the line",
                     setting->key);
    else
        setting_parse(setting, owner, value, reader->where, reader->report);
    *line = reader->where.line;
}

static bool report_setting_without_colon(Reader *reader, Span line) {
    Span word = span_take_word(&line), key;
    span_take_until(&word, '=', &key);
    const Setting *setting = setting_find(SONG_SETTINGS, key);
    if (!setting)
        setting = setting_find(INSTRUMENT_SETTINGS, key);
    if (setting)
        report_error(reader->report, reader->where, "this setting has no colon; write '%s: VALUE'",
                     setting->key);
    return setting != NULL;
}

static void read_cells(Reader *reader, Span line, Row *row) {
    for (int channel = 0; line.size; channel++) {
        Span text;
        span_take_until(&line, '|', &text);
        if (channel < SONG_CHANNELS) {
            cell_parse_indexed(text, reader->song, &reader->instruments, channel, reader->where,
                               &row->cells[channel], reader->report);
        } else if (span_trim(text).size) {
            report_error(reader->report, reader->where,
                         "this row has more than %d channels; use up to %d, parted by '|'",
                         SONG_CHANNELS, SONG_CHANNELS);
            return;
        }
    }
}

static void read_row(Reader *reader, Span line) {
    if (!looks_like_row(line) && report_setting_without_colon(reader, line))
        return;
    if (reader->patterns_seen == 0)
        reader->patterns_seen++;
    else if (!reader->pattern)
        report_error(reader->report, reader->where,
                     "this row follows an instrument; put '%s NAME' above it, or move the "
                     "instrument above the rows",
                     pattern_word(reader->song));
    reader->instrument = NULL;
    reader->pattern = &reader->song->patterns[reader->patterns_seen - 1];
    Row *row = ARRAY_PUSH(reader->pattern->rows, reader->pattern->row_count);
    *row = (Row){.line = reader->where.line, .cue = reader->cue, .cue_line = reader->cue_line};
    reader->cue = reader->cue_line = 0;
    read_cells(reader, line, row);
}

static void refuse_waiting_cue(Reader *reader) {
    if (reader->cue)
        report_error(reader->report, (Where){reader->where.file, reader->cue_line},
                     "no row follows this cue; put each cue just above the row that it marks");
    reader->cue = reader->cue_line = 0;
}

static void read_cue(Reader *reader, Span name) {
    refuse_waiting_cue(reader);
    if (!song_name_check(name, "a cue", reader->where, reader->report))
        return;
    reader->cue = song_add_indexed_cue(reader->song, &reader->cues, name);
    reader->cue_line = reader->where.line;
    if (!reader->cue)
        report_limit(reader, "cue name", SONG_CUES_MAX);
}

static void read_statement(Reader *reader, const Statement *statement) {
    if (statement->kind == LINE_ROW) {
        read_row(reader, statement->value);
    } else if (statement->kind == LINE_SETTING) {
        read_setting(reader, statement->key, statement->value);
    } else if (statement->kind == LINE_CUE) {
        read_cue(reader, statement->value);
    } else {
        refuse_waiting_cue(reader);
        Song *song = reader->song;
        bool is_pattern = statement->kind == LINE_PATTERN;
        reader->pattern = is_pattern ? &song->patterns[reader->patterns_seen++] : NULL;
        reader->instrument = is_pattern ? NULL : &song->instruments[reader->instruments_seen++];
    }
}

static Where where_set(const Reader *reader, const Setting *table, const int *lines,
                       const char *key) {
    return (Where){reader->where.file, lines[setting_find(table, span_of(key)) - table]};
}

static void check_instrument(Reader *reader, Instrument *instrument) {
    Where where = {reader->where.file, instrument->line};
    const int *lines = instrument->setting_lines;
    bool is_drawn = instrument->wave == WAVE_DRAWN || instrument->wave2 == WAVE_DRAWN;
    if (instrument->wave == WAVE_NONE)
        report_error(reader->report, where_set(reader, INSTRUMENT_SETTINGS, lines, "wave"),
                     "only wave2 can be 'none'; name a waveform");
    if (is_drawn && !instrument->cycle.count)
        report_error(reader->report, where,
                     "a drawn wave needs its shape; add a line like 'cycle: 0 8 3 -8'");
    if (!is_drawn && instrument->cycle.count)
        report_warning(reader->report, where, "its cycle is not used; add 'wave: drawn'");
    Where cutoff = where_set(reader, INSTRUMENT_SETTINGS, lines, "cutoff_hz");
    if (cutoff.line && !where_set(reader, INSTRUMENT_SETTINGS, lines, "filter").line)
        report_warning(reader->report, cutoff, "the cutoff is not used; add 'filter: lowpass'");
    double echo_seconds = instrument->echo_rows * song_row_seconds(reader->song);
    if (instrument->echo_rows > 0 && instrument->echo_ms > 0)
        report_error(reader->report, where, "it has both echo_ms and echo_rows; keep one");
    else if (echo_seconds > ECHO_SECONDS_MAX)
        report_error(reader->report, where_set(reader, INSTRUMENT_SETTINGS, lines, "echo_rows"),
                     "the echo is %g s at this tempo; the limit is %d s", echo_seconds,
                     ECHO_SECONDS_MAX);
}

static void check_loop(Reader *reader) {
    const Song *song = reader->song;
    size_t last = song_place_count(song);
    if (song->is_sound) {
        last = SONG_ROWS_MAX;
        for (size_t i = 0; i < song->pattern_count; i++)
            last = song->patterns[i].row_count < last ? song->patterns[i].row_count : last;
    }
    if ((size_t)song->loop_to > last)
        report_error(reader->report,
                     where_set(reader, SONG_SETTINGS, song->setting_lines, "loop_to"),
                     "loop_to is %d, past the last %s; use 1 to %zu, or 'none'", song->loop_to,
                     song->is_sound ? "row" : "place in the order", last);
}

static void check_whole(Reader *reader) {
    const Song *song = reader->song;
    for (size_t i = 0; i < song->instrument_count; i++)
        check_instrument(reader, &song->instruments[i]);
    bool has_rows = song->pattern_count > 0;
    if (!has_rows)
        report_error(reader->report, reader->where,
                     "there are no rows; add one such as 'A-4 sine 15'");
    for (size_t i = 0; i < song->pattern_count; i++)
        if (!song->patterns[i].row_count)
            has_rows = report_error(
                reader->report, (Where){reader->where.file, song->patterns[i].line},
                "this %s has no rows; add one, or '.' for an empty row", pattern_word(song));
    if (!has_rows)
        return;
    check_loop(reader);
    Where order = where_set(reader, SONG_SETTINGS, song->setting_lines, "order");
    if (song_row_count(song, 0) > SONG_ROWS_MAX)
        report_error(reader->report, order, "the order plays too many rows; the limit is %d",
                     SONG_ROWS_MAX);
    if (order.line && !song->patterns[0].name[0])
        report_error(reader->report, (Where){order.file, song->patterns[0].rows[0].line},
                     "the order cannot name these rows; put 'pattern NAME' above them");
}

Song *song_parse(Span text, Where start, bool is_sound, Report *report) {
    Lines lines = lines_of(text, start);
    int errors_before = report->error_count;
    if (!lines_read_signature(&lines, is_sound ? "sound" : "song", SONG_FORMAT_VERSION, report))
        return NULL;
    Reader reader = {.song = song_new(is_sound),
                     .report = report,
                     .where = lines.where,
                     .patterns.ignores_case = true,
                     .instruments.ignores_case = true};
    if (declare_all(&reader, lines)) {
        for (Statement statement; next_statement(&reader, &lines, &statement);)
            read_statement(&reader, &statement);
        refuse_waiting_cue(&reader);
        /* A mistake above would show here again as others that it causes. */
        if (report->error_count == errors_before)
            check_whole(&reader);
    }
    names_free(&reader.patterns);
    names_free(&reader.instruments);
    names_free(&reader.cues);
    if (report->error_count == errors_before)
        return reader.song;
    song_free(reader.song);
    return NULL;
}
