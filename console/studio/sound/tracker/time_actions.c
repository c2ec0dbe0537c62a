/* The commands for a song's time: tempo changes, metres, grids, lengths and the ending. */
#include <math.h>
#include <string.h>

#include "audio/song/settings.h"
#include "studio/edits/metre.h"
#include "studio/edits/regrid.h"
#include "studio/sound/composer.h"

static bool has_named_song(Studio *studio) {
    return spot_song(studio) && !spot_is_numbered(studio);
}

static bool accept_tempo(Studio *studio, const char *text, Report *report) {
    TempoChange tempo = {0};
    for (Span rest = span_trim(span_of(text)), one; rest.size;) {
        span_take_until(&rest, ';', &one);
        if (!tempo_parse(span_trim(one), where_file(""), &tempo, report))
            return false;
    }
    Song *song = studio_edit_song(studio, "tempo");
    TempoChange *change = &spot_pattern(studio)->rows[studio->spot.song.row].tempo;
    *change = tempo;
    song_mend(song);
    if (change->ramp_rows < tempo.ramp_rows)
        studio_warn(studio, "The ramp has room for %d rows, so it takes that many",
                    change->ramp_rows);
    return true;
}

/* The tempo as the cursor's row is reached, the first time through. */
static double bpm_at_cursor(Studio *studio) {
    const Song *song = spot_song(studio);
    SongCursor at = studio->spot.song;
    Tempo tempo = {.bpm = song->bpm};
    for (int place = 0; place <= at.slot && place < (int)song_place_count(song); place++) {
        const Pattern *pattern = song_pattern_at(song, 0, (size_t)place);
        for (int row = 0; row < (int)pattern->row_count && (place < at.slot || row < at.row); row++)
            tempo_pass_row(&tempo, &pattern->rows[row].tempo);
    }
    return tempo.bpm;
}

/* Two ways to slow down and one to speed up, each by the pattern's end. */
static void suggest_ramps(Studio *studio) {
    static const double SHARES[] = {0.5, 0.75, 1.25};
    double bpm = bpm_at_cursor(studio);
    for (size_t i = 0; i < COUNT_OF(SHARES); i++)
        dialog_suggest(studio, "%.0f over %d", bpm * SHARES[i],
                       (int)spot_pattern(studio)->row_count - studio->spot.song.row);
}

static void ask_for_tempo(Studio *studio, int unused) {
    (void)unused;
    if (!has_named_song(studio))
        return;
    const TempoChange *tempo = &spot_pattern(studio)->rows[studio->spot.song.row].tempo;
    Buffer text = {0};
    if (tempo->bpm > 0)
        buffer_printf(&text, "%g%s", tempo->bpm, tempo->ramp_rows ? "; " : "");
    if (tempo->ramp_rows)
        buffer_printf(&text, "%g over %d", tempo->ramp_bpm, tempo->ramp_rows);
    dialog_prompt(
        studio, "Tempo from this row",
        "90 changes it at once, and 60 over 8 is a ramp of 8 rows. Leave it empty for no change.",
        buffer_text(&text), accept_tempo);
    suggest_ramps(studio);
    buffer_free(&text);
}

/* Reads "7/8", "6/8 in 2" or nothing into the pattern's own settings. */
static bool read_metre(const char *text, Pattern *into, Report *report) {
    Span rest = span_of(text), metre = span_take_word(&rest);
    if (span_starts_with(span_trim(rest), "in "))
        span_take_word(&rest);
    return (!metre.size || setting_parse(setting_find(PATTERN_SETTINGS, span_of("metre")), into,
                                         metre, where_file(""), report)) &&
           (!span_trim(rest).size ||
            setting_parse(setting_find(PATTERN_SETTINGS, span_of("beats_per_bar")), into,
                          span_trim(rest), where_file(""), report));
}

static bool accept_song_metre(Studio *studio, const char *text, Report *report) {
    Pattern read = {0};
    if (!read_metre(text, &read, report))
        return false;
    song_set_metre(studio_edit_song(studio, "metre"), read.metre, read.beats_per_bar);
    return true;
}

static bool accept_pattern_metre(Studio *studio, const char *text, Report *report) {
    Pattern read = {0}, *pattern = spot_pattern(studio);
    if (!read_metre(text, &read, report))
        return false;
    pattern_set_metre(studio_edit_song(studio, "metre"), pattern, read.metre, read.beats_per_bar);
    return true;
}

static void ask_for_metre(Studio *studio, int of_pattern) {
    if (!has_named_song(studio))
        return;
    Timing timing = song_timing(spot_song(studio), of_pattern ? spot_pattern(studio) : NULL);
    Buffer text = {0};
    buffer_printf(&text, "%d/%d", timing.metre.count, timing.metre.unit);
    if (timing_crotchets_per_beat(timing) != 1 ||
        (metre_is_compound(timing.metre) && timing.beats_per_bar == floor(timing.beats_per_bar)))
        buffer_printf(&text, " in %g", timing.beats_per_bar);
    dialog_prompt(studio, of_pattern ? "This pattern's metre" : "The song's metre",
                  "Any time signature. To say how many beats its bar has, type 6/8 in 2. Leave it "
                  "empty for the usual.",
                  buffer_text(&text), of_pattern ? accept_pattern_metre : accept_song_metre);
    static const char *const COMMON[] = {"2/4", "3/4", "4/4", "5/4", "6/8", "7/8", "9/8", "12/8"};
    for (size_t i = 0; i < COUNT_OF(COMMON); i++)
        dialog_suggest(studio, "%s", COMMON[i]);
    buffer_free(&text);
}

