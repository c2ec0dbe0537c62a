/* Writes each channel's notes into the rows, with their levels, pans and ends. */
#include <math.h>
#include <string.h>

#include "audio/dsp/samples.h"
#include "base/maths.h"
#include "convert/midi/import/bends.h"
#include "convert/midi/sounds.h"

/* A channel's gain leaves velocity 127 as volume 15, unless that puts a note out by more than this.
 */
#define LEVEL_SLACK_DB 0.6

typedef struct Writer {
    Conversion *conversion;
    int channel;
    double full_level; /* the amplitude that volume 15 stands for */
    double pan;        /* as last written; NAN if the way there cannot be known */
    int free_row;
    int last_pitch; /* on which the note before ended, or 0 */
    int *drums;     /* their instruments, or 0 until used */
} Writer;

static Cell *cell_at(const Writer *writer, int row) {
    return &writer->conversion->rows[row].cells[writer->channel];
}

static void add_effect(Cell *cell, Effect kind, double value) {
    cell_add_effect(cell, (CellEffect){kind, 1, {(float)value}});
}

static double highest_between(const MidiCurve *curve, double start, double end) {
    size_t i = midi_curve_find(curve, start);
    double highest = curve->points[i].value;
    while (++i < curve->count && (double)curve->points[i].tick < end)
        highest = fmax(highest, curve->points[i].value);
    return highest;
}

static double strike_of(const Note *note) {
    return midi_amplitude(note->source->velocity, MIDI_VALUE_MAX);
}

static double fader_of(const Writer *writer, const Note *note) {
    return highest_between(&controls_of(writer->conversion, note)->level, note->start,
                           note->is_drum ? note->start : note->end);
}

static void set_gain(Writer *writer) {
    const Note *first = writer->conversion->firsts[writer->channel];
    double fader = 0, loudest = 0;
    for (const Note *note = first; note; note = note->next) {
        fader = fmax(fader, fader_of(writer, note));
        loudest = fmax(loudest, fader_of(writer, note) * strike_of(note));
    }
    double full = fader;
    for (const Note *note = first; note && full > loudest; note = note->next) {
        double volume = SONG_VOLUME_MAX * fader_of(writer, note) * strike_of(note) / full;
        if (volume > 0 && fabs(gain_to_db(fmax(1, round(volume)) / volume)) > LEVEL_SLACK_DB)
            full = loudest;
    }
    double db = full > 0 ? round(fmax(gain_to_db(full), -60) * 10) / 10 + 0.0 : 0;
    writer->conversion->song->channel_gain_db[writer->channel] = db;
    writer->full_level = gain_from_db(db);
}

static double exact_volume(const Writer *writer, const Note *note, double fader) {
    return fmin(SONG_VOLUME_MAX, SONG_VOLUME_MAX * fader * strike_of(note) / writer->full_level);
}

static void write_pan(Writer *writer, const Note *note, int row, double tick) {
    const Song *song = writer->conversion->song;
    double pan =
        round(midi_curve_at(&controls_of(writer->conversion, note)->pan, tick) * 100) / 100;
    CellEffect effect = {EFFECT_PAN, 0, {0}};
    if (pan != song->channel_pan[writer->channel])
        effect = (CellEffect){EFFECT_PAN, 1, {(float)pan}};
    if (pan != writer->pan && cell_add_effect(cell_at(writer, row), effect))
        writer->pan = pan;
}

/* The faders and the pan, through the rows of a held note. A fader on its way somewhere slides. */
static void write_controls(Writer *writer, const Note *note, NoteRows rows) {
    const Conversion *conversion = writer->conversion;
    const MidiCurve *level = &controls_of(conversion, note)->level;
    int volume = cell_at(writer, rows.first)->volume;
    for (int row = rows.first + 1; row < rows.end; row++) {
        double start = midi_row_tick(conversion, row),
               end = fmin(midi_row_tick(conversion, row + 1), note->end);
        bool is_moving = midi_curve_find(level, end - 0.5) > midi_curve_find(level, start) + 1;
        int next = (int)round(exact_volume(
            writer, note, midi_curve_at(level, is_moving ? end - 0.5 : (start + end) / 2)));
        Cell *cell = cell_at(writer, row);
        /* A new volume would start a bend's slide afresh. */
        bool is_bending =
            !cell->note && (cell_effect(cell, EFFECT_SLIDE) || cell_effect(cell, EFFECT_DROP));
        if (next != volume && !is_bending) {
            cell->has_volume = true;
            cell->volume = (uint8_t)(volume = next);
            if (is_moving && !cell_effect(cell, EFFECT_DROP))
                cell_add_effect(cell, (CellEffect){EFFECT_SLIDE, 0, {0}});
        }
        write_pan(writer, note, row, start);
    }
}

