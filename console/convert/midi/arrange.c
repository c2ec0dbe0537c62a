#include "convert/midi/arrange.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

/* In beats: what a sequencer's rounding leaves, and what a player's hands do. */
#define EXACT 0.005
#define LOOSE 0.06

enum { BASS_BELOW = 48 };

Drum midi_drum(int pitch) {
    /* From note 35: kick, snare, tom, cymbal or hat. */
    static const char letters[] = "kstch";
    static const char map[] = "kkssssthththttctccchchcsctttttttthhhhhhhhhhtthc";
    if (pitch < 35 || pitch >= 35 + (int)strlen(map))
        return DRUM_HAT;
    return (Drum)(strchr(letters, map[pitch - 35]) - letters);
}

bool midi_is_drum(const MidiFile *file, const MidiNote *note) {
    return file->parts[note->part].is_drums;
}

static double beats_off_grid(const MidiFile *file, int64_t tick, int rows_per_beat) {
    double rows = (double)tick / file->ticks_per_beat * rows_per_beat;
    return fabs(rows - floor(rows + 0.5)) / rows_per_beat;
}

static double share_on_grid(const MidiFile *file, int rows_per_beat, double tolerance) {
    size_t count = 0;
    for (size_t i = 0; i < file->note_count; i++)
        count += beats_off_grid(file, file->notes[i].start, rows_per_beat) <= tolerance;
    return (double)count / (double)file->note_count;
}

int midi_choose_grid(const MidiFile *file) {
    static const int grids[] = {4, 6, 8, 12, 16, 24};
    for (size_t i = 0; i < COUNT_OF(grids); i++)
        if (share_on_grid(file, grids[i], EXACT) == 1)
            return grids[i];
    /* It was played by hand, or has ornaments. A fine grid would only keep its unevenness. */
    for (size_t i = 0; grids[i] < 12; i++)
        if (share_on_grid(file, grids[i], grids[i] == 8 ? LOOSE / 2 : LOOSE) >= 0.95)
            return grids[i];
    return 12;
}

typedef struct Arranger {
    const MidiFile *file;
    Arrangement result;
    GridNote *held[SONG_CHANNELS];
} Arranger;

/* The lower matters more: a chord's top, a bass part's bottom, the heaviest drum. */
static int order_in_part(const MidiFile *file, const MidiNote *note) {
    if (midi_is_drum(file, note))
        return (int)midi_drum(note->pitch);
    return -note->pitch;
}

static int compare_ranks(const void *a, const void *b) {
    const GridNote *first = a, *second = b;
    if (first->start != second->start)
        return first->start - second->start;
    if (first->rank != second->rank)
        return first->rank - second->rank;
    return (first->note > second->note) - (first->note < second->note);
}

static int compare_parts(const void *a, const void *b) {
    const GridNote *first = a, *second = b;
    if (first->start == second->start && first->note->part != second->note->part)
        return first->note->part - second->note->part;
    return compare_ranks(a, b);
}

/* A chord is known by its outer notes, so they come before the inner ones. */
static void rank_chord(const MidiFile *file, GridNote *notes, int count) {
    bool is_drum = midi_is_drum(file, notes->note), is_bass = notes->note->pitch < BASS_BELOW;
    for (int i = 0; i < count; i++)
        notes[i].rank = is_drum ? i : i == count - 1 ? !is_bass && i : i ? i + 1 : is_bass;
}

