#include "audio/song/tempo_map.h"

#include <math.h>

#include "base/memory.h"

static Sequencer single_pass(const Song *song, int variant, double rate_hz) {
    return sequencer_start((Take){.song = song, .variant = variant, .passes = 1}, rate_hz);
}

/* In frames at that rate, where song_seconds() has a rate of 1. */
static SongSeconds measure(const Song *song, int variant, double rate_hz) {
    SongSeconds times = {0};
    int64_t intro_rows = song_intro_row_count(song);
    Sequencer at = single_pass(song, variant, rate_hz);
    for (; !at.ended; sequencer_advance(&at)) {
        if (at.step == intro_rows)
            times.loop_start = at.exact_start;
        if (!sequencer_is_in_ending(&at))
            times.loop_end = at.exact_end;
    }
    times.end = at.exact_end;
    return times;
}

SongSeconds song_seconds(const Song *song, int variant) {
    return measure(song, variant, 1);
}

SongExtent song_extent(const Song *song, int variant, double rate_hz) {
    SongSeconds frames = measure(song, variant, rate_hz);
    return (SongExtent){(int64_t)(frames.loop_start + 0.5), (int64_t)(frames.loop_end + 0.5),
                        (int64_t)(frames.end + 0.5)};
}

double take_frames(Take take, double rate_hz) {
    SongSeconds frames = measure(take.song, take.variant, rate_hz);
    int repeats = take.song->loop_to || take.loops_anyway ? take.passes - 1 : 0;
    return (take.skips_ending ? frames.loop_end : frames.end) +
           repeats * (frames.loop_end - frames.loop_start);
}

enum { IN_SECONDS, IN_ROWS };

/* Finds the row that holds a place given in one unit, and returns that place in the other. */
static double convert(const Song *song, int variant, double place, int unit) {
    double rows = 0;
    for (Sequencer at = single_pass(song, variant, 1);; sequencer_advance(&at)) {
        double starts[] = {sequencer_grid_start(&at), rows};
        double lengths[] = {at.row_seconds, (double)song->rows_per_beat / at.timing.rows_per_beat};
        if (at.ended || place < starts[unit] + lengths[unit])
            return starts[!unit] + (place - starts[unit]) / lengths[unit] * lengths[!unit];
        rows += lengths[IN_ROWS];
    }
}

double song_rows_at(const Song *song, int variant, double seconds) {
    return convert(song, variant, seconds, IN_SECONDS);
}

double song_seconds_at(const Song *song, int variant, double rows) {
    return convert(song, variant, rows, IN_ROWS);
}

TempoMap tempo_map(Take take, double end_seconds) {
    TempoMap map = {.is_steady = true};
    TempoPoint last = {0};
    take.equal_passes = false;
    Sequencer at = sequencer_start(take, 1), written = sequencer_start_in_crotchets(take, 1);
    do {
        TempoPoint point = {.seconds = sequencer_grid_start(&at),
                            .crotchets = sequencer_grid_start(&written),
                            .bpm = at.bpm,
                            .crotchet_bpm = at.bpm * timing_crotchets_per_beat(at.timing),
                            .metre = at.timing.metre};
        point.changes_tempo = point.crotchet_bpm != last.crotchet_bpm;
        point.changes_metre = !metre_equal(point.metre, last.metre);
        map.is_steady &= !map.count || !point.changes_tempo;
        if (point.changes_tempo || point.changes_metre || point.bpm != last.bpm)
            *ARRAY_PUSH(map.points, map.count) = last = point;
        sequencer_advance(&at);
        sequencer_advance(&written);
        /* The slack keeps out a row that starts where a length in whole frames ends. */
    } while (!at.ended && sequencer_grid_start(&at) + at.row_seconds / 2 < end_seconds);
    return map;
}
