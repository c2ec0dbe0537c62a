/* Makes a song of a Standard MIDI file. Open the file once, list its tracks, and convert it as
   often as the choices change. docs/midi.md says what carries over. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

enum { MIDI_FILE_SIZE_MAX = 16 << 20, MIDI_TRACKS_MAX = 4096 };

/* The notes that one of the file's tracks has on one MIDI channel. So a file of format 0, which
   stores everything together, still has a track for each instrument. */
typedef struct MidiTrack {
    SongName name;     /* one word, or empty */
    const char *sound; /* General MIDI's family of its first note, such as "bass", or "drums" */
    int midi_channel;  /* from 1 */
    bool is_drums;
    size_t note_count;
    int lowest, highest; /* as note numbers */
} MidiTrack;

typedef struct MidiFile MidiFile;

/* Borrows nothing. Damage that can be read past is reported as warnings.
   Returns NULL after reporting an error. */
MidiFile *midi_open(Span bytes, const char *path, Report *report);
/* `file` may be NULL. */
void midi_close(MidiFile *file);
/* There is at least one. People count them from 1, in this order. */
size_t midi_track_count(const MidiFile *file);
const MidiTrack *midi_track(const MidiFile *file, size_t index);

enum { MIDI_ANY_CHANNEL = 0, MIDI_LEFT_OUT = -1 };

typedef struct MidiTrackChoice {
    /* One of those two, or a channel from 1 to 4, which then takes only the tracks chosen for it.
     */
    int channel;
    bool is_drums; /* although the file does not say so */
} MidiTrackChoice;

/* Zeros are the defaults. */
typedef struct MidiOptions {
    const MidiTrackChoice *tracks; /* one for each track, or NULL */
    int rows_per_beat;             /* or 0 for the grids that fit */
    bool quantises;                /* moves notes onto rows, where they would get `delay` */
    bool no_arpeggios;             /* drops a chord's spare notes, where they would be folded */
} MidiOptions;

typedef enum MidiRole { MIDI_ACCOMPANIES, MIDI_MELODY, MIDI_BASS } MidiRole;

/* What became of one track. */
typedef struct MidiOutcome {
    int channel; /* its own, from 1 to 4; or 0 if it only fills the gaps in others, or is left out
                  */
    MidiRole role;
    size_t notes_kept;
} MidiOutcome;

/* Each kind of loss is one warning. `outcomes` has room for each track, or is NULL. Returns NULL
   after reporting an error. */
Song *midi_convert(const MidiFile *file, const MidiOptions *options, MidiOutcome *outcomes,
                   Report *report);
