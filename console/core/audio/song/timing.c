#include "audio/song/timing.h"

#include <math.h>

#include "base/maths.h"

enum { USUAL_BEATS_PER_BAR = 4, CROTCHET = 4 };

#define LN_2 0.6931471805599453

static Timing timing_of(int rows_per_beat, int beats_per_bar, Metre metre) {
    if (!metre.count)
        metre = (Metre){beats_per_bar ? beats_per_bar : USUAL_BEATS_PER_BAR, CROTCHET};
    return (Timing){rows_per_beat, metre,
                    beats_per_bar ? beats_per_bar : (double)CROTCHET * metre.count / metre.unit};
}

Timing song_timing(const Song *song, const Pattern *pattern) {
    int rows = pattern && pattern->rows_per_beat ? pattern->rows_per_beat : song->rows_per_beat;
    if (!pattern || (!pattern->metre.count && !pattern->beats_per_bar))
        return timing_of(rows, song->beats_per_bar, song->metre);
    Metre metre = pattern->metre;
    /* More or fewer of the song's own beats: three of those that make 6/8 in two are 9/8. */
    if (!metre.count && song->beats_per_bar && song->metre.count % song->beats_per_bar == 0)
        metre = (Metre){song->metre.count / song->beats_per_bar * pattern->beats_per_bar,
                        song->metre.unit};
    return timing_of(rows, pattern->beats_per_bar,
                     metre.count <= METRE_COUNT_MAX ? metre : (Metre){0});
}

bool timing_starts_bar(Timing timing, double row) {
    /* A row that follows patterns of other grids is known only to within rounding. */
    static const double SLACK = 1e-6;
    return fmod(row + SLACK, timing_rows_per_bar(timing)) < 1;
}

double song_beats_before(const Song *song, int64_t step) {
    /* Rows on the song's own grid are summed first, so that they round only once. */
    int64_t plain_rows = 0;
    double other_beats = 0;
    for (size_t place = 0; step > 0 && place < song_place_count(song); place++) {
        const Pattern *pattern = song_pattern_at(song, 0, place);
        int64_t rows = step < (int64_t)pattern->row_count ? step : (int64_t)pattern->row_count;
        if (pattern->rows_per_beat)
            other_beats += (double)rows / pattern->rows_per_beat;
        else
            plain_rows += rows;
        step -= rows;
    }
    return (double)(plain_rows + step) / song->rows_per_beat + other_beats;
}

/* Swing belongs to the song's grid. A pattern that divides those rows further shares it out, and
   one on any other grid, such as triplets, plays straight. */
double pattern_swing(const Song *song, const Pattern *pattern, size_t row) {
    if (pattern->rows_per_beat % song->rows_per_beat)
        return 0;
    size_t parts = (size_t)int_max(1, pattern->rows_per_beat / song->rows_per_beat);
    size_t in_pair = row % (2 * parts);
    if (row - in_pair + 2 * parts > pattern->row_count)
        return 0;
    return song->swing * (double)(in_pair <= parts ? in_pair : 2 * parts - in_pair);
}

double tempo_pass_changing_row(Tempo *tempo, const TempoChange *change) {
    if (change->bpm > 0)
        *tempo = (Tempo){.bpm = change->bpm};
    if (change->ramp_rows)
        *tempo =
            (Tempo){tempo->bpm, tempo->bpm, change->ramp_bpm, change->ramp_rows, change->ramp_rows};
    double from = tempo->bpm;
    if (!tempo->ramp_rows_left)
        return from;
    tempo->ramp_rows_left--;
    tempo->bpm = tempo->ramp_to +
                 (tempo->ramp_from - tempo->ramp_to) * tempo->ramp_rows_left / tempo->ramp_rows;
    /* The time is the integral of 1 / tempo, so the mean is the logarithmic one. Where that would
       divide two tiny numbers, the plain mean is as near as a double can tell. */
    double rise = tempo->bpm - from;
    return fabs(rise) < from * 1e-6 ? from + rise / 2
                                    : rise / (LN_2 * maths_log2(tempo->bpm / from));
}

void song_find_cut_ramps(const Song *song, void (*found)(void *context, CutRamp ramp),
                         void *context) {
    CutRamp ramp = {0};
    int wanted = 0;
    size_t places = song_place_count(song);
    for (size_t place = 0; place < places; place++) {
        const Pattern *pattern = song_pattern_at(song, 0, place);
        for (size_t row = 0; row < pattern->row_count; row++, ramp.room++) {
            const TempoChange *change = &pattern->rows[row].tempo;
            if (!tempo_change_is_set(change))
                continue;
            if (ramp.room < wanted)
                found(context, ramp);
            ramp = (CutRamp){(size_t)(pattern - song->patterns), row, 0, "the next tempo"};
            wanted = change->ramp_rows;
        }
        if (ramp.room < wanted && (place + 1 == places || place + 1 == song_loop_end(song))) {
            ramp.obstacle = place + 1 == places ? "the end of the song" : "the end of the loop";
            found(context, ramp);
            wanted = 0;
        }
    }
}
