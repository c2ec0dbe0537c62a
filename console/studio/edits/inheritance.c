#include "studio/edits/inheritance.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"

enum { NO_EXIT = -1 };

Inheritance inheritance_note(const Score *score, int channel, int first_row, int end_row) {
    const ScorePlace *first = score_place(score, first_row), *last = score_place(score, end_row);
    Inheritance kept = {score, channel, first->first_row, place_end_row(last), NULL, NULL};
    kept.wanted = memory_new((size_t)(kept.end_row - kept.first_row), sizeof *kept.wanted);
    Carried carried = score_carried(score, kept.first_row - 1, channel);
    for (int row = kept.first_row; row < kept.end_row; row++) {
        carried_take(&carried, score_cell(score, row, channel));
        kept.wanted[row - kept.first_row] = carried;
    }
    bool *is_edited = memory_new(score->song->pattern_count, sizeof *is_edited);
    for (const ScorePlace *place = first; place <= last; place++)
        is_edited[place->pattern - score->song->patterns] = true;
    kept.exits = memory_new((size_t)score->place_count, sizeof *kept.exits);
    for (int i = 0; i < score->place_count; i++) {
        const ScorePlace *place = &score->places[i];
        kept.exits[i] = is_edited[place->pattern - score->song->patterns]
                            ? score_carried(score, place_end_row(place) - 1, channel)
                            : (Carried){.note = NO_EXIT};
    }
    free(is_edited);
    return kept;
}

void inheritance_want(Inheritance *kept, int row, Carried carried) {
    const Score *score = kept->score;
    const ScorePlace *own = score_place(score, row);
    for (const ScorePlace *place = score_place(score, kept->first_row);
         place <= score_place(score, kept->end_row - 1); place++)
        if (place->pattern == own->pattern)
            kept->wanted[place->first_row + row - own->first_row - kept->first_row] = carried;
}

/* Pins the first note from `row` on. Returns whether it got to `end_row` without one. */
static bool pin_next(const Inheritance *kept, int row, int end_row, Carried *old, Carried *now) {
    for (; row < end_row; row++) {
        if (old->instrument == now->instrument && old->volume == now->volume)
            return false;
        Cell *cell = score_cell(kept->score, row, kept->channel);
        if (cell->note >= NOTE_LOWEST) {
            cell_pin(cell, *old, *now);
            return false;
        }
        carried_take(old, cell);
        carried_take(now, cell);
    }
    return true;
}

/* After the loop's end, a song goes both round and on. */
static void pin_following(const Inheritance *kept, int row, Carried old) {
    const Score *score = kept->score;
    Carried now = score_carried(score, row - 1, kept->channel);
    if (row <= score->loop_end_row) {
        if (!pin_next(kept, row, score->loop_end_row, &old, &now))
            return;
        row = score->loop_end_row;
        Carried old_again = old, now_again = now;
        int top = score->loop_row;
        while (top < row && score_cell(score, top, kept->channel)->note < NOTE_LOWEST)
            top++;
        /* The first pass matters as much, so the note is given what it has there. */
        if (top < row && !pin_next(kept, score->loop_row, top, &old_again, &now_again))
            top = row;
        if (top < row)
            cell_pin(score_cell(score, top, kept->channel),
                     score_carried(score, top, kept->channel), now_again);
    }
    pin_next(kept, row, score->row_count, &old, &now);
}

void inheritance_restore(Inheritance *kept) {
    const Score *score = kept->score;
    Carried now = score_carried(score, kept->first_row - 1, kept->channel);
    for (int row = kept->first_row; row < kept->end_row; row++) {
        Cell *cell = score_cell(score, row, kept->channel);
        if (cell->note >= NOTE_LOWEST)
            cell_pin(cell, kept->wanted[row - kept->first_row], now);
        carried_take(&now, cell);
    }
    for (int i = 0; i < score->place_count; i++) {
        int row = place_end_row(&score->places[i]);
        bool leads_inside =
            row > kept->first_row && row < kept->end_row && row != score->loop_end_row;
        if (kept->exits[i].note != NO_EXIT && !leads_inside)
            pin_following(kept, row, kept->exits[i]);
    }
    free(kept->wanted);
    free(kept->exits);
}
