/* General MIDI's programs and drums, and what stands for each of them in a song. */
#pragma once

#include "audio/song/walk.h"

enum { MIDI_NO_DRUM = 0 };

/* Programs count from 0. */
int midi_program_of(const Instrument *instrument);
Waveform midi_program_waveform(int program);
const char *midi_program_family(int program);
bool midi_program_is_bass(int program);

/* The key on the drum channel for the note that starts at `walk` and lasts so long, or
   MIDI_NO_DRUM if it is heard as a pitch. */
int midi_drum_key(const PartWalk *walk, double seconds);

/* The kit that an import uses, from the drum that matters most. */
typedef enum Drum {
    DRUM_KICK,
    DRUM_SNARE,
    DRUM_CLAP,
    DRUM_TOM,
    DRUM_CYMBAL,
    DRUM_RIM,
    DRUM_OPEN_HAT,
    DRUM_RIDE,
    DRUM_HAT,
    DRUM_COUNT,
} Drum;

Drum midi_drum(int key);
/* False for one, such as a cuica, that only borrows the nearest. */
bool midi_kit_has(int key);
/* The note that a cell plays for that key. */
int midi_drum_note(int key);
/* Returns its number. */
int midi_add_drum(Song *song, Drum drum);
