/* Changes to the rows of a song or sound. None needs a window. */
#pragma once

#include "audio/song/song.h"

Song *song_copy(const Song *song);
/* Brings back into range whatever an edit has put out of it, so that the file will read. */
void song_mend(Song *song);
/* The share of that which an edit needs if it leaves patterns and the loop as they were. */
void song_mend_instruments(Song *song);
/* Returns what there is too much of, such as "rows", or NULL. */
const char *song_excess(const Song *song);

/* The plain waveforms and its own instruments. */
static inline int song_playable_count(const Song *song) {
    return INSTRUMENT_FIRST_OWN + (int)song->instrument_count;
}

typedef enum Field { FIELD_NOTE, FIELD_INSTRUMENT, FIELD_VOLUME, FIELD_EFFECT, FIELD_COUNT } Field;

void cell_set_instrument(Cell *cell, int instrument);
void cell_set_volume(Cell *cell, int volume);
/* Makes it the only one. It keeps its values if the cell had it. */
void cell_set_effect(Cell *cell, Effect effect);
/* The same, with those values if the cell did not have it. */
void cell_repeat_effect(Cell *cell, CellEffect effect);
bool cell_has(const Cell *cell, Field field);
void cell_clear(Cell *cell, Field field);
bool cells_match(const Cell *a, const Cell *b);
/* With the values that it takes where none is written. */
CellEffect effect_spelled_out(CellEffect effect);
/* Appends "90 BPM", "60 over 8" or both, or nothing. */
void tempo_describe(const TempoChange *tempo, Buffer *out);

/* What a channel has been told so far. */
typedef struct Carried {
    int note; /* NOTE_OFF while it is silent */
    int instrument, volume;
} Carried;

#define CARRIED_AT_START ((Carried){NOTE_OFF, WAVE_SINE, SONG_VOLUME_MAX})
/* A channel that names nothing would have the whole of a long song searched in every frame. */
enum { LOOK_BACK_ROWS = 4096 };

void carried_take(Carried *carried, const Cell *cell);
/* Writes in the instrument and volume that are `wanted`, where it would take others from `now`. */
void cell_pin(Cell *cell, Carried wanted, Carried now);
/* As of that row of the pattern at `place`, looking back through the order. */
Carried song_carried(const Song *song, const Pattern *pattern, int place, int row, int channel);

/* New rows are empty. */
void pattern_resize(Pattern *pattern, size_t row_count);
/* Adds an empty row, or takes one out, across all channels. The last row of all is only emptied. */
void pattern_insert_row(Pattern *pattern, int row);
void pattern_remove_row(Pattern *pattern, int row);
/* Gives the row a cue, or none for "". Returns false past the limit. */
bool song_set_cue(Song *song, Row *row, Span name);

/* Cells of one pattern, ends included. It may reach past the last row. */
typedef struct CellBlock {
    Pattern *pattern;
    int first_row, last_row, first_channel, last_channel;
} CellBlock;

static inline CellBlock block_of_pattern(Pattern *pattern) {
    return (CellBlock){pattern, 0, SONG_ROWS_MAX, 0, SONG_CHANNELS - 1};
}

static inline bool block_holds(CellBlock block, int row, int channel) {
    return row >= block.first_row && row <= block.last_row && channel >= block.first_channel &&
           channel <= block.last_channel;
}

/* Steps through the cells that exist, from NULL to NULL. */
Cell *block_next(CellBlock block, Cell *cell);

void block_clear(CellBlock block);
/* Moves the channels' cells from the first row on down (1) or up (-1), within the pattern. */
void block_shift(CellBlock block, int direction);
/* Returns false, and changes nothing, if a note would leave the range. */
bool block_transpose(CellBlock block, int semitones);
int key_nearest_note(MusicalKey key, int note);
/* Noise is left alone. `place` is as for song_carried(). */
void block_snap(CellBlock block, const Song *song, int place, MusicalKey key);
/* Fills a field in a straight line between its first and last value in each channel. Notes keep to
   the key. Returns false if no channel has two. */
bool block_interpolate(CellBlock block, Field field, MusicalKey key);
/* `from` is -1 for any, which also gives each note that instrument. */
void block_replace_instrument(CellBlock block, int from, int to);
