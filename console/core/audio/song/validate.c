#include "audio/song/validate.h"

#include "audio/song/settings.h"
#include "audio/song/timing.h"
#include "base/memory.h"

typedef struct Validator {
    const Song *song;
    const char *file;
    Report *report;
    int last_ramp_line;
} Validator;

static Where where_in_instrument(const Instrument *instrument, const char *file, const char *key) {
    return (Where){file, instrument->setting_lines[setting_index(INSTRUMENT_SETTINGS, key)]};
}

static Where where_in_song(const Validator *validator, const char *key) {
    return (Where){validator->file,
                   validator->song->setting_lines[setting_index(SONG_SETTINGS, key)]};
}

static void warn_of_unused(const Instrument *instrument, const char *file, Report *report) {
    static const char *const WIDTH_KEYS[] = {"width", "width_sweep", "pwm_depth", "width_steps"};
    Where cutoff = where_in_instrument(instrument, file, "cutoff_hz");
    if (cutoff.line && !where_in_instrument(instrument, file, "filter").line)
        report_warning(report, cutoff, "the cutoff is not used; add 'filter: lowpass'");
    if (instrument->fm_depth > 0 && !instrument_has_fm(instrument))
        report_warning(report, where_in_instrument(instrument, file, "fm_depth"),
                       "FM is not used with noise; give both oscillators other waveforms");
    for (size_t i = 0; i < COUNT_OF(WIDTH_KEYS) && !instrument_has_pulse(instrument); i++) {
        Where where = where_in_instrument(instrument, file, WIDTH_KEYS[i]);
        if (where.line)
            report_warning(report, where, "%s is not used; it needs 'wave: pulse', and no FM",
                           WIDTH_KEYS[i]);
    }
}

void instrument_validate(const Instrument *instrument, const char *file, Report *report) {
    Where where = {file, instrument->line};
    bool is_drawn = instrument_has_wave(instrument, WAVE_DRAWN);
    if (instrument->wave == WAVE_NONE)
        report_error(report, where_in_instrument(instrument, file, "wave"),
                     "only wave2 can be 'none'; name a waveform");
    if (is_drawn && !instrument->cycle.count)
        report_error(report, where,
                     "a drawn wave needs its shape; add a line like 'cycle: 0 8 3 -8'");
    if (!is_drawn && instrument->cycle.count)
        report_warning(report, where, "its cycle is not used; add 'wave: drawn'");
    warn_of_unused(instrument, file, report);
    if (instrument->echo_rows > 0 && instrument->echo_ms > 0)
        report_error(report, where, "it has both echo_ms and echo_rows; keep one");
}

static void check_echo(const Validator *validator, const Instrument *instrument,
                       double slowest_bpm) {
    const Song *song = validator->song;
    Where where = where_in_instrument(instrument, validator->file, "echo_rows");
    double seconds = instrument->echo_rows * song_row_seconds(song);
    if (seconds > ECHO_SECONDS_MAX)
        report_error(validator->report, where, "the echo is %g s at this tempo; the limit is %d s",
                     seconds, ECHO_SECONDS_MAX);
    else if (seconds * song->bpm / slowest_bpm > ECHO_SECONDS_MAX)
        report_warning(validator->report, where,
                       "at tempo %g the echo would pass the limit of %d s, so there it comes "
                       "early; use fewer rows",
                       slowest_bpm, ECHO_SECONDS_MAX);
}

static void check_loop(const Validator *validator) {
    const Song *song = validator->song;
    size_t last = song_place_count(song);
    if (song->is_sound) {
        last = SONG_ROWS_MAX;
        for (size_t i = 0; i < song->pattern_count; i++)
            last = song->patterns[i].row_count < last ? song->patterns[i].row_count : last;
    }
    Where after = where_in_song(validator, "loop_after");
    if ((size_t)song->loop_to > last)
        report_error(validator->report, where_in_song(validator, "loop_to"),
                     "loop_to is %d, past the last %s; use 1 to %zu, or 'none'", song->loop_to,
                     song->is_sound ? "row" : "place in the order", last);
    else if (song->loop_after && !song->loop_to)
        report_error(validator->report, after,
                     "loop_after needs a loop, and loop_to is 'none'; remove one of them");
    else if (song->loop_after && (song->loop_after < song->loop_to || song->loop_after > (int)last))
        report_error(validator->report, after, "loop_after is %d, %s; use %d to %zu, or 'none'",
                     song->loop_after,
                     song->loop_after < song->loop_to ? "before loop_to"
                                                      : "past the last place in the order",
                     song->loop_to, last);
}

