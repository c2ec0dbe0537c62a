/* What one channel's cells mean: which note sounds, and how its pitch and volume move. It makes
   no sound itself, so the synth, the MIDI writer, the piano roll and the checks all agree. To go
   through a song, use walk.h. */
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

/* The pitch's or the volume's way to its rest, in a slide, drop or fade. */
typedef struct Gesture {
    double from;
    int64_t start, end; /* of its rows; it is over once they are */
    double share;       /* of that time, in which it arrives */
    bool is_fade, ends_note;
} Gesture;

/* A tremolo, vibrato or arpeggio, which counts cycles on from `origin` at the frame `since`. */
typedef struct Oscillation {
    bool is_on;
    double origin, cycles_per_frame, depth;
    int64_t since;
} Oscillation;

/* The pan, the cutoff in octaves above 1 Hz, or the width, once an effect has set it. */
typedef struct Knob {
    bool is_set;
    double from, to;
    int64_t start, end;
} Knob;

#define PART_NO_MOMENT INT64_MAX

typedef struct Part {
    int channel;
    int note, instrument, volume; /* as last written */
    bool sounding;
    Cell cell;  /* of the present row, with any effects that are held from above */
    Tone rest;  /* where the tone settles */
    bool moves; /* whether the tone can differ from that in this row */
    Gesture pitch_gesture, volume_gesture;
    Oscillation tremolo, vibrato, arpeggio;
    double chord[CHORD_NOTES_MAX]; /* semitones above the note; only 0 without an arpeggio */
    int chord_size;
    Knob pan, cutoff, width;

    /* A delayed cell, a further strike or a cut makes a moment inside the row. */
    int64_t next_moment; /* its frame, or PART_NO_MOMENT */
    int strikes_done;    /* 0 while the cell is delayed */
    bool cuts_next;
} Part;

Part part_start(int channel);
/* Takes in the sequencer's row, or its end. */
PartChange part_enter_row(Part *part, const Sequencer *sequencer);
/* Takes in `next_moment`. The sequencer is still on the same row. */
PartChange part_enter_moment(Part *part, const Sequencer *sequencer);
/* What would happen at the next moment or, without one, on the row at which `next` stands. */
PartChange part_foresee(const Part *part, const Sequencer *next);
/* The tone at a frame from the last row or moment up to the next. */
Tone part_tone(const Part *part, int64_t frame);
/* The knob must be set. */
double knob_at(const Knob *knob, int64_t frame);
/* From -1 to 1: that of the effects, or else the song's for the channel. */
double part_pan(const Part *part, const Song *song, int64_t frame);
