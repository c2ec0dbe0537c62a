#include "audio/song/settings.h"

#include <assert.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "base/choices.h"
#include "base/memory.h"

static const char *const YES_OR_NO[] = {"no", "yes", NULL};
static const char *const VARIANT_ORDERS[] = {"turn", "random", NULL};
static const char *const FILTERS[] = {"none", "lowpass", "highpass", "bandpass", NULL};

#define OF_SONG(field) .key = #field, .offset = offsetof(Song, field)
#define OF_MIX(field) .key = #field, .offset = offsetof(Song, mix.field)
#define OF_INSTRUMENT(field) .key = #field, .offset = offsetof(Instrument, field)
#define OF_PATTERN(field) .key = #field, .offset = offsetof(Pattern, field)
#define NEW_IN_INSTRUMENT(field) OF_INSTRUMENT(field), .is_new = true
#define RANGE(from, to) .low = (from), .high = (to)
#define CHOICE(names) .kind = SETTING_CHOICE, .choices = (names)

const Setting SONG_SETTINGS[] = {
    {OF_SONG(bpm), RANGE(BPM_MIN, BPM_MAX), .scope = FOR_SONGS},
    {OF_SONG(rows_per_beat), RANGE(1, ROWS_PER_BEAT_MAX), .kind = SETTING_WHOLE,
     .scope = FOR_SONGS},
    {OF_SONG(beats_per_bar), RANGE(1, BEATS_PER_BAR_MAX), .kind = SETTING_WHOLE,
     .scope = FOR_SONGS},
    {OF_SONG(metre), .kind = SETTING_METRE, .scope = FOR_SONGS},
    {OF_SONG(swing), RANGE(0, 0.75), .scope = FOR_SONGS},
    {OF_SONG(row_ms), RANGE(1, 10000), .scope = FOR_SOUNDS},
    {OF_SONG(key), .kind = SETTING_KEY},
    {OF_SONG(dissonant), CHOICE(YES_OR_NO)},
    {.key = "order", .kind = SETTING_ORDER, .scope = FOR_SONGS},
    {OF_SONG(loop_to), RANGE(1, SONG_ROWS_MAX), .kind = SETTING_LOOP},
    {OF_SONG(loop_after), RANGE(1, SONG_ROWS_MAX), .kind = SETTING_LOOP, .scope = FOR_SONGS},
    {OF_SONG(arpeggio_hz), RANGE(0.1, 200)},
    {OF_SONG(channel_names), .kind = SETTING_NAMES},
    {OF_SONG(channel_gain_db), RANGE(-60, 12), .kind = SETTING_NUMBERS},
    {OF_SONG(channel_pan), RANGE(-1, 1), .kind = SETTING_NUMBERS},
    {OF_MIX(group), .kind = SETTING_NAME},
    {OF_MIX(gain_db), RANGE(-60, 24)},
    {OF_MIX(recording_gain_db), RANGE(-60, 24)},
    {OF_MIX(random_semitones), RANGE(0, 24)},
    {OF_MIX(random_gain_db), RANGE(0, 24)},
    {OF_MIX(release_ms), RANGE(0, 60000)},
    {OF_MIX(cooldown_ms), RANGE(0, 600000)},
    {OF_MIX(copies), RANGE(1, 16), .kind = SETTING_WHOLE},
    {OF_MIX(priority), RANGE(0, 9), .kind = SETTING_WHOLE},
    {OF_MIX(variants), CHOICE(VARIANT_ORDERS), .scope = FOR_SOUNDS},
    {0},
};

const Setting PATTERN_SETTINGS[] = {
    {OF_PATTERN(rows_per_beat), RANGE(1, ROWS_PER_BEAT_MAX), .kind = SETTING_WHOLE},
    {OF_PATTERN(beats_per_bar), RANGE(1, BEATS_PER_BAR_MAX), .kind = SETTING_WHOLE},
    {OF_PATTERN(metre), .kind = SETTING_METRE},
    {0},
};

