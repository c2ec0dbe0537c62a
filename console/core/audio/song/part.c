#include "audio/song/part.h"

#include <math.h>

#include "audio/dsp/wobble.h"

static const Cell EMPTY_CELL;

Part part_start(int channel) {
    return (Part){.channel = channel,
                  .instrument = WAVE_SINE,
                  .volume = SONG_VOLUME_MAX,
                  .cell = &EMPTY_CELL};
}

static bool ends_its_note(const Part *part) {
    return part->cell->effect == EFFECT_DROP ||
           (part->cell->effect == EFFECT_FADE_OUT && part->rest.volume == 0);
}

static const Cell *cell_at(const Part *part, const Sequencer *sequencer) {
    return sequencer->ended ? &EMPTY_CELL : &sequencer_row(sequencer)->cells[part->channel];
}

PartChange part_foresee(const Part *part, const Sequencer *next) {
    const Cell *cell = cell_at(part, next);
    bool holds = part->sounding && !next->ended && cell->note != NOTE_OFF &&
                 !(ends_its_note(part) && next->start >= part->gesture_end);
    bool same_instrument = !cell->has_instrument || cell->instrument == part->instrument;
    if (cell->note >= NOTE_LOWEST)
        return holds && same_instrument && cell->effect == EFFECT_SLIDE ? PART_GLIDES : PART_STARTS;
    if (holds)
        return same_instrument ? PART_HOLDS : PART_STARTS;
    return part->sounding ? PART_STOPS : PART_HOLDS;
}

static void begin_gesture(Part *part, const Sequencer *sequencer, Tone previous) {
    const Cell *cell = part->cell;
    part->gesture_start = sequencer->start;
    part->gesture_end = sequencer_gesture_end(sequencer, part->channel);
    part->from = part->rest;
    if (cell->effect == EFFECT_SLIDE) {
        part->from = previous.pitch > 0 ? previous : part->rest;
    } else if (cell->effect == EFFECT_DROP) {
        part->rest.pitch -= part->sounding ? cell_value(cell, 0) : 0;
    } else if (cell->effect == EFFECT_FADE_IN) {
        part->from.volume = cell_value(cell, 0) / SONG_VOLUME_MAX;
        part->rest.volume = (double)part->volume / SONG_VOLUME_MAX;
    } else {
        part->rest.volume = cell_value(cell, 0) / SONG_VOLUME_MAX;
    }
}

static void time_cycles(Part *part, const Sequencer *sequencer, bool continues) {
    const Song *song = sequencer->take.song;
    double hz =
        part->cell->effect == EFFECT_ARPEGGIO ? song->arpeggio_hz : cell_value(part->cell, 0);
    double elapsed = (double)(sequencer->start - part->row_start) * part->cycles_per_frame;
    part->cycle_origin = continues ? part->cycle_origin + elapsed : 0;
    part->cycles_per_frame = hz * song_row_seconds(song) / sequencer->row_frames;
    part->row_start = sequencer->start;
}

PartChange part_enter_row(Part *part, const Sequencer *sequencer) {
    PartChange change = part_foresee(part, sequencer);
    const Cell *above = part->cell, *cell = cell_at(part, sequencer);
    bool in_gesture = effect_is_gesture(above->effect) && sequencer->start < part->gesture_end;
    Tone previous = part->rest;

    part->cell = cell;
    part->sounding = change == PART_HOLDS ? part->sounding : change != PART_STOPS;
    if (cell->has_instrument)
        part->instrument = cell->instrument;
    if (cell->has_volume)
        part->volume = cell->volume;
    if (cell->note >= NOTE_LOWEST)
        part->rest.pitch = part->note = cell->note;
    /* A fade or drop that is under way keeps its course. */
    if (!in_gesture && (cell->has_volume || cell->note >= NOTE_LOWEST))
        part->rest.volume = (double)part->volume / SONG_VOLUME_MAX;

    if (!effect_is_gesture(cell->effect))
        time_cycles(part, sequencer, cell->effect == above->effect);
    else if (!in_gesture)
        begin_gesture(part, sequencer, previous);
    return change;
}

static Tone gesture_tone(const Part *part, int64_t frame) {
    double length = (double)(part->gesture_end - part->gesture_start);
    if (part->cell->effect == EFFECT_SLIDE && part->cell->value_count)
        length *= cell_value(part->cell, 0);
    double elapsed = (double)(frame - part->gesture_start);
    if (elapsed >= length)
        return part->rest;
    double done = elapsed / length;
    return (Tone){part->from.pitch + (part->rest.pitch - part->from.pitch) * done,
                  part->from.volume + (part->rest.volume - part->from.volume) * done};
}

Tone part_tone(const Part *part, int64_t frame) {
    const Cell *cell = part->cell;
    Tone tone = part->rest;
    if (cell->effect == EFFECT_NONE)
        return tone;
    if (effect_is_gesture(cell->effect))
        return gesture_tone(part, frame);

    double cycles = part->cycle_origin + (double)(frame - part->row_start) * part->cycles_per_frame;
    if (cell->effect == EFFECT_TREMOLO) {
        tone.volume *=
            1 - cell_value(cell, 1) * (0.5 / SONG_VOLUME_MAX) * (1 - wobble(cycles + 0.25));
    } else if (cell->effect == EFFECT_VIBRATO) {
        tone.pitch += cell_value(cell, 1) * 0.01 * wobble(cycles);
    } else {
        double chord[EFFECT_VALUES_MAX + 1];
        int count = cell_chord(cell, chord);
        tone.pitch += chord[(int64_t)cycles % count];
    }
    return tone;
}
