#include "audio/song/sequencer.h"

#include <math.h>

#include "base/maths.h"

static int64_t rounded(const Sequencer *sequencer, double frames) {
    return sequencer->shift + (int64_t)(frames + 0.5);
}

static double row_seconds_at(const Sequencer *sequencer, double bpm) {
    const Song *song = sequencer->take.song;
    return song->is_sound ? song_row_seconds(song) : 60 / (bpm * sequencer->timing.rows_per_beat);
}

static double row_frames_at(const Sequencer *sequencer, double bpm) {
    if (!sequencer->counts_crotchets)
        return row_seconds_at(sequencer, bpm) * sequencer->rate;
    return sequencer->rate * timing_crotchets_per_beat(sequencer->timing) /
           sequencer->timing.rows_per_beat;
}

/* A swung row comes late by a share of its own length, which a new tempo may change. */
static double exact_end(const Sequencer *sequencer) {
    const RowClock *clock = &sequencer->clock;
    const Song *song = sequencer->take.song;
    double swing =
        song->swing == 0 ? 0 : pattern_swing(song, sequencer->pattern, sequencer->row + 1);
    if (swing > 0) {
        Tempo tempo = clock->tempo;
        double next_bpm = tempo_pass_row(&tempo, &sequencer_row(sequencer)[1].tempo);
        swing *= row_frames_at(sequencer, next_bpm) / clock->row_frames;
    }
    double end = clock->origin + ((double)(clock->rows + 1) + swing) * clock->row_frames;
    return end > sequencer->exact_start ? end : sequencer->exact_start;
}

static size_t loop_place(const Song *song) {
    return song->is_sound || !song->loop_to ? 0 : (size_t)song->loop_to - 1;
}

static size_t loop_row(const Song *song) {
    return song->is_sound && song->loop_to ? (size_t)song->loop_to - 1 : 0;
}

static void set_pace(Sequencer *sequencer, double bpm) {
    RowClock *clock = &sequencer->clock;
    sequencer->bpm = bpm;
    sequencer->row_seconds = row_seconds_at(sequencer, bpm);
    double row_frames = row_frames_at(sequencer, bpm);
    if (row_frames != clock->row_frames) {
        clock->origin += (double)clock->rows * clock->row_frames;
        clock->rows = 0;
        clock->row_frames = row_frames;
    }
}

/* Within a pattern, only the tempo can change the length of a row. */
static inline void enter_row(Sequencer *sequencer, bool is_new_place) {
    const Song *song = sequencer->take.song;
    if (sequencer->row == loop_row(song) && sequencer->place == loop_place(song) &&
        !sequencer->pass)
        sequencer->loop_clock = sequencer->clock;
    double bpm = tempo_pass_row(&sequencer->clock.tempo, &sequencer_row(sequencer)->tempo);
    if (is_new_place || bpm != sequencer->bpm)
        set_pace(sequencer, bpm);
    sequencer->exact_end = exact_end(sequencer);
    sequencer->end = rounded(sequencer, sequencer->exact_end);
}

static void enter_place(Sequencer *sequencer, size_t place) {
    const Song *song = sequencer->take.song;
    const Pattern *pattern = song_pattern_at(song, sequencer->take.variant, place);
    Timing before = sequencer->timing, timing = song_timing(song, pattern);
    bool runs_on = place && place != loop_place(song) && metre_equal(before.metre, timing.metre) &&
                   before.beats_per_bar == timing.beats_per_bar;
    sequencer->bar_beats =
        runs_on ? fmod(sequencer->bar_beats + (double)(sequencer->row + 1) / before.rows_per_beat,
                       timing.beats_per_bar)
                : 0;
    sequencer->pattern = pattern;
    sequencer->timing = timing;
    sequencer->place = place;
    sequencer->row = 0;
}

static Sequencer start(Take take, double rate, bool counts_crotchets) {
    Sequencer sequencer = {.take = take,
                           .rate = rate,
                           .counts_crotchets = counts_crotchets,
                           .clock.tempo.bpm = take.song->bpm};
    enter_place(&sequencer, 0);
    enter_row(&sequencer, true);
    return sequencer;
}