const Setting INSTRUMENT_SETTINGS[] = {
    {OF_INSTRUMENT(wave), CHOICE(WAVEFORM_NAMES)},
    {OF_INSTRUMENT(wave2), CHOICE(WAVEFORM_NAMES)},
    {OF_INSTRUMENT(blend), RANGE(0, 1)},
    {OF_INSTRUMENT(wave2_semitones), RANGE(-48, 48)},
    {OF_INSTRUMENT(detune_cents), RANGE(-100, 100)},
    {OF_INSTRUMENT(cycle), RANGE(-1000, 1000), .kind = SETTING_CYCLE},
    {OF_INSTRUMENT(gain_db), RANGE(-60, 24)},
    {OF_INSTRUMENT(attack_ms), RANGE(0, 30000)},
    {OF_INSTRUMENT(decay_ms), RANGE(0, 30000)},
    {OF_INSTRUMENT(sustain), RANGE(0, 1)},
    {OF_INSTRUMENT(release_ms), RANGE(0, 30000)},
    {OF_INSTRUMENT(pitch_sweep_semitones), RANGE(-96, 96)},
    {OF_INSTRUMENT(pitch_sweep_ms), RANGE(1, 30000)},
    {OF_INSTRUMENT(vibrato_cents), RANGE(0, 1200)},
    {OF_INSTRUMENT(vibrato_hz), RANGE(0.1, 100)},
    {OF_INSTRUMENT(vibrato_delay_ms), RANGE(0, 30000)},
    {OF_INSTRUMENT(filter), CHOICE(FILTERS)},
    {OF_INSTRUMENT(cutoff_hz), RANGE(20, 20000)},
    {OF_INSTRUMENT(resonance), RANGE(0, 1)},
    {OF_INSTRUMENT(filter_sweep_octaves), RANGE(-8, 8)},
    {OF_INSTRUMENT(filter_sweep_ms), RANGE(1, 30000)},
    {OF_INSTRUMENT(echo_ms), RANGE(0, 1000 * ECHO_SECONDS_MAX)},
    {OF_INSTRUMENT(echo_rows), RANGE(0, 64)},
    {OF_INSTRUMENT(echo_level), RANGE(0, 1)},
    {OF_INSTRUMENT(echo_feedback), RANGE(0, 0.9)},
    {NEW_IN_INSTRUMENT(width), RANGE(WIDTH_MIN, WIDTH_MAX)},
    {NEW_IN_INSTRUMENT(width_sweep), RANGE(-1, 1)},
    {NEW_IN_INSTRUMENT(width_sweep_ms), RANGE(1, 30000)},
    {NEW_IN_INSTRUMENT(pwm_depth), RANGE(0, 0.5)},
    {NEW_IN_INSTRUMENT(pwm_hz), RANGE(0.1, 100)},
    {NEW_IN_INSTRUMENT(fm_depth), RANGE(0, FM_DEPTH_MAX)},
    {NEW_IN_INSTRUMENT(fm_ratio), RANGE(0.125, 32)},
    {NEW_IN_INSTRUMENT(fm_decay_ms), RANGE(1, 30000)},
    {NEW_IN_INSTRUMENT(fm_sustain), RANGE(0, 1)},
    {NEW_IN_INSTRUMENT(tremolo_depth), RANGE(0, SONG_VOLUME_MAX)},
    {NEW_IN_INSTRUMENT(tremolo_hz), RANGE(0.1, 100)},
    {NEW_IN_INSTRUMENT(arpeggio), RANGE(-48, 48), .kind = SETTING_CHORD},
    {NEW_IN_INSTRUMENT(step_ms), RANGE(4, 10000)},
    {NEW_IN_INSTRUMENT(volume_steps), RANGE(0, SONG_VOLUME_MAX), .kind = SETTING_STEPS},
    {NEW_IN_INSTRUMENT(pitch_steps), RANGE(-96, 96), .kind = SETTING_STEPS},
    {NEW_IN_INSTRUMENT(wave_steps), .kind = SETTING_STEPS, .choices = WAVEFORM_NAMES},
    {NEW_IN_INSTRUMENT(width_steps), RANGE(WIDTH_MIN, WIDTH_MAX), .kind = SETTING_STEPS},
    {0},
};

