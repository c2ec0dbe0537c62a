/* One conversion of a MIDI file, and its stages in the order that they run. Notes get their
   channels while their times are still in ticks. Only then is a grid chosen, so that each pattern
   can have the one that its notes need. */
#pragma once

#include "audio/song/timing.h"
#include "convert/midi/import/file.h"

enum { NO_CHANNEL = -1 };

typedef struct Note {
    const MidiNote *source;
    struct Note *next; /* on its channel, once it has one */
    double start, end;
    int channel;         /* from 0, or NO_CHANNEL */
    int pitch;           /* an arpeggio's first */
    int importance;      /* when there are too few channels */
    uint32_t stands_for; /* how many of the file's notes: an arpeggio is several */
    int8_t steps[EFFECT_VALUES_MAX];
    uint8_t step_count;
    bool is_drum, starts_chord; /* the second is for the first of the notes that start together */
    bool is_line;               /* its track's top voice, a bass's bottom, or the heaviest drum */
    bool is_top, is_bottom;     /* of all that sounds as it starts */
    bool is_doubling;           /* another track starts the same pitch with it */
    bool is_folded;             /* its steps were the other notes of a chord */
} Note;

typedef struct Track {
    bool is_used, is_drums, is_chosen; /* the last is for one that the user gave its channel */
    int channel;                       /* its own, or NO_CHANNEL */
    MidiRole role;
    size_t notes_kept;
} Track;

/* What becomes a place in the order. */
typedef struct Section {
    double start, end;
    Metre metre;
    int rows_per_beat, first_row, row_count;
    SongName name; /* of a marker at its start, or empty */
} Section;

/* Counts of notes, unless they say otherwise. */
typedef struct Losses {
    size_t doubling, folded, shortened, raised, too_quiet, bends, borrowed_drums;
    size_t moved_starts, moved_ends;
    double farthest_start, farthest_end; /* in seconds */
    size_t markers, metres, tempos;
} Losses;

typedef struct Conversion {
    const MidiFile *file;
    const MidiOptions *options;
    Report *report;
    Song *song;
    Track *tracks;
    Note *notes; /* in order of their starts, but that midi_weigh_notes() sorts each chord */
    size_t note_count;
    Note *firsts[SONG_CHANNELS];      /* once notes have their channels */
    bool keeps_chunks;                /* every track is a single line, with a channel to itself */
    double beat;                      /* in ticks */
    double end, loop_start, loop_end; /* likewise */
    Section *sections;
    size_t section_count;
    Row *rows;
    int row_count;
    Losses losses;
} Conversion;

/* Sets the song's metre and grid, and cuts its time into sections. Returns false after reporting.
 */
bool midi_plan_sections(Conversion *conversion);
/* Makes one note with an arpeggio of each run that was one. */
void midi_fold_runs(Conversion *conversion);
/* Finds the melody and the bass, weighs every note, and gives tracks their channels. */
void midi_weigh_notes(Conversion *conversion);
/* Links the notes that find a channel. None then overlaps the next. */
void midi_place_notes(Conversion *conversion);
/* Gives each section its grid, and makes the rows. Returns false after reporting. */
bool midi_choose_grids(Conversion *conversion);
void midi_write_tempos(Conversion *conversion);
void midi_write_cells(Conversion *conversion);
void midi_report_losses(const Conversion *conversion);

/* Notes this near each other, in ticks, are heard as starting together. */
double midi_chord_slack(const Conversion *conversion, double tick);
/* And this near a row, they are on it but for a sequencer's rounding. */
double midi_grid_slack(const Conversion *conversion);
bool midi_is_on_grid(const Conversion *conversion, double ticks, int rows_per_beat);
/* One past the last of the notes that start together with `first`. */
Note *midi_chord_end(const Conversion *conversion, Note *first);

/* A moment as a row and a share of its time, which is 0 on the row. */
typedef struct Place {
    int row;
    double share;
} Place;

Place midi_place_at(const Conversion *conversion, double tick);
/* The row may be one past the last. */
double midi_row_tick(const Conversion *conversion, int row);
double midi_row_seconds(const Conversion *conversion, int row);
/* How many notes from `first` on are one note struck evenly through the row that ends at `end`,
   as `retrigger` plays it. It is 1 if they are not. */
int midi_count_strikes(const Conversion *conversion, const Note *first, double end);

static inline const MidiControls *controls_of(const Conversion *conversion, const Note *note) {
    return conversion->file->tracks[note->source->track].controls;
}