Sequencer sequencer_start(Take take, double rate_hz) {
    return start(take, rate_hz, false);
}

Sequencer sequencer_start_in_crotchets(Take take, double ticks_per_crotchet) {
    return start(take, ticks_per_crotchet, true);
}

static void return_to_loop(Sequencer *sequencer) {
    const Song *song = sequencer->take.song;
    enter_place(sequencer, loop_place(song));
    sequencer->row = loop_row(song);
    sequencer->step = song_intro_row_count(song);
    sequencer->pass++;
    sequencer->clock.tempo = sequencer->loop_clock.tempo;
    if (sequencer->take.equal_passes) {
        const RowClock *top = &sequencer->loop_clock;
        sequencer->clock = *top;
        sequencer->exact_start = top->origin + (double)top->rows * top->row_frames;
        sequencer->shift += sequencer->start - rounded(sequencer, sequencer->exact_start);
    }
}

static bool goes_round(const Sequencer *sequencer) {
    const Take *take = &sequencer->take;
    return (take->song->loop_to || take->loops_anyway) &&
           (take->passes == PASSES_ENDLESS || sequencer->pass + 1 < take->passes);
}

void sequencer_advance(Sequencer *sequencer) {
    const Take *take = &sequencer->take;
    sequencer->start = sequencer->end;
    sequencer->exact_start = sequencer->exact_end;
    sequencer->clock.rows++;
    size_t next = sequencer->place + 1;
    bool ends_pattern = sequencer->row + 1 >= sequencer->pattern->row_count;
    if (!ends_pattern) {
        sequencer->row++;
        sequencer->step++;
    } else if (next == song_loop_end(take->song) && goes_round(sequencer)) {
        return_to_loop(sequencer);
    } else if (next < (take->skips_ending ? song_loop_end : song_place_count)(take->song)) {
        enter_place(sequencer, next);
        sequencer->step++;
    } else {
        sequencer->ended = true;
        return;
    }
    enter_row(sequencer, ends_pattern);
}

void sequencer_change_song(Sequencer *sequencer, const Song *song, size_t place) {
    Take take = sequencer->take;
    take.song = song;
    take.variant = int_min(take.variant, (int)song_variant_count(song) - 1);
    place = place < song_place_count(song) ? place : song_place_count(song) - 1;
    Sequencer moved = sequencer_start((Take){.song = song, .variant = take.variant, .passes = 1},
                                      sequencer->rate);
    while (moved.place < place ||
           (moved.row < sequencer->row && moved.row + 1 < moved.pattern->row_count))
        sequencer_advance(&moved);
    moved.take = take;
    moved.pass = moved.step >= song_intro_row_count(song) ? sequencer->pass : 0;
    moved.ended = sequencer->ended;
    moved.clock.origin += sequencer->exact_end - moved.exact_end;
    moved.start = sequencer->start;
    moved.end = sequencer->end;
    moved.exact_start = sequencer->exact_start;
    moved.exact_end = sequencer->exact_end;
    *sequencer = moved;
}

int64_t sequencer_frame_at(const Sequencer *sequencer, double share) {
    double length = sequencer->exact_end - sequencer->exact_start;
    return rounded(sequencer, sequencer->exact_start + share * length);
}

double sequencer_frames_of_beats(const Sequencer *sequencer, double share, double beats,
                                 double limit) {
    Sequencer at = *sequencer;
    double frames = 0;
    for (; frames < limit; share = 0) {
        double rows = beats * at.timing.rows_per_beat;
        if (at.ended)
            return frames + rows * row_frames_at(&at, at.clock.tempo.bpm);
        if (rows <= 1 - share)
            return frames + rows * at.clock.row_frames;
        frames += (1 - share) * at.clock.row_frames;
        beats -= (1 - share) / at.timing.rows_per_beat;
        sequencer_advance(&at);
    }
    return frames;
}

bool sequencer_starts_bar(const Sequencer *sequencer) {
    return sequencer->take.song->is_sound ||
           timing_starts_bar(sequencer->timing,
                             sequencer->bar_beats * sequencer->timing.rows_per_beat +
                                 (double)sequencer->row);
}