static_assert(COUNT_OF(SONG_SETTINGS) <= SONG_SETTINGS_MAX, "setting_lines is too short");
static_assert(COUNT_OF(INSTRUMENT_SETTINGS) <= SONG_SETTINGS_MAX, "setting_lines is too short");
static_assert(COUNT_OF(PATTERN_SETTINGS) - 1 <= PATTERN_SETTINGS_MAX, "setting_lines is too short");

const Setting *setting_find(const Setting *table, Span key) {
    if (span_is(key, "meter"))
        key = span_of("metre");
    for (; table->key; table++)
        if (song_word_is(key, table->key))
            return table;
    return NULL;
}

int setting_index(const Setting *table, const char *key) {
    return (int)(setting_find(table, span_of(key)) - table);
}

bool setting_applies(const Setting *setting, const Song *song) {
    return setting->scope != (song->is_sound ? FOR_SONGS : FOR_SOUNDS);
}

bool song_name_check(Span name, const char *what, Where where, Report *report) {
    bool plain = name.size > 0;
    for (size_t i = 0; i < name.size; i++)
        plain &= (unsigned char)name.data[i] > ' ' && !strchr("|:,\x7f", name.data[i]);
    if (!plain)
        return report_error(report, where,
                            "'%.*s' cannot name %s; use one word, without '|', ':' or ','",
                            SPAN_QUOTE(name), what);
    if (span_strip_comment(name).size < name.size)
        return report_error(report, where, "'%.*s' cannot name %s, because '--' begins a comment",
                            SPAN_QUOTE(name), what);
    return name.size < SONG_NAME_SIZE ||
           report_error(report, where, "the name '%.*s' is too long for %s; use up to %d bytes",
                        SPAN_QUOTE(name), what, SONG_NAME_SIZE - 1);
}

int song_find_pattern(const Song *song, Span name) {
    for (size_t i = 0; i < song->pattern_count; i++)
        if (span_is(name, song->patterns[i].name))
            return (int)i;
    return -1;
}

/* Takes the next item of a list that spaces part, with or without commas. */
static Span take_item(Span *rest) {
    Span word = span_take_word(rest);
    while (span_is(word, ","))
        word = span_take_word(rest);
    word.size -= span_ends_with(word, ",");
    return word;
}

static bool read_number(const Setting *setting, Span word, Where where, double *value,
                        Report *report) {
    bool whole = setting->kind == SETTING_WHOLE || setting->kind == SETTING_LOOP;
    if (span_to_double(word, value) && *value >= setting->low && *value <= setting->high &&
        (!whole || *value == (int)*value))
        return true;
    if (setting->kind == SETTING_LOOP)
        return report_error(report, where, "%s is '%.*s'; use a whole number from 1, or 'none'",
                            setting->key, SPAN_QUOTE(word));
    return report_error(report, where, "%s is '%.*s'; use a %snumber from %g to %g", setting->key,
                        SPAN_QUOTE(word), whole ? "whole " : "", setting->low, setting->high);
}

static bool read_choice(const Setting *setting, Span word, Where where, int *value,
                        Report *report) {
    if (setting->choices == YES_OR_NO && (span_is(word, "true") || span_is(word, "false")))
        word = span_of(span_is(word, "true") ? "yes" : "no");
    for (int i = 0; setting->choices[i]; i++) {
        if (song_word_is(word, setting->choices[i])) {
            *value = i;
            return true;
        }
    }
    Choices choices = {.word = word};
    choices_add_all(&choices, setting->choices);
    return report_error(report, where, "%s is '%.*s'; %s", setting->key, SPAN_QUOTE(word),
                        choices_advice(&choices).text);
}

/* In "lead synth, bass", the bass would name the third channel. */
static void warn_of_split_name(Span list, Where where, Report *report) {
    bool has_commas = memchr(list.data, ',', list.size);
    for (Span name; has_commas && list.size;) {
        span_take_until(&list, ',', &name);
        Span rest = name = span_trim(name);
        if (span_take_word(&rest).size < name.size)
            report_warning(report, where,
                           "'%.*s' names a channel with each word; join them with '-'",
                           SPAN_QUOTE(name));
    }
}