static void put_on_grid(Arranger *arranger, int rows_per_beat) {
    const MidiFile *file = arranger->file;
    Arrangement *result = &arranger->result;
    double rows_per_tick = rows_per_beat / file->ticks_per_beat;
    for (size_t i = 0; i < result->count; i++) {
        const MidiNote *note = &file->notes[i];
        int start = (int)((double)note->start * rows_per_tick + 0.5);
        int end = midi_is_drum(file, note) ? 0 : (int)((double)note->end * rows_per_tick + 0.5);
        result->notes[i] =
            (GridNote){note, start, int_max(end, start + 1), UNPLACED, order_in_part(file, note)};
        result->row_count = int_max(result->row_count, result->notes[i].end);
        double move = beats_off_grid(file, note->start, rows_per_beat);
        result->moved += move > EXACT;
        result->farthest_move = fmax(result->farthest_move, move);
    }
    GridNote *notes = result->notes;
    qsort(notes, result->count, sizeof *notes, compare_parts);
    for (size_t first = 0, end = 0; first < result->count; first = end) {
        while (end < result->count && notes[end].start == notes[first].start &&
               notes[end].note->part == notes[first].note->part)
            end++;
        rank_chord(file, notes + first, (int)(end - first));
    }
    qsort(notes, result->count, sizeof *notes, compare_ranks);
}

/* The parts that start notes most often get a channel each, in the file's order. */
static void choose_owners(Arranger *arranger) {
    const MidiFile *file = arranger->file;
    size_t *starts = memory_new(file->part_count, sizeof *starts);
    bool *chosen = memory_new(file->part_count, sizeof *chosen);
    for (size_t i = 0; i < arranger->result.count; i++)
        starts[arranger->result.notes[i].note->part] += arranger->result.notes[i].rank == 0;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        size_t best = 0;
        for (size_t part = 0; part < file->part_count; part++)
            if (chosen[best] || (!chosen[part] && starts[part] > starts[best]))
                best = part;
        chosen[best] = true;
        arranger->result.owners[c] = -1;
    }
    for (size_t part = 0, c = 0; part < file->part_count; part++)
        if (chosen[part])
            arranger->result.owners[c++] = (int)part;
    free(starts);
    free(chosen);
}

/* How well the channel suits the note. At 0 it cannot take it. */
static int suitability(const Arranger *arranger, const GridNote *note, int channel) {
    const GridNote *held = arranger->held[channel];
    int owner = arranger->result.owners[channel], part = note->note->part;
    if (held && held->start == note->start)
        return 0;
    bool is_free = !held || held->end <= note->start;
    if (owner == part && (is_free || held->note->part != part))
        return is_free || note->rank == 0 ? 7 : 2;
    if (is_free)
        return owner < 0 ? 6 : 5;
    /* A new note matters more than an old one ringing on, but never more than another's tune. */
    if (held->note->part == part)
        return held->rank > 0 ? 4 : note->rank == 0 ? 3 : 0;
    return held->rank > 0 && note->rank == 0 ? 2 : 0;
}

static void place(Arranger *arranger, GridNote *note) {
    int best = 0;
    for (int c = 0; c < SONG_CHANNELS; c++)
        if (suitability(arranger, note, c) > best) {
            best = suitability(arranger, note, c);
            note->channel = c;
        }
    if (!best) {
        arranger->result.dropped++;
        return;
    }
    GridNote *held = arranger->held[note->channel];
    if (held && held->end > note->start) {
        held->end = note->start;
        arranger->result.shortened++;
    }
    arranger->held[note->channel] = note;
}

static bool has_channel(const Arranger *arranger, const GridNote *note) {
    for (int c = 0; c < SONG_CHANNELS; c++)
        if (arranger->result.owners[c] == note->note->part)
            return true;
    return false;
}

Arrangement midi_arrange(const MidiFile *file, int rows_per_beat) {
    Arranger arranger = {.file = file, .result = {.count = file->note_count}};
    GridNote *notes = arranger.result.notes = memory_new(file->note_count, sizeof *notes);
    put_on_grid(&arranger, rows_per_beat);
    choose_owners(&arranger);
    for (size_t first = 0, end = 0; first < file->note_count; first = end) {
        while (end < file->note_count && notes[end].start == notes[first].start &&
               notes[end].rank == notes[first].rank)
            end++;
        for (int owners_turn = 1; owners_turn >= 0; owners_turn--)
            for (size_t i = first; i < end; i++)
                if (has_channel(&arranger, &notes[i]) == owners_turn)
                    place(&arranger, &notes[i]);
    }
    return arranger.result;
}
