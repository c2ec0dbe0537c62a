/* A Standard MIDI file as a list of notes, with the little else that a song can use. */
#pragma once

#include "base/report.h"

enum { MIDI_CHANNELS = 16, MIDI_DRUM_CHANNEL = 9 };

typedef struct MidiNote {
    int64_t start, end; /* in ticks; the end allows for the sustain pedal */
    int part;           /* an index into the file's parts */
    uint8_t pitch, velocity;
    int program;
} MidiNote;

/* The notes of one channel within one track. */
typedef struct MidiPart {
    int track, channel;
    Span name;
    /* From 0 to 127: the first note's, and the highest volume while any note sounds. */
    int volume, pan, loudest;
    bool is_drums;
} MidiPart;

typedef struct MidiTempo {
    int64_t tick;
    uint32_t microseconds; /* to the beat */
    size_t order;          /* in the file: of two on one tick, the later holds */
} MidiTempo;

typedef struct MidiMarker {
    int64_t tick;
    Span text;
} MidiMarker;

/* Its spans point into the bytes that it was read from. */
typedef struct MidiFile {
    double ticks_per_beat;
    int64_t end;
    MidiNote *notes;
    MidiPart *parts;
    MidiTempo *tempos;
    MidiMarker *markers;
    size_t note_count, part_count, tempo_count, marker_count;
    int beats, beat_power; /* the first time signature, as 3 and 2 for 3/4; 0 beats for none */
    bool has_key, minor;
    int sharps;
    /* Counts of what is not in the lists. */
    size_t metre_changes, bends, controls;
} MidiFile;

/* `file` must be zeroed, and released whatever the result. */
bool midi_read(Span bytes, const char *path, MidiFile *file, Report *report);
void midi_file_free(MidiFile *file);
