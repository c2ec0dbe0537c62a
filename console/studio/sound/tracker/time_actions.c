/* The commands for a song's time: tempo changes, metres, grids and the ending. */
#include <string.h>

#include "audio/song/settings.h"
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
    Song *song = studio_edit_song(studio, "metre");
    song->metre = read.metre;
    song->beats_per_bar = read.beats_per_bar;
    return true;
}

static bool accept_pattern_metre(Studio *studio, const char *text, Report *report) {
    Pattern read = {0}, *pattern = spot_pattern(studio);
    if (!read_metre(text, &read, report))
        return false;
    pattern_ensure_name(studio_edit_song(studio, "metre"), pattern);
    pattern->metre = read.metre;
    pattern->beats_per_bar = read.beats_per_bar;
    return true;
}

static void ask_for_metre(Studio *studio, int of_pattern) {
    if (!has_named_song(studio))
        return;
    Timing timing = song_timing(spot_song(studio), of_pattern ? spot_pattern(studio) : NULL);
    Buffer text = {0};
    buffer_printf(&text, "%d/%d", timing.metre.count, timing.metre.unit);
    if (timing_crotchets_per_beat(timing) != 1)
        buffer_printf(&text, " in %g", timing.beats_per_bar);
    dialog_prompt(
        studio, of_pattern ? "This pattern's metre" : "The song's metre",
        "Such as 3/4 or 7/8. With 6/8 in 2, the bar has two beats. Leave it empty for the usual.",
        buffer_text(&text), of_pattern ? accept_pattern_metre : accept_song_metre);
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
    buffer_printf(&text, "%d", song_timing(spot_song(studio), spot_pattern(studio)).rows_per_beat);
    dialog_prompt(studio, "This pattern's rows in a beat",
                  "The pattern expands or shrinks, and its notes keep their times. 6 or 12 makes "
                  "room for triplets.",
                  buffer_text(&text), accept_grid);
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
        {"order.ending", "Start the ending at this pattern, or have none", "", IN(MUSIC),
         set_ending, 0, NULL},
        {0},
    },
};