static bool read_channels(const Setting *setting, Span list, Where where, void *field,
                          Report *report) {
    Span word;
    if (setting->kind == SETTING_NAMES)
        warn_of_split_name(list, where, report);
    for (int channel = 0; (word = take_item(&list)).size; channel++) {
        if (channel == SONG_CHANNELS)
            return report_error(report, where,
                                "%s has too many values; give one for each of up "
                                "to %d channels",
                                setting->key, SONG_CHANNELS);
        if (span_is(word, "."))
            continue;
        if (setting->kind == SETTING_NAMES) {
            if (!song_name_check(word, "a channel", where, report))
                return false;
            song_name_set(((SongName *)field)[channel], word);
        } else if (!read_number(setting, word, where, (double *)field + channel, report)) {
            return false;
        }
    }
    return true;
}

static bool read_cycle(const Setting *setting, Span list, Where where, Cycle *cycle,
                       Report *report) {
    bool varies = false;
    Span word;
    while ((word = take_item(&list)).size && cycle->count < CYCLE_POINTS_MAX) {
        double point;
        if (!read_number(setting, word, where, &point, report))
            return false;
        cycle->points[cycle->count++] = (float)point;
        varies |= (float)point != cycle->points[0];
    }
    return (varies && !word.size) ||
           report_error(report, where, "the cycle %s; give 2 to %d heights that are not all equal",
                        word.size ? "is too long" : "is flat", CYCLE_POINTS_MAX);
}

/* The same, where a comma parts two items even without a space. */
static Span take_step(Span *rest) {
    while (rest->size && strchr(" \t,", *rest->data))
        *rest = span_skip(*rest, 1);
    Span ahead = *rest, word = span_take_word(&ahead), step;
    span_take_until(&word, ',', &step);
    *rest = span_skip(*rest, step.size);
    return step;
}

static bool read_step(const Setting *setting, Span word, Where where, float *step, Report *report) {
    double number;
    int wave = 0;
    if (!setting->choices) {
        bool ok = read_number(setting, word, where, &number, report);
        *step = ok ? (float)number : 0;
        return ok;
    }
    if (!read_choice(setting, word, where, &wave, report))
        return false;
    *step = (float)wave;
    return waveform_can_step(wave) ||
           report_error(report, where, "%s cannot have '%s'; use any other waveform", setting->key,
                        WAVEFORM_NAMES[wave]);
}

static bool read_steps(const Setting *setting, Span list, Where where, Steps *steps,
                       Report *report) {
    *steps = (Steps){0};
    for (Span word; (word = take_step(&list)).size;) {
        if (span_is(word, "loop") && steps->loop_to)
            return report_error(report, where, "%s has 'loop' twice; keep one", setting->key);
        if (span_is(word, "loop"))
            steps->loop_to = steps->count + 1;
        else if (steps->count == STEPS_MAX)
            return report_error(report, where, "%s has too many steps; the limit is %d",
                                setting->key, STEPS_MAX);
        else if (!read_step(setting, word, where, &steps->values[steps->count++], report))
            return false;
    }
    return (steps->count && steps->loop_to <= steps->count) ||
           report_error(report, where, "%s has no steps%s; give some, as in '%s'", setting->key,
                        steps->loop_to ? " after 'loop'" : "",
                        setting->choices    ? "noise loop saw pulse"
                        : setting->high < 1 ? "0.5 loop 0.25 0.125"
                                            : "15 loop 12 8");
}

static bool read_chord(const Setting *setting, Span list, Where where, CellEffect *chord,
                       Report *report) {
    *chord = (CellEffect){.kind = EFFECT_ARPEGGIO};
    Span word;
    while ((word = take_step(&list)).size && chord->value_count < EFFECT_VALUES_MAX)
        if (!read_step(setting, word, where, &chord->values[chord->value_count++], report))
            return false;
    return (chord->value_count && !word.size) ||
           report_error(report, where, "%s takes 1 to %d steps above the note, as in '3 7'",
                        setting->key, EFFECT_VALUES_MAX);
}

