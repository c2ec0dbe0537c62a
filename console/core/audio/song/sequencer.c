#include "audio/song/sequencer.h"

/* Each time is worked out afresh from the count of rows, so rounding never adds up. */
static int64_t grid_frame(const Sequencer *sequencer, int64_t grid_row, size_t pattern_row) {
    bool swung = pattern_row % 2 == 1 && pattern_row < sequencer->pattern->row_count;
    double rows = (double)grid_row + (swung ? sequencer->take.song->swing : 0);
    return sequencer->grid_origin + (int64_t)(rows * sequencer->row_frames + 0.5);
}

static void enter_row(Sequencer *sequencer) {
    sequencer->pattern =
        song_pattern_at(sequencer->take.song, sequencer->take.variant, sequencer->place);
    sequencer->end = grid_frame(sequencer, sequencer->grid_row + 1, sequencer->row + 1);
}

Sequencer sequencer_start(Take take, double rate_hz) {
    Sequencer sequencer = {.take = take,
                           .row_frames = song_row_seconds(take.song) * rate_hz,
                           .loop_step = song_intro_row_count(take.song)};
    enter_row(&sequencer);
    return sequencer;
}

static void return_to_loop(Sequencer *sequencer) {
    const Song *song = sequencer->take.song;
    size_t target = song->loop_to ? (size_t)song->loop_to - 1 : 0;
    sequencer->place = song->is_sound ? 0 : target;
    sequencer->row = song->is_sound ? target : 0;
    sequencer->step = sequencer->loop_step;
    sequencer->pass++;
    if (sequencer->take.equal_passes) {
        sequencer->grid_row = sequencer->step;
        sequencer->grid_origin += sequencer->start - grid_frame(sequencer, sequencer->step, 0);
    }
}

void sequencer_advance(Sequencer *sequencer) {
    const Take *take = &sequencer->take;
    sequencer->start = sequencer->end;
    sequencer->grid_row++;
    if (sequencer->row + 1 < sequencer->pattern->row_count) {
        sequencer->row++;
        sequencer->step++;
    } else if (sequencer->place + 1 < song_place_count(take->song)) {
        sequencer->place++;
        sequencer->row = 0;
        sequencer->step++;
    } else if ((take->song->loop_to || take->loops_anyway) &&
               (take->passes == PASSES_ENDLESS || sequencer->pass + 1 < take->passes)) {
        return_to_loop(sequencer);
    } else {
        sequencer->ended = true;
        return;
    }
    enter_row(sequencer);
}

SongExtent song_extent(const Song *song, int variant, double rate_hz) {
    double row_frames = song_row_seconds(song) * rate_hz;
    return (SongExtent){(int64_t)((double)song_intro_row_count(song) * row_frames + 0.5),
                        (int64_t)((double)song_row_count(song, variant) * row_frames + 0.5)};
}

/* Whether `next` carries on the effect of `cell`, the one above it, as a single gesture. */
static bool cell_continues(const Cell *cell, const Cell *next) {
    return next->effect == cell->effect && next->note == NOTE_KEEP &&
           !(next->effect == EFFECT_SLIDE && next->has_volume);
}

int64_t sequencer_gesture_end(const Sequencer *sequencer, int channel) {
    const Cell *first = &sequencer_row(sequencer)->cells[channel];
    Sequencer ahead = *sequencer;
    do
        sequencer_advance(&ahead);
    while (!ahead.ended && ahead.pass == sequencer->pass &&
           cell_continues(first, &sequencer_row(&ahead)->cells[channel]));
    return ahead.start;
}
