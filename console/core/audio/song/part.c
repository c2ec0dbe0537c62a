#include "audio/song/part.h"

#include <math.h>

#include "audio/dsp/wobble.h"
#include "base/maths.h"

static const Cell EMPTY_CELL;

Part part_start(int channel) {
    return (Part){.channel = channel,
                  .instrument = WAVE_SINE,
                  .volume = SONG_VOLUME_MAX,
                  .chord_size = 1,
                  .next_moment = PART_NO_MOMENT};
}

static Cell cell_under(const Cell *above, const Sequencer *sequencer, int channel) {
    return sequencer->ended ? EMPTY_CELL
                            : cell_as_played(&sequencer_row(sequencer)->cells[channel], above);
}

static double value_or(const Cell *cell, Effect kind, double otherwise) {
    const CellEffect *effect = cell_effect(cell, kind);
    return effect ? effect_value(effect, 0) : otherwise;
}

static bool has_run_out(const Gesture *gesture, int64_t frame) {
    return gesture->ends_note && frame >= gesture->end;
}

static bool still_sounds(const Part *part, int64_t frame) {
    return part->sounding && !has_run_out(&part->pitch_gesture, frame) &&
           !has_run_out(&part->volume_gesture, frame);
}

static PartChange change_by(const Part *part, const Cell *cell, bool sounds) {
    bool holds = sounds && cell->note != NOTE_OFF;
    bool same_instrument = !cell->has_instrument || cell->instrument == part->instrument;
    if (cell->note >= NOTE_LOWEST)
        return holds && same_instrument && cell_effect(cell, EFFECT_SLIDE) ? PART_GLIDES
                                                                           : PART_STARTS;
    if (cell->note == NOTE_KEEP && part->note && cell_effect(cell, EFFECT_RETRIGGER))
        return PART_STARTS;
    if (holds)
        return same_instrument ? PART_HOLDS : PART_STARTS;
    return part->sounding ? PART_STOPS : PART_HOLDS;
}

static bool sounds_into(const Part *part, const Sequencer *next) {
    return !next->ended && still_sounds(part, next->start) &&
           value_or(&part->cell, EFFECT_CUT, 0) < 1;
}

static bool is_delayed(const Cell *cell) {
    return value_or(cell, EFFECT_DELAY, 0) > 0;
}

static PartChange change_at_moment(const Part *part) {
    if (part->cuts_next)
        return part->sounding ? PART_STOPS : PART_HOLDS;
    if (!part->strikes_done)
        return change_by(part, &part->cell, still_sounds(part, part->next_moment));
    return part->sounding ? PART_STARTS : PART_HOLDS;
}

PartChange part_foresee(const Part *part, const Sequencer *next) {
    if (part->next_moment != PART_NO_MOMENT)
        return change_at_moment(part);
    Cell cell = cell_under(&part->cell, next, part->channel);
    return change_by(part, is_delayed(&cell) ? &EMPTY_CELL : &cell, sounds_into(part, next));
}

/* Whether `cell` carries on that effect from the row above, as a single gesture. */
static bool continues_gesture(const Cell *cell, Effect effect) {
    return cell->note == NOTE_KEEP && cell_effect(cell, effect) &&
           !(effect == EFFECT_SLIDE && cell->has_volume);
}

/* A gesture stops at the loop's end, since what comes after that is not known until then. */
static Gesture begin_gesture(const Part *part, const Sequencer *sequencer, Effect effect,
                             int64_t frame) {
    Sequencer ahead = *sequencer;
    Cell cell = part->cell;
    do {
        sequencer_advance(&ahead);
        cell = cell_under(&cell, &ahead, part->channel);
    } while (continues_gesture(&cell, effect) && ahead.pass == sequencer->pass &&
             sequencer_is_in_ending(&ahead) == sequencer_is_in_ending(sequencer));
    return (Gesture){.start = frame, .end = ahead.start, .share = 1};
}

