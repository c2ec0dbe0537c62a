/* What a MIDI file plays: its notes, and all else that a song can use. Times are in ticks, and
   every list is in order of time. */
#pragma once

#include "convert/midi/import.h"
#include "convert/midi/import/events.h"
#include "convert/midi/midi.h"

typedef struct MidiNote {
    int64_t start, release, end; /* the last allows for the sustain pedal */
    uint16_t track;
    uint8_t pitch, velocity, program;
} MidiNote;

typedef struct MidiPoint {
    int64_t tick;
    double value;
} MidiPoint;

/* A value that moves in steps. Its first point is on tick 0. */
typedef struct MidiCurve {
    MidiPoint *points;
    size_t count;
} MidiCurve;

typedef struct MidiControls {
    MidiCurve level; /* volume and expression, as an amplitude that is 1 until they are set */
    MidiCurve pan;   /* from -1 to 1 */
    MidiCurve bend;  /* in semitones */
} MidiControls;

typedef struct FileTrack {
    MidiTrack shown;
    int chunk, program;
    const MidiControls *controls; /* its channel's */
} FileTrack;

typedef struct MidiMetre {
    int64_t tick;
    int count, unit;
} MidiMetre;

typedef struct MidiMarker {
    int64_t tick;
    SongName name;
} MidiMarker;

enum { NO_TICK = -1, MIDI_CONTROLLERS = 128 };

struct MidiFile {
    char *path;
    double ticks_per_crotchet;
    int64_t end, loop_start, loop_end; /* the last two may be NO_TICK */
    MidiNote *notes;
    FileTrack *tracks;
    MidiMetre *metres;
    MidiMarker *markers;
    size_t note_count, track_count, metre_count, marker_count, chunk_count;
    MidiCurve tempo;       /* in microseconds to the crotchet */
    double *tempo_seconds; /* at each of its points */
    MidiControls controls[MIDI_PORTS * MIDI_CHANNELS];
    bool has_key, minor;
    int sharps;
    /* Counts of what a song has no place for. */
    size_t controller_changes[MIDI_CONTROLLERS], pressures, system_messages, lyrics, key_changes;
};

/* The index of the point that holds at a tick. */
size_t midi_curve_find(const MidiCurve *curve, double tick);
double midi_curve_at(const MidiCurve *curve, double tick);
/* The tick must not precede the last point's. */
void midi_curve_set(MidiCurve *curve, int64_t tick, double value);

double midi_seconds_at(const MidiFile *file, double tick);
