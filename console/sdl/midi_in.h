/* MIDI keyboards, through PortMidi where Sprat is built with it. */
#pragma once

#include <stdbool.h>

enum { MIDI_INPUTS_MAX = 16 };

/* A zeroed MidiIn is closed. */
typedef struct MidiIn {
    bool is_open;
    void *streams[MIDI_INPUTS_MAX];
    int count;
} MidiIn;

/* Listens to every input that there is now. Returns how many, or -1 without PortMidi. */
int midi_in_open(MidiIn *midi);
void midi_in_close(MidiIn *midi);
/* Gives the next key that went down, or up with velocity 0. Returns false when none is waiting. */
bool midi_in_next(MidiIn *midi, int *note, int *velocity);
