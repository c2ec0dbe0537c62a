/* The numbers of MIDI itself, which the writer and the importer share. */
#pragma once

#include <stdint.h>

enum { MIDI_CHANNELS = 16, MIDI_DRUM_CHANNEL = 9, MIDI_PITCHES = 128 };
enum { MIDI_VALUE_MAX = 127, MIDI_CENTRE = 64, MIDI_USUAL_VOLUME = 100, MIDI_BEND_CENTRE = 8192 };

enum {
    MIDI_NOTE_OFF = 0x80,
    MIDI_NOTE_ON = 0x90,
    MIDI_CONTROL = 0xb0,
    MIDI_PROGRAM = 0xc0,
    MIDI_PRESSURE = 0xd0,
    MIDI_BEND = 0xe0,
    MIDI_SYSTEM = 0xf0,
    MIDI_SYSTEM_REST = 0xf7,
    MIDI_META = 0xff,
};

enum {
    META_TRACK_NAME = 0x03,
    META_LYRIC = 0x05,
    META_MARKER = 0x06,
    META_CUE = 0x07,
    META_PORT = 0x21,
    META_END = 0x2f,
    META_TEMPO = 0x51,
    META_METRE = 0x58,
    META_KEY = 0x59,
    META_PRIVATE = 0x7f,
};

enum {
    CONTROL_BANK = 0,
    CONTROL_DATA = 6,
    CONTROL_VOLUME = 7,
    CONTROL_PAN = 10,
    CONTROL_EXPRESSION = 11,
    CONTROL_BANK_LOW = 32,
    CONTROL_DATA_LOW = 38,
    CONTROL_PEDAL = 64,
    CONTROL_MAKERS_PARAMETER_LOW = 98,
    CONTROL_MAKERS_PARAMETER_HIGH = 99,
    CONTROL_PARAMETER_LOW = 100,
    CONTROL_PARAMETER_HIGH = 101,
    CONTROL_LOOP_START = 111, /* as RPG Maker has it */
    CONTROL_ALL_SOUND_OFF = 120,
    CONTROL_RESET = 121,
    CONTROL_ALL_NOTES_OFF = 123,
};

/* An export leaves out an arpeggio's last step if it gets no more than this share of its time. */
#define MIDI_SLIVER_SHARE 0.25

/* General MIDI squares velocity, volume and expression to get an amplitude. */
static inline double midi_amplitude(double value, double full) {
    return value * value / (full * full);
}