static bool read_metre(Span text, Where where, Metre *metre, Report *report) {
    Span below = text, above;
    int64_t count, unit;
    if (!span_take_until(&below, '/', &above) || !span_to_int(span_trim(above), &count) ||
        !span_to_int(span_trim(below), &unit) || count < 1 || count > METRE_COUNT_MAX || unit < 1 ||
        unit > METRE_UNIT_MAX || unit & (unit - 1))
        return report_error(report, where,
                            "the metre is '%.*s'; write one like 6/8, with 1 to %d over 1, 2, 4, "
                            "8, 16 or 32",
                            SPAN_QUOTE(text), METRE_COUNT_MAX);
    *metre = (Metre){(int)count, (int)unit};
    return true;
}

bool tempo_parse(Span text, Where where, TempoChange *change, Report *report) {
    static const Setting TEMPO = {.key = "the tempo", RANGE(BPM_MIN, BPM_MAX)};
    static const Setting ROWS = {
        .key = "the ramp's length in rows", RANGE(1, SONG_ROWS_MAX), .kind = SETTING_WHOLE};
    double bpm, rows;
    Span rest = text;
    if (!read_number(&TEMPO, span_take_word(&rest), where, &bpm, report))
        return false;
    if (!span_trim(rest).size) {
        change->bpm = bpm;
        return true;
    }
    Span over = span_take_word(&rest), length = span_take_word(&rest);
    rest = span_trim(rest);
    if (!span_is(over, "over") || (rest.size && !span_is(rest, "rows") && !span_is(rest, "row")))
        return report_error(report, where,
                            "the tempo is '%.*s'; write 'tempo 90', or 'tempo 60 over 8' for a "
                            "ramp of 8 rows",
                            SPAN_QUOTE(text));
    if (!read_number(&ROWS, length, where, &rows, report))
        return false;
    change->ramp_bpm = bpm;
    change->ramp_rows = (int)rows;
    return true;
}

static bool report_unknown_pattern(const Song *song, Span name, Where where, Report *report) {
    Choices choices = {.word = name};
    for (size_t i = 0; i < song->pattern_count; i++)
        if (song->patterns[i].name[0])
            choices_add(&choices, song->patterns[i].name);
    return report_error(report, where, "the order names '%.*s', which is not a pattern; %s",
                        SPAN_QUOTE(name), choices_advice(&choices).text);
}

static bool read_places(Song *song, const NameIndex *patterns, Span list, Where where,
                        Report *report) {
    for (Span word; (word = take_item(&list)).size;) {
        for (Span name; word.size;) {
            span_take_until(&word, ',', &name);
            int index = name.size ? names_find(patterns, name) : -1;
            if (index < 0)
                return report_unknown_pattern(song, name, where, report);
            if (song->order_count == SONG_ORDER_MAX)
                return report_error(report, where, "the order is too long; the limit is %d places",
                                    SONG_ORDER_MAX);
            *ARRAY_PUSH(song->order, song->order_count) = index;
        }
    }
    return true;
}

static bool read_order(Song *song, Span list, Where where, Report *report) {
    NameIndex patterns = {.ignores_case = true};
    for (size_t i = 0; i < song->pattern_count; i++)
        names_set(&patterns, span_of(song->patterns[i].name), (int)i);
    bool ok = read_places(song, &patterns, list, where, report);
    names_free(&patterns);
    return ok;
}

bool setting_parse(const Setting *setting, void *owner, Span value, Where where, Report *report) {
    void *field = (char *)owner + setting->offset;
    double number = 0;
    switch (setting->kind) {
    case SETTING_NUMBER:
        return read_number(setting, value, where, field, report);
    case SETTING_LOOP:
    case SETTING_WHOLE:
        if (!(setting->kind == SETTING_LOOP && span_is(value, "none")) &&
            !read_number(setting, value, where, &number, report))
            return false;
        *(int *)field = (int)number;
        return true;
    case SETTING_CHOICE:
        return read_choice(setting, value, where, field, report);
    case SETTING_NAME:
        song_name_set(field, value);
        return song_name_check(value, "a group", where, report);
    case SETTING_NUMBERS:
    case SETTING_NAMES:
        return read_channels(setting, value, where, field, report);
    case SETTING_CYCLE:
        return read_cycle(setting, value, where, field, report);
    case SETTING_STEPS:
        return read_steps(setting, value, where, field, report);
    case SETTING_CHORD:
        return read_chord(setting, value, where, field, report);
    case SETTING_METRE:
        return read_metre(value, where, field, report);
    case SETTING_KEY:
        return key_parse(value, where, field, report);
    case SETTING_ORDER:
        return read_order(owner, value, where, report);
    }
    return false;
}