static void write_strike(Writer *writer, const Note *note, NoteRows rows) {
    Conversion *conversion = writer->conversion;
    Cell *cell = cell_at(writer, rows.first);
    double first_end =
        rows.end > rows.first + 1 ? midi_row_tick(conversion, rows.first + 1) : note->end;
    double fader = highest_between(&controls_of(conversion, note)->level, note->start,
                                   note->is_drum ? note->start : first_end);
    double volume = exact_volume(writer, note, fader);
    conversion->losses.too_quiet += volume > 0 && volume < 0.7 && fader == fader_of(writer, note);
    *cell = (Cell){.note = (uint8_t)(note->pitch < NOTE_LOWEST ? note->pitch + 12 : note->pitch),
                   .instrument = (uint8_t)midi_program_waveform(note->source->program),
                   .volume = (uint8_t)fmax(volume > 0, round(volume)),
                   .has_instrument = true,
                   .has_volume = true};
    conversion->losses.raised += note->pitch < NOTE_LOWEST && !note->is_drum;
    if (!note->is_drum)
        return;
    Drum drum = midi_drum(note->pitch);
    if (!writer->drums[drum])
        writer->drums[drum] = midi_add_drum(conversion->song, drum);
    cell->instrument = (uint8_t)writer->drums[drum];
    cell->note = (uint8_t)midi_drum_note(note->pitch);
    conversion->losses.borrowed_drums += !midi_kit_has(note->pitch);
}

static double tick_of(const Conversion *conversion, Place place) {
    double start = midi_row_tick(conversion, place.row);
    return place.share > 0
               ? start + place.share * (midi_row_tick(conversion, place.row + 1) - start)
               : start;
}

static void count_move(const Conversion *conversion, double from, double to, size_t *count,
                       double *farthest) {
    if (fabs(to - from) <= midi_grid_slack(conversion))
        return;
    ++*count;
    *farthest = fmax(*farthest, fabs(midi_seconds_at(conversion->file, to) -
                                     midi_seconds_at(conversion->file, from)));
}

/* Sequencers let go a few ticks early, which is not worth an effect in each cell.
   Nor can a note end inside the row in which the next is delayed. */
static Place choose_end(const Writer *writer, const Note *note, Place start, Place next) {
    Conversion *conversion = writer->conversion;
    Place end = midi_place_at(conversion, note->end);
    if (note->end >= tick_of(conversion, next) - midi_grid_slack(conversion))
        return next;
    double slack =
        note->step_count ? 0 : fmin((note->end - note->start) * 0.06, conversion->beat * 0.02);
    if (end.share > 0 && midi_row_tick(conversion, end.row + 1) - note->end <= slack)
        end = (Place){end.row + 1, 0};
    else if (end.share > 0 && note->end - midi_row_tick(conversion, end.row) <= slack &&
             end.row > start.row)
        end.share = 0;
    if (end.row < start.row || (end.row == start.row && end.share <= start.share))
        end = start.share < 0.9 ? (Place){start.row, fmax(end.share, start.share + 0.1)}
                                : (Place){start.row + 1, 0};
    if (end.row > next.row || (end.row == next.row && end.share > 0))
        end = end.row == next.row && end.share < next.share / 2 ? (Place){next.row, 0} : next;
    if (fabs(tick_of(conversion, end) - note->end) > slack)
        count_move(conversion, note->end, tick_of(conversion, end), &conversion->losses.moved_ends,
                   &conversion->losses.farthest_end);
    return end;
}

static void write_end(const Writer *writer, Place end, Place next) {
    if (end.row == next.row && end.share == next.share)
        return;
    if (end.share > 0)
        add_effect(cell_at(writer, end.row), EFFECT_CUT, end.share);
    else if (end.row < next.row)
        cell_at(writer, end.row)->note = NOTE_OFF;
    else
        add_effect(cell_at(writer, end.row - 1), EFFECT_CUT, 1);
}

static Place start_of(const Writer *writer, const Note *note, int free_row) {
    const Conversion *conversion = writer->conversion;
    Place start = note ? midi_place_at(conversion, note->start) : (Place){conversion->row_count, 0};
    if (note && start.row == conversion->row_count)
        start.row--;
    return start.row < free_row ? (Place){free_row, 0} : start;
}

/* Of the notes whose cell is taken, one may wait for the next row if that is free. */
static const Note *next_with_cell(const Writer *writer, const Note *note, int free_row) {
    const Conversion *conversion = writer->conversion;
    while (note && midi_place_at(conversion, note->start).row < free_row && note->next &&
           midi_place_at(conversion, note->next->start).row <= free_row)
        note = note->next;
    return free_row < conversion->row_count ? note : NULL;
}

