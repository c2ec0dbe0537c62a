#include "studio/edits/notes.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "audio/song/walk.h"
#include "base/maths.h"
#include "base/memory.h"

/* Every grid and every share of a row that people write is a whole number of these. */
enum { TICKS_PER_CROTCHET = 2 * 3 * 5 * 7 * 9600 };

Carried score_carried(const Score *score, int row, int channel) {
    const ScorePlace *place = score_place(score, row);
    return song_carried(score->song, place->pattern, (int)(place - score->places),
                        row - place->first_row, channel);
}

/* A note may slide from the one before it, so reading begins two notes back. */
static int row_to_read_from(const Score *score, int channel, int row) {
    int from = row;
    for (int left = 2, limit = int_max(0, row - LOOK_BACK_ROWS); left && row >= limit; row--)
        if (score->repeats_notes || score_cell(score, row, channel)->note >= NOTE_LOWEST) {
            left -= !score->repeats_notes;
            from = row;
        }
    return from;
}

/* The song from that row on, played once and straight. Release its `patterns` with free(). */
static Song excerpt_from(const Score *score, int row) {
    const ScorePlace *first = score_place(score, row);
    Song song = *score->song;
    song.pattern_count = (size_t)(score->places + score->place_count - first);
    song.patterns = memory_resize(NULL, song.pattern_count * sizeof *song.patterns);
    for (size_t i = 0; i < song.pattern_count; i++)
        song.patterns[i] = *first[i].pattern;
    song.patterns->rows += row - first->first_row;
    song.patterns->row_count -= (size_t)(row - first->first_row);
    song.order_count = 0;
    song.loop_to = song.loop_after = 0;
    song.swing = 0;
    return song;
}

typedef struct Reader {
    const Score *score;
    Notes notes;
    PartWalk walk;
    int first_row; /* of the excerpt */
    double origin;
    bool is_open; /* the last note still sounds */
} Reader;

static double time_of(const Reader *reader, double ticks) {
    return reader->origin + ticks / TICKS_PER_CROTCHET;
}

static int row_of(const Reader *reader) {
    return reader->first_row + (int)reader->walk.at.step;
}

/* Further strikes, and a change of instrument, belong to the note that is there. */
static bool begins_note(const Reader *reader, const Note *last) {
    const Part *part = &reader->walk.part;
    if (reader->walk.change != PART_STARTS && reader->walk.change != PART_GLIDES)
        return false;
    if (!reader->is_open)
        return true;
    if (reader->score->repeats_notes)
        return part->note != last->pitch || part->instrument != last->instrument ||
               last->effects & (1u << EFFECT_DROP | 1u << EFFECT_FADE_OUT);
    return part->cell.note >= NOTE_LOWEST && last->first_row != row_of(reader);
}

static void begin_note(Reader *reader) {
    const Part *part = &reader->walk.part;
    Note *note = ARRAY_PUSH(reader->notes.items, reader->notes.count);
    *note = (Note){.first_row = row_of(reader),
                   .start = time_of(reader, (double)reader->walk.start),
                   .pitch = part->note,
                   .instrument = part->instrument,
                   .volume = part->volume,
                   .bend_from = part->note,
                   .bend_to = part->note};
    /* A delayed note has its row to itself, though the one before sounds on into it. */
    if (reader->notes.count > 1)
        note[-1].end_row = int_min(note[-1].end_row, note->first_row);
}

static void extend_note(Reader *reader) {
    const PartWalk *walk = &reader->walk;
    assert(reader->notes.items);
    Note *note = &reader->notes.items[reader->notes.count - 1];
    Part plain = walk->part;
    const Gesture *bend = &plain.pitch_gesture;
    note->end_row = row_of(reader) + 1;
    note->end = time_of(reader, (double)walk->end);
    for (int i = 0; plain.strikes_done && i < plain.cell.effect_count; i++)
        note->effects |= 1u << plain.cell.effects[i].kind;
    if (walk->start < bend->end && note->bend_from == note->bend_to) {
        note->bend_start = time_of(reader, (double)bend->start);
        note->bend_end =
            time_of(reader, (double)bend->start + (double)(bend->end - bend->start) * bend->share);
        note->bend_from = bend->from;
        note->bend_to = plain.rest.pitch;
    }
    plain.tremolo.is_on = plain.vibrato.is_on = plain.arpeggio.is_on = false;
    Level *level = ARRAY_PUSH(reader->notes.levels, reader->notes.level_count);
    *level = (Level){time_of(reader, (double)walk->start),
                     note->end,
                     part_tone(&plain, walk->start).volume,
                     part_tone(&plain, walk->end - 1).volume,
                     walk->change == PART_STARTS && !reader->score->repeats_notes,
                     .instrument = plain.instrument};
    for (int i = 1; walk->part.arpeggio.is_on && i < plain.chord_size; i++)
        level->tones[level->tone_count++] = plain.note + plain.chord[i];
}

static void drop_notes_before(Notes *notes, int row) {
    size_t kept = 0;
    for (size_t i = 0; i < notes->count; i++)
        if (notes->items[i].end_row > row)
            notes->items[kept++] = notes->items[i];
    notes->count = kept;
}

Notes notes_read(const Score *score, int channel, int first_row, int end_row, bool is_whole) {
    first_row = int_max(first_row, 0);
    if (first_row >= score->row_count)
        return (Notes){0};
    int from = row_to_read_from(score, channel, first_row);
    Song excerpt = excerpt_from(score, from);
    Carried carried = score_carried(score, from - 1, channel);
    Reader reader = {.score = score, .first_row = from, .origin = score_time(score, from)};
    PartWalk *walk = &reader.walk;
    *walk = part_walk_start(
        sequencer_start_in_crotchets((Take){.song = &excerpt, .passes = 1}, TICKS_PER_CROTCHET),
        channel);
    /* The walk starts with a fresh channel, so its first row is taken again with what carries in.
     */
    walk->part = part_start(channel);
    walk->part.instrument = carried.instrument;
    walk->part.volume = carried.volume;
    walk->change = part_enter_row(&walk->part, &walk->at);
    for (; !walk->at.ended; part_walk_advance(walk)) {
        bool begins = begins_note(
            &reader, reader.is_open ? &reader.notes.items[reader.notes.count - 1] : NULL);
        if (row_of(&reader) >= end_row && (!is_whole || !reader.is_open || begins)) {
            Note *last = reader.notes.count ? &reader.notes.items[reader.notes.count - 1] : NULL;
            if (last && begins)
                last->end_row = int_min(last->end_row, row_of(&reader));
            break;
        }
        if (begins)
            begin_note(&reader);
        reader.is_open = walk->part.sounding;
        if (reader.is_open)
            extend_note(&reader);
    }
    free(excerpt.patterns);
    drop_notes_before(&reader.notes, first_row);
    return reader.notes;
}

void notes_free(Notes *notes) {
    free(notes->items);
    free(notes->levels);
    *notes = (Notes){0};
}

bool note_at(const Score *score, int channel, int row, Note *note) {
    Notes notes = notes_read(score, channel, row, row + 1, true);
    bool found = notes.count && notes.items->first_row <= row;
    if (found)
        *note = notes.items[0];
    notes_free(&notes);
    return found;
}

double note_pitch_at(const Note *note, double crotchets) {
    if (crotchets >= note->bend_end)
        return note->bend_to;
    if (crotchets <= note->bend_start)
        return note->bend_from;
    return note->bend_from + (note->bend_to - note->bend_from) * (crotchets - note->bend_start) /
                                 (note->bend_end - note->bend_start);
}
