/* What one channel's cells mean: which note sounds, and how its pitch and volume move. It makes
   no sound itself, so the synth, the MIDI writer, the piano roll and the checks all agree. */
#pragma once

#include "audio/song/sequencer.h"

typedef struct Tone {
    double pitch;  /* as a note number */
    double volume; /* from 0 to 1 */
} Tone;

typedef enum PartChange {
    PART_HOLDS,  /* nothing starts or stops */
    PART_STARTS, /* a note starts, and ends any before it */
    PART_GLIDES, /* the sounding note sets off for a new pitch */
    PART_STOPS,
} PartChange;

typedef struct Part {
    int channel;
    int note, instrument, volume; /* as last written */
    bool sounding;
    const Cell *cell; /* of the present row */
    Tone rest;        /* where the tone settles */
    Tone from;        /* where the present slide, drop or fade began */
    int64_t gesture_start, gesture_end;
    /* Tremolo, vibrato and arpeggio count cycles on from `cycle_origin` at the row's start. */
    double cycle_origin, cycles_per_frame;
    int64_t row_start;
} Part;

Part part_start(int channel);
/* Takes in the sequencer's row, or its end. */
PartChange part_enter_row(Part *part, const Sequencer *sequencer);
/* What would happen on the row after this one, at which `next` stands. */
PartChange part_foresee(const Part *part, const Sequencer *next);
/* The tone at a frame within the present row, or at its end. */
Tone part_tone(const Part *part, int64_t frame);
