/* Standard MIDI files, to and from songs. docs/export.md says what carries over. */
#pragma once

#include "audio/song/sequencer.h"
#include "base/report.h"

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
    META_MARKER = 0x06,
    META_CUE = 0x07,
    META_END = 0x2f,
    META_TEMPO = 0x51,
    META_METRE = 0x58,
    META_KEY = 0x59,
    META_PRIVATE = 0x7f,
};

enum {
    CONTROL_DATA = 6,
    CONTROL_VOLUME = 7,
    CONTROL_PAN = 10,
    CONTROL_EXPRESSION = 11,
    CONTROL_PEDAL = 64,
    CONTROL_PARAMETER_LOW = 100,
    CONTROL_PARAMETER_HIGH = 101,
    CONTROL_ALL_SOUND_OFF = 120,
    CONTROL_ALL_NOTES_OFF = 123,
};

/* The General MIDI program nearest to each Waveform up to WAVE_DRAWN, from 0. */
extern const uint8_t MIDI_PROGRAMS[];

/* Appends a type 1 file. `marks_loop` adds loopStart and loopEnd markers to a song that loops. */
void midi_write(Take take, bool marks_loop, Buffer *out);

enum { MIDI_FILE_SIZE_MAX = 16 << 20 };

/* `rows_per_beat` of 0 picks the grid that fits. What had to change is reported as warnings.
   Returns NULL after reporting an error. */
Song *midi_import(Span bytes, const char *path, int rows_per_beat, Report *report);
