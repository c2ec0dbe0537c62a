#include "studio/edits/metre.h"

#include <math.h>

#include "audio/song/timing.h"
#include "studio/edits/regrid.h"
#include "studio/edits/song_edit.h"

enum { SEMIQUAVERS_IN_DOTTED_BEAT = 6 };

static bool is_blank(const Pattern *pattern) {
    for (const Row *row = pattern->rows; row < pattern->rows + pattern->row_count; row++) {
        if (row->cue || tempo_change_is_set(&row->tempo))
            return false;
        for (int c = 0; c < SONG_CHANNELS; c++)
            if (!cell_is_empty(&row->cells[c]))
                return false;
    }
    return true;
}

static double rows_per_bar(const Song *song, const Pattern *pattern) {
    return timing_rows_per_bar(song_timing(song, pattern));
}

static void keep_bars(const Song *song, Pattern *pattern, double old_rows_per_bar) {
    double now = rows_per_bar(song, pattern);
    double bars = fmax(1, round((double)pattern->row_count / old_rows_per_bar));
    if (now != old_rows_per_bar)
        pattern_resize(pattern, (size_t)fmin(ceil(bars * now), SONG_ROWS_MAX));
}

void song_set_metre(Song *song, Metre metre, int beats_per_bar) {
    Song old = *song;
    bool is_new = true;
    for (size_t i = 0; i < song->pattern_count; i++)
        is_new = is_new && is_blank(&song->patterns[i]);
    bool divides = song->rows_per_beat % 3 == 0;
    if (metre_is_compound(metre) && !beats_per_bar && (is_new || divides))
        beats_per_bar = metre.count / 3;
    if (metre_is_compound(metre) && beats_per_bar == metre.count / 3 && is_new && !divides)
        song->rows_per_beat = SEMIQUAVERS_IN_DOTTED_BEAT;
    song->metre = metre;
    song->beats_per_bar = beats_per_bar;
    /* Among music, an empty pattern is a rest, or holds the notes from before it. */
    for (size_t i = 0; is_new && i < song->pattern_count; i++)
        keep_bars(song, &song->patterns[i], rows_per_bar(&old, &song->patterns[i]));
}

void pattern_set_metre(Song *song, Pattern *pattern, Metre metre, int beats_per_bar) {
    Timing own = song_timing(song, NULL);
    double old_rows_per_bar = rows_per_bar(song, pattern);
    if (!beats_per_bar && metre_is_compound(metre) && own.metre.count == 3 * own.beats_per_bar)
        beats_per_bar = metre.count / 3;
    pattern_ensure_name(song, pattern);
    pattern->metre = metre;
    pattern->beats_per_bar = beats_per_bar;
    if (is_blank(pattern))
        keep_bars(song, pattern, old_rows_per_bar);
}