static inline double gesture_at(const Gesture *gesture, double rest, int64_t frame) {
    if (frame >= gesture->end)
        return rest;
    double length = (double)(gesture->end - gesture->start) * gesture->share;
    double elapsed = (double)(frame - gesture->start);
    return elapsed >= length ? rest : gesture->from + (rest - gesture->from) * (elapsed / length);
}

static bool has_fade(const Cell *cell) {
    return cell_effect(cell, EFFECT_FADE_IN) || cell_effect(cell, EFFECT_FADE_OUT);
}

/* What the cell's effects need to know of the moment at which it takes effect. */
typedef struct Entry {
    const Sequencer *sequencer;
    int64_t frame;
    Tone previous;              /* the rest before it */
    bool is_bending, is_fading; /* a gesture of the pitch, or a fade, goes on through it */
    bool had_tremolo, had_vibrato;
} Entry;

static void begin_pitch_gesture(Part *part, const Entry *entry, const CellEffect *effect) {
    Gesture gesture = begin_gesture(part, entry->sequencer, effect->kind, entry->frame);
    part->pitch_gesture = gesture;
    if (effect->kind == EFFECT_DROP) {
        part->pitch_gesture.from = part->rest.pitch;
        part->pitch_gesture.ends_note = true;
        part->rest.pitch -= part->sounding ? effect_value(effect, 0) : 0;
        return;
    }
    Tone from = entry->previous.pitch > 0 ? entry->previous : part->rest;
    part->pitch_gesture.share = gesture.share = effect_value(effect, 0);
    part->pitch_gesture.from = from.pitch;
    gesture.from = from.volume;
    if (!has_fade(&part->cell))
        part->volume_gesture = gesture;
}

static void begin_fade(Part *part, const Entry *entry, const CellEffect *effect) {
    Gesture gesture = begin_gesture(part, entry->sequencer, effect->kind, entry->frame);
    double level = effect_value(effect, 0) / SONG_VOLUME_MAX;
    bool rises = effect->kind == EFFECT_FADE_IN;
    gesture.from =
        rises ? level : gesture_at(&part->volume_gesture, part->rest.volume, entry->frame);
    gesture.is_fade = true;
    gesture.ends_note = !rises && level == 0;
    part->rest.volume = rises ? (double)part->volume / SONG_VOLUME_MAX : level;
    part->volume_gesture = gesture;
}

static double cycles_at(const Oscillation *oscillation, int64_t frame) {
    return oscillation->origin +
           (double)(frame - oscillation->since) * oscillation->cycles_per_frame;
}

static void oscillate(Oscillation *oscillation, const Entry *entry, double hz, double depth,
                      bool continues) {
    const Sequencer *sequencer = entry->sequencer;
    *oscillation =
        (Oscillation){.is_on = true,
                      .origin = continues ? cycles_at(oscillation, entry->frame) : 0,
                      .cycles_per_frame = hz * sequencer->row_seconds / sequencer->clock.row_frames,
                      .depth = depth,
                      .since = entry->frame};
}

double knob_at(const Knob *knob, int64_t frame) {
    if (frame >= knob->end)
        return knob->to;
    return knob->from + (knob->to - knob->from) * (double)(frame - knob->start) /
                            (double)(knob->end - knob->start);
}

/* `own` is where it stands while it is not set. Without a value it goes back to that. */
static void turn_knob(Knob *knob, const Entry *entry, const CellEffect *effect, double to,
                      double own) {
    if (effect->value_count && knob->is_set && knob->to == to && entry->frame < knob->end &&
        effect_value(effect, 1) > 0)
        return;
    Sequencer ahead = *entry->sequencer;
    for (int rows = (int)effect_value(effect, 1); rows && !ahead.ended; rows--)
        sequencer_advance(&ahead);
    *knob = (Knob){effect->value_count > 0, knob->is_set ? knob_at(knob, entry->frame) : own, to,
                   entry->frame, ahead.start};
}

