/* Fits a MIDI file's notes onto a grid of rows and four channels. */
#pragma once

#include "audio/song/song.h"
#include "convert/midi/read.h"

enum { UNPLACED = -1 };

typedef struct GridNote {
    const MidiNote *note;
    int start, end; /* in rows */
    int channel;    /* UNPLACED if there was no room for it */
    int rank;       /* among its part's notes that start on this row: 0 matters most */
} GridNote;

typedef struct Arrangement {
    GridNote *notes; /* in order of their starts. Release with free(). */
    size_t count;
    int row_count;
    int owners[SONG_CHANNELS]; /* the part that each channel mostly plays, or -1 */
    size_t moved, shortened, dropped;
    double farthest_move; /* in beats */
} Arrangement;

typedef enum Drum { DRUM_KICK, DRUM_SNARE, DRUM_TOM, DRUM_CYMBAL, DRUM_HAT } Drum;

/* By General MIDI's map. */
Drum midi_drum(int pitch);
bool midi_is_drum(const MidiFile *file, const MidiNote *note);

/* The coarsest grid on which the notes start, in rows to the beat. */
int midi_choose_grid(const MidiFile *file);
/* The file's end must be within SONG_ROWS_MAX. */
Arrangement midi_arrange(const MidiFile *file, int rows_per_beat);