/* Returns the next note to write. */
static const Note *write_note(Writer *writer, const Note *note) {
    Conversion *conversion = writer->conversion;
    Place start = start_of(writer, note, writer->free_row);
    int strikes =
        note->start < midi_row_tick(conversion, start.row) - midi_grid_slack(conversion)
            ? 1
            : midi_count_strikes(conversion, note, midi_row_tick(conversion, start.row + 1));
    const Note *last = note;
    for (int i = 1; i < strikes && last->next; i++)
        last = last->next;
    writer->free_row = start.row + 1;
    const Note *after = next_with_cell(writer, last->next, writer->free_row);
    Place next = start_of(writer, after, writer->free_row);
    /* A drum dies away by itself. */
    Place end = note->is_drum ? next : choose_end(writer, last, start, next);
    NoteRows rows = {start.row, note->is_drum ? start.row + 1
                                              : int_min(end.row + (end.share > 0),
                                                        int_max(next.row, start.row + 1))};
    count_move(conversion, note->start, tick_of(conversion, start),
               &conversion->losses.moved_starts, &conversion->losses.farthest_start);
    conversion->tracks[note->source->track].notes_kept += note->stands_for * (size_t)strikes;
    conversion->losses.folded += note->is_folded ? note->stands_for : 0;

    write_strike(writer, note, rows);
    Cell *cell = cell_at(writer, start.row);
    if (start.share > 0)
        add_effect(cell, EFFECT_DELAY, start.share);
    if (strikes > 1)
        add_effect(cell, EFFECT_RETRIGGER, strikes);
    write_end(writer, end, next);
    CellEffect arpeggio = {EFFECT_ARPEGGIO, note->step_count, {0}};
    for (int i = 0; i < note->step_count; i++)
        arpeggio.values[i] = note->steps[i];
    for (int row = rows.first; row < rows.end && note->step_count; row++)
        cell_add_effect(cell_at(writer, row), arpeggio);
    writer->last_pitch =
        note->is_drum ? 0 : midi_write_bends(conversion, note, rows, writer->last_pitch);
    write_pan(writer, note, start.row, note->start);
    write_controls(writer, note, rows);
    return after;
}

static bool only_cycles(const Cell *cell) {
    bool cycles = cell->effect_count > 0;
    for (int i = 0; i < cell->effect_count; i++)
        cycles &= EFFECTS[cell->effects[i].kind].shape == SHAPE_CYCLE;
    return cycles;
}

/* `hold` stands for the same effects on every row up to the next note or effect. */
static void write_holds(const Writer *writer) {
    int row_count = writer->conversion->row_count;
    for (int row = 0, end; row < row_count; row = end) {
        Cell *first = cell_at(writer, row);
        for (end = row + 1; end < row_count && !cell_at(writer, end)->note &&
                            cell_effects_equal(cell_at(writer, end), first);)
            end++;
        if (!only_cycles(first) || end - row < 3 ||
            (end < row_count && !cell_at(writer, end)->note && !cell_at(writer, end)->effect_count))
            continue;
        first->holds = true;
        for (int held = row + 1; held < end; held++)
            cell_copy_effects(cell_at(writer, held), &(Cell){0});
    }
}

static bool sounds_before(const Writer *writer, int row) {
    while (row-- > 0) {
        const Cell *cell = cell_at(writer, row);
        if (cell_effect(cell, EFFECT_CUT) || cell->note)
            return !cell_effect(cell, EFFECT_CUT) && cell->note != NOTE_OFF &&
                   cell->instrument < INSTRUMENT_FIRST_OWN;
    }
    return false;
}

/* A note that lasts to the loop's end must not run on into the next pass. */
static void close_loop(const Writer *writer) {
    const Conversion *conversion = writer->conversion;
    int top = midi_place_at(conversion, conversion->loop_start).row;
    int end = midi_place_at(conversion, conversion->loop_end).row;
    Cell *first = cell_at(writer, top);
    if (!sounds_before(writer, end) || (sounds_before(writer, top) && !first->note))
        return;
    if (!first->note)
        first->note = NOTE_OFF;
    else if (cell_effect(first, EFFECT_DELAY) && end == conversion->row_count)
        add_effect(cell_at(writer, end - 1), EFFECT_CUT, 1);
}

static bool pans(const Writer *writer) {
    const Conversion *conversion = writer->conversion;
    const Note *first = conversion->firsts[writer->channel];
    bool differs = false;
    for (const Note *note = first; note && !differs; note = note->next) {
        const MidiCurve *pan = &controls_of(conversion, note)->pan;
        differs = midi_curve_find(pan, note->start) != midi_curve_find(pan, note->end - 0.5) ||
                  fabs(midi_curve_at(pan, note->start) -
                       conversion->song->channel_pan[writer->channel]) > 0.006;
    }
    return differs;
}

static void write_channel(Writer *writer) {
    Conversion *conversion = writer->conversion;
    const Note *note = conversion->firsts[writer->channel], *own = note;
    if (!note)
        return;
    while (own->next && conversion->tracks[own->source->track].channel != writer->channel)
        own = own->next;
    writer->pan = conversion->song->channel_pan[writer->channel] =
        round(midi_curve_at(&controls_of(conversion, own)->pan, own->start) * 100) / 100 + 0.0;
    set_gain(writer);
    /* The loop's top is reached both from the intro and from the end. */
    for (bool restates = pans(writer); note; note = write_note(writer, note))
        if (restates && note->start >= conversion->loop_start) {
            writer->pan = NAN;
            restates = false;
        }
    close_loop(writer);
    write_holds(writer);
}

void midi_write_cells(Conversion *conversion) {
    int drums[DRUM_COUNT] = {0};
    for (int c = 0; c < SONG_CHANNELS; c++)
        write_channel(&(Writer){conversion, c, .drums = drums});
}
