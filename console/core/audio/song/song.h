/* A song or a sound effect in memory. docs/sound-format.md gives each field's meaning and range.
   Every `line` is where the reader found the thing, or 0 for something added since. */
#pragma once

#include "audio/song/instrument.h"
#include "base/names.h"

enum {
    SONG_CHANNELS = 4,
    SONG_VOLUME_MAX = 15,
    SONG_ROWS_MAX = 1 << 20, /* as written, and as played through once */
    SONG_PATTERNS_MAX = 4096,
    SONG_ORDER_MAX = 8192,
    SONG_INSTRUMENTS_MAX = 128,
    SONG_CUES_MAX = 1024,
    CELL_EFFECTS_MAX = 3,
    ECHO_SECONDS_MAX = 2,
    BPM_MIN = 10,
    BPM_MAX = 1000,
    ROWS_PER_BEAT_MAX = 48,
    BEATS_PER_BAR_MAX = 32,
    METRE_COUNT_MAX = 64,
    METRE_UNIT_MAX = 32,
};

/* Notes are MIDI's numbers, so A-4 is 69. */
enum { NOTE_KEEP = 0, NOTE_OFF = 1, NOTE_LOWEST = 12, NOTE_HIGHEST = 127, NOTE_A4 = 69 };

/* A zeroed cell keeps everything. */
typedef struct Cell {
    uint8_t note, instrument, volume;
    bool has_instrument, has_volume;
    bool holds; /* its effects go on until the channel's next note or effect */
    uint16_t effect_count;
    CellEffect effects[CELL_EFFECTS_MAX]; /* those past the count are zeroed */
} Cell;

/* What the `tempo` lines above a row say. A ramp sets off from `bpm` if both are there. */
typedef struct TempoChange {
    double bpm;      /* 0 for none */
    double ramp_bpm; /* which it reaches after `ramp_rows` */
    int ramp_rows;   /* 0 for none */
    int line, ramp_line;
} TempoChange;

typedef struct Row {
    Cell cells[SONG_CHANNELS];
    TempoChange tempo;
    int cue; /* 0, or 1 more than an index into the song's cues */
    int line, cue_line;
} Row;

/* A time signature, such as 6 and 8. Zeros when none is given. */
typedef struct Metre {
    int count, unit;
} Metre;

enum { PATTERN_SETTINGS_MAX = 3 };

/* In a sound, a variant. It always has a row. */
typedef struct Pattern {
    SongName name; /* empty for rows that no heading precedes */
    Row *rows;
    size_t row_count;
    /* Zeros leave these to the song, and only a pattern with a name has any. song_timing() in
       timing.h works out what holds. */
    int rows_per_beat, beats_per_bar;
    Metre metre;
    int line, setting_lines[PATTERN_SETTINGS_MAX];
} Pattern;

typedef struct MusicalKey {
    int scale; /* 0 when no key is set; audio/song/key.h names the others */
    int root;  /* semitones above C */
} MusicalKey;

typedef enum VariantOrder { VARIANTS_IN_TURN, VARIANTS_AT_RANDOM } VariantOrder;

/* How the mixer plays the file, or a recording that stands in for it. */
typedef struct MixSettings {
    SongName group;           /* empty for "music" or "sfx", by the function that plays it */
    double recording_gain_db; /* NAN when gain_db serves for a recording too */
    double gain_db, random_semitones, random_gain_db, release_ms, cooldown_ms;
    int copies, priority;
    int variants; /* VariantOrder */
} MixSettings;

extern const MixSettings MIX_DEFAULTS;

typedef struct Song {
    bool is_sound;
    double bpm, row_ms, swing, arpeggio_hz;
    int rows_per_beat, beats_per_bar; /* the second is 0 when it is not given */
    Metre metre;
    MusicalKey key;
    int dissonant;
    int loop_to;    /* from 1: a place in the order, or a sound's row. 0 for a one-shot */
    int loop_after; /* from 1: the loop's last place, which the ending follows. 0 for none */
    double channel_gain_db[SONG_CHANNELS], channel_pan[SONG_CHANNELS];
    SongName channel_names[SONG_CHANNELS];
    MixSettings mix;

    int *order; /* indices of patterns; with none, they play as written */
    size_t order_count;
    Pattern *patterns;
    size_t pattern_count;
    Instrument *instruments;
    size_t instrument_count;
    SongName *cues;
    size_t cue_count;
    int setting_lines[SONG_SETTINGS_MAX];
} Song;

/* Has the default settings, and needs a pattern before it can play. */
Song *song_new(bool is_sound);
void song_free(Song *song);
/* Returns the new item, which is valid until the next is added. */
Pattern *song_add_pattern(Song *song, Span name);
Instrument *song_add_instrument(Song *song, Span name);
/* Returns the value for Row.cue, adding the name if it is new, or 0 past SONG_CUES_MAX. */
int song_add_cue(Song *song, Span name);
/* The same for a reader, which may meet a cue on every row. `known` has all that the song has. */
int song_add_indexed_cue(Song *song, NameIndex *known, Span name);
/* Copies as many whole characters as fit. */
void song_name_set(SongName name, Span text);

const Instrument *song_instrument(const Song *song, int number);
/* At the tempo at which the song starts. Returns 0 for an instrument without echo. */
double instrument_echo_seconds(const Instrument *instrument, const Song *song);

static inline bool tempo_change_is_set(const TempoChange *change) {
    return change->bpm > 0 || change->ramp_rows > 0;
}

static inline bool cell_is_empty(const Cell *cell) {
    return !cell->note && !cell->has_instrument && !cell->has_volume && !cell->effect_count;
}

/* Returns NULL unless the cell has that effect. */
static inline const CellEffect *cell_effect(const Cell *cell, Effect effect) {
    for (int i = 0; i < cell->effect_count; i++)
        if (cell->effects[i].kind == effect)
            return &cell->effects[i];
    return NULL;
}

/* Puts it in the place of one that it clashes with, or else last. Returns false if there is no
   room. */
bool cell_add_effect(Cell *cell, CellEffect effect);
void cell_remove_effect(Cell *cell, Effect effect);
/* Gives the cell the effects of another, and its `holds`. */
void cell_copy_effects(Cell *cell, const Cell *from);
bool cell_effects_equal(const Cell *a, const Cell *b);
/* The cell with any effects that are held from the one above, which is also as played. */
Cell cell_as_played(const Cell *cell, const Cell *above);

/* What takes a look at every row to know. */
typedef struct SongTraits {
    unsigned effects; /* a bit for each Effect that some cell has */
    bool changes_tempo;
    double slowest_bpm;
} SongTraits;

SongTraits song_traits(const Song *song);

/* Of a row of the song's own grid, at the tempo at which it starts. tempo_map.h has lengths. */
double song_row_seconds(const Song *song);
/* "pattern" or "variant". */
const char *song_pattern_word(const Song *song);
size_t song_variant_count(const Song *song);
size_t song_place_count(const Song *song);
/* The places that precede the ending, which is all of them without one. */
size_t song_loop_end(const Song *song);
/* `variant` matters only to a sound. */
const Pattern *song_pattern_at(const Song *song, int variant, size_t place);
/* The rows of one play through, and those of them that precede the loop. */
int64_t song_row_count(const Song *song, int variant);
int64_t song_intro_row_count(const Song *song);
bool song_uses_channel(const Song *song, int channel);
