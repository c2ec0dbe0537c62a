/* Goes through one channel of a song, for whatever shows, checks or exports its notes. Times are
   those of the sequencer that a walk starts from: frames at any rate, or ticks to the crotchet.
   They are exactly the synth's, with tempo, swing, delay, retrigger and cut all counted.

       NoteWalk walk = note_walk_start(sequencer_start(take, 48000), channel);
       for (PlayedNote note; note_walk_next(&walk, &note);)
           ...
*/
#pragma once

#include "audio/song/part.h"

/* Stands on a span of time in which nothing starts or stops: a row, or the part of one between two
   moments. part_tone() gives the pitch and volume anywhere in it. It is a plain value. */
typedef struct PartWalk {
    Sequencer at; /* the walk is over once this has ended */
    Part part;
    PartChange change;  /* at the span's start */
    int64_t start, end; /* they may be equal */
} PartWalk;

PartWalk part_walk_start(Sequencer from, int channel);
void part_walk_advance(PartWalk *walk);

typedef struct PlayedNote {
    int64_t start, end; /* the end is where it is let go, and any release begins */
    int note, instrument, volume;
    bool glides; /* from the note before, which ends where this starts */
    /* The cell that starts it. A retrigger's strikes share one. */
    size_t place, row;
    int pass;
} PlayedNote;

typedef struct NoteWalk {
    PartWalk spans;
} NoteWalk;

/* The take must not be endless. */
NoteWalk note_walk_start(Sequencer from, int channel);
/* Gives the notes in order of time, and returns false after the last. */
bool note_walk_next(NoteWalk *walk, PlayedNote *note);