static bool accept_grid(Studio *studio, const char *text, Report *report) {
    Pattern read = {0}, *pattern = spot_pattern(studio);
    int old_count = (int)pattern->row_count;
    if (!setting_parse(setting_find(PATTERN_SETTINGS, span_of("rows_per_beat")), &read,
                       span_trim(span_of(text)), where_file(""), report) ||
        !pattern_regrid(studio_edit_song(studio, "grid"), pattern, read.rows_per_beat, report))
        return false;
    studio->spot.song.row =
        (int)((size_t)studio->spot.song.row * pattern->row_count / (size_t)old_count);
    studio->spot.song.has_selection = false;
    return true;
}

static void ask_for_grid(Studio *studio, int unused) {
    (void)unused;
    if (!has_named_song(studio))
        return;
    Buffer text = {0};
    int rows = song_timing(spot_song(studio), spot_pattern(studio)).rows_per_beat;
    buffer_printf(&text, "%d", rows);
    dialog_prompt(studio, "This pattern's rows in a beat",
                  "The pattern expands or shrinks, and its notes keep their times. Three times as "
                  "many rows make room for triplets.",
                  buffer_text(&text), accept_grid);
    static const int HALVES[] = {1, 3, 4, 6};
    for (size_t i = 0; i < COUNT_OF(HALVES); i++)
        if (rows * HALVES[i] % 2 == 0)
            dialog_suggest(studio, "%d", rows * HALVES[i] / 2);
    buffer_free(&text);
}

static bool accept_length(Studio *studio, const char *text, Report *report) {
    Span rest = span_of(text), number = span_take_word(&rest), unit = span_trim(rest);
    bool is_bars = span_is(unit, "bars") || span_is(unit, "bar");
    int64_t count;
    if (!span_to_int(number, &count) ||
        (unit.size && !is_bars && !span_is(unit, "rows") && !span_is(unit, "row")))
        return report_error(report, where_file(""),
                            "'%s' is not a length; write one like 24, or 2 bars", text);
    Timing timing = song_timing(spot_song(studio), spot_pattern(studio));
    double rows = ceil((double)count * (is_bars ? timing_rows_per_bar(timing) : 1));
    if (rows < 1 || rows > SONG_ROWS_MAX)
        return report_error(report, where_file(""), "that is %.0f rows; use 1 to %d", rows,
                            SONG_ROWS_MAX);
    studio_edit_song(studio, "length");
    pattern_resize(spot_pattern(studio), (size_t)rows);
    return true;
}

static void ask_for_length(Studio *studio, int unused) {
    (void)unused;
    if (!has_named_song(studio))
        return;
    Buffer text = {0};
    buffer_printf(&text, "%zu", spot_pattern(studio)->row_count);
    dialog_prompt(studio, "This pattern's length",
                  "A number of rows, or of bars as in 2 bars. Rows past the new end are cut off.",
                  buffer_text(&text), accept_length);
    for (int bars = 1; bars <= 8; bars *= 2)
        dialog_suggest(studio, "%d bar%s", bars, bars > 1 ? "s" : "");
    buffer_free(&text);
}

static void set_ending(Studio *studio, int unused) {
    (void)unused;
    int slot = studio->spot.song.slot;
    if (!has_named_song(studio))
        return;
    Song *song = spot_song(studio);
    if (!song->loop_to || slot < song->loop_to || slot >= (int)song_place_count(song)) {
        studio_warn(studio,
                    "An ending starts at a place in the order that is after the loop's start");
        return;
    }
    studio_edit_song(studio, "ending")->loop_after = song->loop_after == slot ? 0 : slot;
    studio_say(studio, song->loop_after ? "The ending starts here, after the loop's last pass"
                                        : "The song has no ending");
}

const ActionGroup TIME_ACTIONS = {
    "Time",
    (const Action[]){
        {"row.tempo", "Change the tempo from this row…", "Ctrl+Shift+T", IN(MUSIC), ask_for_tempo,
         0, NULL},
        {"song.metre", "Set the song's metre…", "", IN(MUSIC), ask_for_metre, false, NULL},
        {"pattern.metre", "Set this pattern's metre…", "", IN(MUSIC), ask_for_metre, true, NULL},
        {"pattern.grid", "Expand or shrink this pattern's grid…", "", IN(MUSIC), ask_for_grid, 0,
         NULL},
        {"pattern.length", "Set this pattern's length in rows or bars…", "", IN(MUSIC),
         ask_for_length, 0, NULL},
        {"order.ending", "Start the ending at this pattern, or have none", "", IN(MUSIC),
         set_ending, 0, NULL},
        {0},
    },
};