static void take_effect(Part *part, const Entry *entry, const CellEffect *effect) {
    const Song *song = entry->sequencer->take.song;
    const Instrument *instrument = song_instrument(song, part->instrument);
    double first = effect_value(effect, 0), second = effect_value(effect, 1);
    switch ((Effect)effect->kind) {
    case EFFECT_TREMOLO:
        oscillate(&part->tremolo, entry, first, second, entry->had_tremolo);
        break;
    case EFFECT_VIBRATO:
        oscillate(&part->vibrato, entry, first, second, entry->had_vibrato);
        break;
    case EFFECT_SLIDE:
    case EFFECT_DROP:
        if (!entry->is_bending)
            begin_pitch_gesture(part, entry, effect);
        break;
    case EFFECT_FADE_IN:
    case EFFECT_FADE_OUT:
        if (!entry->is_fading)
            begin_fade(part, entry, effect);
        break;
    case EFFECT_PAN:
        turn_knob(&part->pan, entry, effect, first, song->channel_pan[part->channel]);
        break;
    case EFFECT_CUTOFF:
        turn_knob(&part->cutoff, entry, effect, maths_log2(first),
                  maths_log2(instrument->filter ? instrument->cutoff_hz
                                                : EFFECTS[EFFECT_CUTOFF].values[0].high));
        break;
    case EFFECT_WIDTH:
        turn_knob(&part->width, entry, effect, first,
                  instrument_width(instrument, instrument_last_wave(instrument)));
        break;
    case EFFECT_ARPEGGIO: /* take_arpeggio() has it, as it may be the instrument's */
    case EFFECT_DELAY:    /* plan_moment() has these */
    case EFFECT_RETRIGGER:
    case EFFECT_CUT:
    case EFFECT_NONE:
    case EFFECT_COUNT:
        break;
    }
}

static void take_arpeggio(Part *part, const Entry *entry, bool is_new_note) {
    const Song *song = entry->sequencer->take.song;
    const CellEffect *effect = cell_effect(&part->cell, EFFECT_ARPEGGIO);
    if (!effect)
        effect = &song_instrument(song, part->instrument)->arpeggio;
    part->chord_size = effect_chord(effect, part->chord);
    if (effect->kind)
        oscillate(&part->arpeggio, entry, song->arpeggio_hz, 0,
                  part->arpeggio.is_on && !is_new_note);
    else
        part->arpeggio.is_on = false;
}

static void take_change(Part *part, PartChange change) {
    if (change != PART_HOLDS)
        part->sounding = change != PART_STOPS;
}

static PartChange take_cell(Part *part, const Sequencer *sequencer, int64_t frame, bool sounds) {
    const Cell *cell = &part->cell;
    PartChange change = change_by(part, cell, sounds);
    Entry entry = {.sequencer = sequencer,
                   .frame = frame,
                   .previous = part->rest,
                   .is_bending = frame < part->pitch_gesture.end,
                   .is_fading = frame < part->volume_gesture.end && part->volume_gesture.is_fade,
                   .had_tremolo = part->tremolo.is_on,
                   .had_vibrato = part->vibrato.is_on};
    /* A retrigger on a silent channel is as if its last note were written again. */
    bool has_note = cell->note >= NOTE_LOWEST || (change == PART_STARTS && !sounds);
    take_change(part, change);
    if (cell->has_instrument)
        part->instrument = cell->instrument;
    if (cell->has_volume)
        part->volume = cell->volume;
    if (cell->note >= NOTE_LOWEST)
        part->note = cell->note;
    if (has_note && !entry.is_bending)
        part->rest.pitch = part->note;
    /* A fade or drop that is under way keeps its course. */
    if (!entry.is_bending && !entry.is_fading && (cell->has_volume || has_note))
        part->rest.volume = (double)part->volume / SONG_VOLUME_MAX;
    part->pitch_gesture.ends_note &= entry.is_bending;
    part->volume_gesture.ends_note &= entry.is_fading;

    part->tremolo.is_on = part->vibrato.is_on = false;
    for (int i = 0; i < cell->effect_count; i++)
        take_effect(part, &entry, &cell->effects[i]);
    take_arpeggio(part, &entry, change == PART_STARTS || change == PART_GLIDES);
    part->moves = part->tremolo.is_on || part->vibrato.is_on || part->arpeggio.is_on ||
                  frame < part->pitch_gesture.end || frame < part->volume_gesture.end;
    part->strikes_done = 1;
    return change;
}

