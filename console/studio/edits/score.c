#include "studio/edits/score.h"

#include <math.h>
#include <stdlib.h>

#include "audio/song/sequencer.h"
#include "base/maths.h"
#include "base/memory.h"
#include "studio/edits/song_parts.h"

/* Thirds of a beat do not add up exactly. */
static const double SLACK = 1e-6;

static double bars_at(const ScorePlace *place, int row) {
    return place->first_bar + (place->bar_rows + row) / timing_rows_per_bar(place->timing);
}

static void add_place(Score *score, Pattern *pattern, double bar_beats) {
    ScorePlace *place = &score->places[score->place_count++];
    Timing timing = song_timing(score->song, pattern);
    bool runs_on = bar_beats > SLACK && bar_beats < timing.beats_per_bar - SLACK;
    *place = (ScorePlace){.pattern = pattern,
                          .timing = timing,
                          .first_row = score->row_count,
                          .start = score->length,
                          .row_length = timing_crotchets_per_beat(timing) / timing.rows_per_beat,
                          .bar_rows = runs_on ? bar_beats * timing.rows_per_beat : 0};
    if (score->place_count > 1)
        place->first_bar =
            (int)ceil(bars_at(place - 1, (int)place[-1].pattern->row_count) - SLACK) - runs_on;
    score->row_count += (int)pattern->row_count;
    score->length += (double)pattern->row_count * place->row_length;
}

Score score_open(Song *song, int slot, bool is_numbered) {
    size_t count = song_place_count(song);
    bool is_alone = is_numbered || song->is_sound || slot >= (int)count;
    Score score = {.song = song,
                   .places = memory_new(is_alone ? 1 : count, sizeof *score.places),
                   .first_slot = is_alone ? slot : 0,
                   .repeats_notes = is_numbered};
    if (is_alone) {
        add_place(&score, &song->patterns[song_slot_pattern(song, slot)], 0);
        return score;
    }
    /* The sequencer knows where bars start afresh. It is hurried on from each place's last row. */
    for (Sequencer at = sequencer_start((Take){.song = song, .passes = 1}, 1); !at.ended;
         sequencer_advance(&at)) {
        add_place(&score, &song->patterns[at.pattern - song->patterns], at.bar_beats);
        at.row = at.pattern->row_count - 1;
    }
    if (song->loop_to) {
        score.loop_row = score.places[int_min(song->loop_to, (int)count) - 1].first_row;
        score.loop_end_row =
            place_end_row(&score.places[int_min((int)song_loop_end(song), (int)count) - 1]);
    }
    return score;
}

void score_close(Score *score) {
    free(score->places);
    score->places = NULL;
}

static bool has_begun(const ScorePlace *place, int row, double crotchets) {
    return place->first_row <= row && place->start <= crotchets;
}

/* The last place that begins neither after that row nor after that time. Most songs have patterns
   of one length, so the `share` of the song that has gone by usually leads straight to it. */
static ScorePlace *find_place(const Score *score, int row, double crotchets, double share) {
    int low = 0, high = score->place_count;
    int guess = share <= 0 ? 0 : share >= 1 ? high - 1 : (int)(share * high);
    if (has_begun(&score->places[guess], row, crotchets)) {
        low = guess;
        if (low + 1 < high && !has_begun(&score->places[low + 1], row, crotchets))
            high = low + 1;
    }
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (has_begun(&score->places[middle], row, crotchets))
            low = middle;
        else
            high = middle;
    }
    return &score->places[low];
}

static ScorePlace *place_of_row(const Score *score, int row) {
    return find_place(score, row, INFINITY, (row + 0.5) / score->row_count);
}

const ScorePlace *score_place(const Score *score, int row) {
    return place_of_row(score, row);
}

Cell *score_cell(const Score *score, int row, int channel) {
    ScorePlace *place = place_of_row(score, row);
    place->was_reached = true;
    return &place->pattern->rows[row - place->first_row].cells[channel];
}

int score_row_of(const Score *score, int slot, int row) {
    return score->places[int_clamp(slot - score->first_slot, 0, score->place_count - 1)].first_row +
           row;
}

double score_time(const Score *score, int row) {
    const ScorePlace *place = score_place(score, row);
    return place->start + (row - place->first_row) * place->row_length;
}

int score_row_at(const Score *score, double crotchets) {
    const ScorePlace *place =
        find_place(score, score->row_count, crotchets + SLACK, crotchets / score->length);
    return place->first_row + (int)floor((crotchets - place->start) / place->row_length + SLACK);
}

int place_bar(const ScorePlace *place, int row) {
    return 1 + (int)floor(bars_at(place, row) + SLACK);
}

bool place_starts_bar(const ScorePlace *place, int row) {
    return timing_starts_bar(place->timing, place->bar_rows + row);
}
