#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/file.h"
#include "audio/song/key.h"
#include "audio/song/settings.h"
#include "audio/song/validate.h"
#include "base/choices.h"
#include "base/file_name.h"
#include "base/lines.h"
#include "base/memory.h"

typedef enum LineKind {
    LINE_ROW,
    LINE_SETTING,
    LINE_INSTRUMENT,
    LINE_PATTERN,
    LINE_CUE,
    LINE_TEMPO
} LineKind;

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
    /* Waiting for their row. */
    int cue, cue_line;
    TempoChange tempo;
} Reader;

static bool looks_like_row(Span line) {
    Span cell;
    int note;
    bool has_bar = span_take_until(&line, '|', &cell);
    return has_bar || note_parse(span_take_word(&cell), &note);
}

/* Also takes "pattern: a" and "pattern a:", which are how people write headings. The line must not
   be blank. */
static bool read_heading(Span line, Statement *statement) {
    const struct {
        Span word;
        LineKind kind;
    } headings[] = {{span_of("instrument"), LINE_INSTRUMENT},
                    {span_of("pattern"), LINE_PATTERN},
                    {span_of("variant"), LINE_PATTERN},
                    {span_of("cue"), LINE_CUE},
                    {span_of("tempo"), LINE_TEMPO}};
    Span word = span_take_word(&line);
    word.size -= word.data[word.size - 1] == ':';
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        if (word.size == headings[i].word.size && span_is(word, headings[i].word.data)) {
            Span name = span_trim(line);
            name.size -= span_ends_with(name, ":");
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
    /* At the top of a file, "tempo: 90" is a slip for `bpm`, and gets that advice. */
    bool has_colon = memchr(line.data, ':', line.size);
    if (read_heading(line, statement) && !(statement->kind == LINE_TEMPO && has_colon))
        return true;
    statement->kind = LINE_SETTING;
    if (!has_colon || looks_like_row(line) ||
        !line_split_setting(line, &statement->key, &statement->value))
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
    const char *word = song_pattern_word(song);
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
    if (span_is(key, "tempo") && !reader->song->is_sound) {
        report_warning(reader->report, reader->where,
                       "'tempo:' is ignored here; write 'bpm: 90' for the song's tempo, or "
                       "'tempo 90' above a row to change it");
        return;
    }
    report_warning(reader->report, reader->where, "%s has no setting '%.*s', so it is ignored; %s",
                   reader->instrument ? "an instrument" : owner, SPAN_QUOTE(key),
                   choices_advice(&choices).text);
}

static void refuse_waiting_tempo(Reader *reader) {
    const TempoChange *tempo = &reader->tempo;
    if (tempo_change_is_set(tempo))
        report_error(reader->report,
                     (Where){reader->where.file, tempo->line ? tempo->line : tempo->ramp_line},
                     "no row follows this tempo; put it just above the row at which it starts");
    reader->tempo = (TempoChange){0};
}

static void read_tempo(Reader *reader, Span text) {
    TempoChange *waiting = &reader->tempo, read = {0};
    if (reader->song->is_sound) {
        report_error(reader->report, reader->where, "a sound has no tempo; set 'row_ms' instead");
    } else if (!tempo_parse(text, reader->where, &read, reader->report)) {
        return;
    } else if (waiting->ramp_rows || (waiting->bpm > 0 && !read.ramp_rows)) {
        report_error(reader->report, reader->where,
                     "this row already has a tempo, on line %d; keep one, or follow a plain tempo "
                     "with a ramp",
                     waiting->ramp_rows ? waiting->ramp_line : waiting->line);
    } else if (read.ramp_rows) {
        *waiting = (TempoChange){waiting->bpm, read.ramp_bpm, read.ramp_rows, waiting->line,
                                 reader->where.line};
    } else {
        *waiting = (TempoChange){.bpm = read.bpm, .line = reader->where.line};
    }
}

static void take_setting(Reader *reader, const Setting *setting, void *owner, int *line,
                         Span value) {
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

static void read_setting(Reader *reader, Span key, Span value) {
    Song *song = reader->song;
    Instrument *instrument = reader->instrument;
    Pattern *pattern = song->is_sound ? NULL : reader->pattern;
    const Setting *setting;
    if (instrument && (setting = setting_find(INSTRUMENT_SETTINGS, key)))
        take_setting(reader, setting, instrument,
                     &instrument->setting_lines[setting - INSTRUMENT_SETTINGS], value);
    else if (pattern && pattern->line && (setting = setting_find(PATTERN_SETTINGS, key)))
        take_setting(reader, setting, pattern, &pattern->setting_lines[setting - PATTERN_SETTINGS],
                     value);
    else if (pattern && span_is(key, "tempo"))
        read_tempo(reader, value);
    else if ((setting = setting_find(SONG_SETTINGS, key)) && setting_applies(setting, song))
        take_setting(reader, setting, song, &song->setting_lines[setting - SONG_SETTINGS], value);
    else
        warn_of_unknown_key(reader, key);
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
    if (isalpha((unsigned char)line.data[0]) && !looks_like_row(line) &&
        report_setting_without_colon(reader, line))
        return;
    if (reader->patterns_seen == 0)
        reader->patterns_seen++;
    else if (!reader->pattern)
        report_error(reader->report, reader->where,
                     "this row follows an instrument; put '%s NAME' above it, or move the "
                     "instrument above the rows",
                     song_pattern_word(reader->song));
    reader->instrument = NULL;
    reader->pattern = &reader->song->patterns[reader->patterns_seen - 1];
    Row *row = ARRAY_PUSH(reader->pattern->rows, reader->pattern->row_count);
    *row = (Row){.line = reader->where.line,
                 .cue = reader->cue,
                 .cue_line = reader->cue_line,
                 .tempo = reader->tempo};
    reader->tempo = (TempoChange){0};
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
    } else if (statement->kind == LINE_TEMPO) {
        read_tempo(reader, statement->value);
    } else {
        refuse_waiting_cue(reader);
        refuse_waiting_tempo(reader);
        Song *song = reader->song;
        bool is_pattern = statement->kind == LINE_PATTERN;
        reader->pattern = is_pattern ? &song->patterns[reader->patterns_seen++] : NULL;
        reader->instrument = is_pattern ? NULL : &song->instruments[reader->instruments_seen++];
    }
}

static void read_all(Reader *reader, Lines lines, void (*read)(Reader *, const Statement *)) {
    Report *report = reader->report;
    for (Statement statement; next_statement(reader, &lines, &statement);) {
        int before = report->error_count + report->warning_count;
        read(reader, &statement);
        if (report->error_count + report->warning_count > before &&
            (line_has_no_break_space(statement.key) || line_has_no_break_space(statement.value)))
            report_warning(report, reader->where, NO_BREAK_SPACE_ADVICE);
    }
}

/* The only pattern that has that setting, unless the song has it too. */
static Pattern *sole_owner(Song *song, const Setting *setting) {
    Pattern *owner = NULL;
    int count = song->setting_lines[setting_index(SONG_SETTINGS, setting->key)] != 0;
    for (size_t i = 0; i < song->pattern_count; i++)
        if (song->patterns[i].setting_lines[setting - PATTERN_SETTINGS] && !count++)
            owner = &song->patterns[i];
    return count == 1 ? owner : NULL;
}

/* In version 1 a song's grid could be set anywhere in the file. One that stands in the first
   pattern, or below a row, is still the song's in a file that has nothing from version 2. */
static void keep_old_grid(Reader *reader) {
    Song *song = reader->song, trial = *song;
    trial.patterns = array_copy(song->patterns, song->pattern_count, sizeof(Pattern));
    int moved_line = 0;
    for (const Setting *setting = PATTERN_SETTINGS; setting->kind == SETTING_WHOLE; setting++) {
        Pattern *owner = sole_owner(&trial, setting);
        int *line = owner ? &owner->setting_lines[setting - PATTERN_SETTINGS] : NULL;
        if (!owner || (owner != trial.patterns && *line < owner->rows[0].line))
            continue;
        int index = setting_index(SONG_SETTINGS, setting->key);
        int *value = (int *)((char *)owner + setting->offset);
        *(int *)((char *)&trial + SONG_SETTINGS[index].offset) = *value;
        trial.setting_lines[index] = moved_line = *line;
        *value = *line = 0;
    }
    if (!moved_line || song_format_needed(&trial) > 1) {
        free(trial.patterns);
        return;
    }
    free(song->patterns);
    *song = trial;
    if (song->pattern_count > 1)
        report_warning(reader->report, (Where){reader->where.file, moved_line},
                       "this sets the whole song; move it to the top, or for this pattern alone, "
                       "begin the file with 'sprat song 2'");
}

static void warn_of_late_settings(Reader *reader) {
    const Song *song = reader->song;
    for (const Pattern *p = song->patterns; p < song->patterns + song->pattern_count; p++)
        for (int i = 0; i < PATTERN_SETTINGS_MAX; i++)
            if (p->setting_lines[i] > p->rows[0].line)
                report_warning(reader->report, (Where){reader->where.file, p->setting_lines[i]},
                               "%s holds for the whole of this pattern; put it above the rows, or "
                               "start a new pattern here",
                               PATTERN_SETTINGS[i].key);
}

static bool all_have_rows(const Song *song) {
    for (size_t i = 0; i < song->pattern_count; i++)
        if (!song->patterns[i].row_count)
            return false;
    return true;
}

static void finish(Reader *reader, int version) {
    if (all_have_rows(reader->song)) {
        if (version == 1)
            keep_old_grid(reader);
        warn_of_late_settings(reader);
    }
    song_validate(reader->song, reader->where, reader->report);
}

Song *song_parse(Span text, Where start, bool is_sound, Report *report) {
    Lines lines = lines_of(text, start);
    int errors_before = report->error_count;
    int version =
        lines_read_signature(&lines, is_sound ? "sound" : "song", SONG_FORMAT_VERSION, report);
    if (!version)
        return NULL;
    Reader reader = {.song = song_new(is_sound),
                     .report = report,
                     .where = lines.where,
                     .patterns.ignores_case = true,
                     .instruments.ignores_case = true};
    if (declare_all(&reader, lines)) {
        read_all(&reader, lines, read_statement);
        refuse_waiting_cue(&reader);
        refuse_waiting_tempo(&reader);
        /* A mistake above would show here again as others that it causes. */
        if (report->error_count == errors_before)
            finish(&reader, version);
    }
    names_free(&reader.patterns);
    names_free(&reader.instruments);
    names_free(&reader.cues);
    if (report->error_count == errors_before)
        return reader.song;
    song_free(reader.song);
    return NULL;
}

/* A file's name may have spaces and marks that an instrument's cannot. */
static void name_after_file(SongName name, const char *file) {
    song_name_set(name, file_stem(file));
    for (char *c = name; *c; c++)
        if ((unsigned char)*c <= ' ' || strchr("|:,\x7f", *c))
            *c = '_';
    Report ignored = {0};
    if (!song_name_check(span_of(name), "", where_file(""), &ignored))
        song_name_set(name, span_of("unnamed"));
    report_free(&ignored);
}

static void read_instrument_statement(Reader *reader, const Statement *statement) {
    if (statement->kind == LINE_SETTING && setting_find(INSTRUMENT_SETTINGS, statement->key))
        read_setting(reader, statement->key, statement->value);
    else if (statement->kind == LINE_SETTING)
        warn_of_unknown_key(reader, statement->key);
    else if (!report_setting_without_colon(reader, statement->key))
        report_error(reader->report, reader->where,
                     "this is not a setting; an instrument's file has only lines such as "
                     "'wave: saw'");
}

bool instrument_parse(Span text, const char *file, Instrument *instrument, Report *report) {
    Lines lines = lines_of(text, where_file(file));
    int errors_before = report->error_count;
    if (!lines_read_signature(&lines, "instrument", INSTRUMENT_FORMAT_VERSION, report))
        return false;
    *instrument = *instrument_defaults();
    instrument->line = lines.where.line;
    name_after_file(instrument->name, file);
    Reader reader = {.song = song_new(true), .report = report, .instrument = instrument};
    read_all(&reader, lines, read_instrument_statement);
    song_free(reader.song);
    if (report->error_count == errors_before)
        instrument_validate(instrument, file, report);
    return report->error_count == errors_before;
}