/* The strikes share evenly what a delay leaves of the row, and a cut ends them. */
static void plan_moment(Part *part, const Sequencer *sequencer) {
    const Cell *cell = &part->cell;
    if (!cell->effect_count) {
        part->next_moment = PART_NO_MOMENT;
        return;
    }
    double delay = value_or(cell, EFFECT_DELAY, 0), cut = value_or(cell, EFFECT_CUT, 1);
    double strike = delay + (1 - delay) * part->strikes_done / value_or(cell, EFFECT_RETRIGGER, 1);
    /* Values are floats, so a strike and a cut that are both at 1/3 differ in their last bits. */
    part->cuts_next = part->strikes_done && cut <= strike + 1e-6;
    double share = part->cuts_next ? cut : strike;
    part->next_moment = share < 1 ? sequencer_frame_at(sequencer, share) : PART_NO_MOMENT;
}

/* An empty cell changes nothing in a part that is at rest, and that is most rows of most songs. The
   instrument is asked because the studio may just have given it an arpeggio. */
static bool stays_at_rest(const Part *part, const Sequencer *sequencer) {
    return part->strikes_done && !part->moves && !part->cell.effect_count && !sequencer->ended &&
           cell_is_empty(&sequencer_row(sequencer)->cells[part->channel]) &&
           !song_instrument(sequencer->take.song, part->instrument)->arpeggio.kind;
}

PartChange part_enter_row(Part *part, const Sequencer *sequencer) {
    if (stays_at_rest(part, sequencer)) {
        part->cell = EMPTY_CELL;
        return PART_HOLDS;
    }
    bool sounds = sounds_into(part, sequencer);
    PartChange change;
    part->cell = cell_under(&part->cell, sequencer, part->channel);
    if (is_delayed(&part->cell)) {
        change = change_by(part, &EMPTY_CELL, sounds);
        take_change(part, change);
        part->strikes_done = 0;
    } else {
        change = take_cell(part, sequencer, sequencer->start, sounds);
    }
    plan_moment(part, sequencer);
    return change;
}

PartChange part_enter_moment(Part *part, const Sequencer *sequencer) {
    PartChange change = change_at_moment(part);
    int64_t frame = part->next_moment;
    if (part->cuts_next) {
        take_change(part, change);
        part->next_moment = PART_NO_MOMENT;
        return change;
    }
    if (!part->strikes_done) {
        take_cell(part, sequencer, frame, still_sounds(part, frame));
    } else {
        part->strikes_done++;
        part->arpeggio.origin = 0;
        part->arpeggio.since = frame;
    }
    plan_moment(part, sequencer);
    return change;
}

Tone part_tone(const Part *part, int64_t frame) {
    if (!part->moves)
        return part->rest;
    Tone tone = {gesture_at(&part->pitch_gesture, part->rest.pitch, frame),
                 gesture_at(&part->volume_gesture, part->rest.volume, frame)};
    if (part->tremolo.is_on)
        tone.volume *= tremolo_gain(cycles_at(&part->tremolo, frame),
                                    part->tremolo.depth * (0.5 / SONG_VOLUME_MAX));
    if (part->vibrato.is_on)
        tone.pitch += part->vibrato.depth * 0.01 * wobble(cycles_at(&part->vibrato, frame));
    if (part->arpeggio.is_on)
        tone.pitch += part->chord[(int64_t)cycles_at(&part->arpeggio, frame) % part->chord_size];
    return tone;
}

double part_pan(const Part *part, const Song *song, int64_t frame) {
    return part->pan.is_set ? knob_at(&part->pan, frame) : song->channel_pan[part->channel];
}