static void write_list(const Setting *setting, const void *field, Buffer *out) {
    const Song *song = field;
    const Cycle *cycle = field;
    size_t count = SONG_CHANNELS;
    if (setting->kind == SETTING_ORDER || setting->kind == SETTING_CYCLE)
        count = setting->kind == SETTING_ORDER ? song->order_count : (size_t)cycle->count;
    for (size_t i = 0; i < count; i++) {
        buffer_append_text(out, i ? " " : "");
        if (setting->kind == SETTING_ORDER) {
            buffer_append_text(out, song->patterns[song->order[i]].name);
        } else if (setting->kind == SETTING_NAMES) {
            const char *name = (const char *)field + i * sizeof(SongName);
            buffer_append_text(out, name[0] ? name : ".");
        } else {
            buffer_printf(out, "%g",
                          setting->kind == SETTING_CYCLE ? cycle->points[i]
                                                         : ((const double *)field)[i]);
        }
    }
}

static void write_steps(const Setting *setting, const Steps *steps, Buffer *out) {
    for (int i = 0; i < steps->count; i++) {
        buffer_printf(out, "%s%s", i ? " " : "", i + 1 == steps->loop_to ? "loop " : "");
        if (setting->choices)
            buffer_append_text(out, setting->choices[(int)steps->values[i]]);
        else
            buffer_printf(out, "%g", steps->values[i]);
    }
}

static void write_number(const Setting *setting, double number, Buffer *out) {
    if (number == 0 && setting->kind == SETTING_LOOP)
        buffer_append_text(out, "none");
    else if (number != 0 || setting->low <= 0)
        buffer_printf(out, "%.12g", number);
}

void setting_write(const Setting *setting, const void *owner, Buffer *out) {
    const void *field = (const char *)owner + setting->offset;
    const CellEffect *chord = field;
    const Metre *metre = field;
    switch (setting->kind) {
    case SETTING_NUMBER:
        write_number(setting, *(const double *)field, out);
        break;
    case SETTING_WHOLE:
    case SETTING_LOOP:
        write_number(setting, *(const int *)field, out);
        break;
    case SETTING_CHOICE:
        buffer_append_text(out, setting->choices[*(const int *)field]);
        break;
    case SETTING_NAME:
        buffer_append_text(out, field);
        break;
    case SETTING_NUMBERS:
    case SETTING_NAMES:
    case SETTING_CYCLE:
    case SETTING_ORDER:
        write_list(setting, field, out);
        break;
    case SETTING_STEPS:
        write_steps(setting, field, out);
        break;
    case SETTING_CHORD:
        for (int i = 0; i < chord->value_count; i++)
            buffer_printf(out, "%s%g", i ? " " : "", chord->values[i]);
        break;
    case SETTING_METRE:
        if (metre->count)
            buffer_printf(out, "%d/%d", metre->count, metre->unit);
        break;
    case SETTING_KEY:
        if (((const MusicalKey *)field)->scale)
            key_write(*(const MusicalKey *)field, out);
        break;
    }
}

bool setting_is_same(const Setting *setting, const void *owner, const void *other) {
    /* Numbers are slow to spell, and most are still exactly their default. */
    if (setting->kind == SETTING_NUMBER &&
        *(const double *)((const char *)owner + setting->offset) ==
            *(const double *)((const char *)other + setting->offset))
        return true;
    Buffer a = {0}, b = {0};
    setting_write(setting, owner, &a);
    setting_write(setting, other, &b);
    bool is_same = span_equal(buffer_span(&a), buffer_span(&b));
    buffer_free(&a);
    buffer_free(&b);
    return is_same;
}

void instrument_write_settings(const Instrument *instrument, Buffer *out) {
    for (const Setting *setting = INSTRUMENT_SETTINGS; setting->key; setting++) {
        if (setting_is_same(setting, instrument, instrument_defaults()))
            continue;
        buffer_printf(out, "%s: ", setting->key);
        setting_write(setting, instrument, out);
        buffer_append_text(out, "\n");
    }
}