static void refuse_ramp(void *context, CutRamp ramp) {
    Validator *validator = context;
    const TempoChange *change = &validator->song->patterns[ramp.pattern].rows[ramp.row].tempo;
    if (change->ramp_line != validator->last_ramp_line)
        report_error(validator->report, (Where){validator->file, change->ramp_line},
                     "this ramp takes %d rows, but %s comes after %d; write 'tempo %g over %d', or "
                     "start it earlier",
                     change->ramp_rows, ramp.obstacle, ramp.room, change->ramp_bpm, ramp.room);
    validator->last_ramp_line = change->ramp_line;
}

static bool check_rows_exist(const Validator *validator, Where end) {
    const Song *song = validator->song;
    bool has_rows = song->pattern_count > 0;
    if (!has_rows)
        report_error(validator->report, end, "there are no rows; add one such as 'A-4 sine 15'");
    for (size_t i = 0; i < song->pattern_count; i++)
        if (!song->patterns[i].row_count)
            has_rows = report_error(validator->report, (Where){end.file, song->patterns[i].line},
                                    "this %s has no rows; add one, or '.' for an empty row",
                                    song_pattern_word(song));
    return has_rows;
}

void song_validate(const Song *song, Where end, Report *report) {
    Validator validator = {song, end.file, report, 0};
    SongTraits traits = song_traits(song);
    int errors_before = report->error_count;
    for (size_t i = 0; i < song->instrument_count; i++) {
        instrument_validate(&song->instruments[i], end.file, report);
        check_echo(&validator, &song->instruments[i], traits.slowest_bpm);
    }
    if (!check_rows_exist(&validator, end))
        return;
    check_loop(&validator);
    Where order = where_in_song(&validator, "order");
    if (song_row_count(song, 0) > SONG_ROWS_MAX)
        report_error(report, order, "the order plays too many rows; the limit is %d",
                     SONG_ROWS_MAX);
    if (order.line && !song->patterns[0].name[0])
        report_error(report, (Where){order.file, song->patterns[0].rows[0].line},
                     "the order cannot name these rows; put 'pattern NAME' above them");
    if (traits.changes_tempo && report->error_count == errors_before)
        song_find_cut_ramps(song, refuse_ramp, &validator);
}

static bool has_new_setting(const Setting *table, const void *owner, const void *defaults,
                            const int *lines) {
    for (const Setting *setting = table; setting->key; setting++)
        if (setting->is_new &&
            (lines[setting - table] || !setting_is_same(setting, owner, defaults)))
            return true;
    return false;
}

static bool has_new_cell(const Pattern *pattern) {
    for (const Row *row = pattern->rows; row < pattern->rows + pattern->row_count; row++)
        for (const Cell *cell = row->cells; cell < row->cells + SONG_CHANNELS; cell++)
            if (cell->holds || cell->effect_count > 1 || EFFECTS[cell->effects[0].kind].format > 1)
                return true;
    return false;
}

int song_format_needed(const Song *song) {
    bool is_new = song->metre.count || song->loop_after || song_traits(song).changes_tempo;
    for (size_t i = 0; i < song->pattern_count && !is_new; i++) {
        const Pattern *pattern = &song->patterns[i];
        is_new = pattern->rows_per_beat || pattern->beats_per_bar || pattern->metre.count ||
                 has_new_cell(pattern);
    }
    for (size_t i = 0; i < song->instrument_count && !is_new; i++) {
        const Instrument *instrument = &song->instruments[i];
        is_new = instrument_has_wave(instrument, WAVE_CHIP_NOISE) ||
                 instrument_has_wave(instrument, WAVE_METAL) ||
                 has_new_setting(INSTRUMENT_SETTINGS, instrument, instrument_defaults(),
                                 instrument->setting_lines);
    }
    return is_new ? 2 : 1;
}
