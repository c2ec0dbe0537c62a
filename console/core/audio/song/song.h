/* A song or a sound effect in memory. docs/sound-format.md gives each field's meaning and range.
   Every `line` is where the reader found the thing, or 0 for something added since. */
#pragma once

#include "base/names.h"

enum {
    SONG_CHANNELS = 4,
    SONG_VOLUME_MAX = 15,
    SONG_NAME_SIZE = 48,     /* with the NUL */
    SONG_ROWS_MAX = 1 << 20, /* as written, and as played through once */
    SONG_PATTERNS_MAX = 4096,
    SONG_ORDER_MAX = 8192,
    SONG_INSTRUMENTS_MAX = 128,
    SONG_CUES_MAX = 1024,
    SONG_SETTINGS_MAX = 32,
    CYCLE_POINTS_MAX = 64,
    EFFECT_VALUES_MAX = 3,
    ECHO_SECONDS_MAX = 2,
};

/* Notes are MIDI's numbers, so A-4 is 69. */
enum { NOTE_KEEP = 0, NOTE_OFF = 1, NOTE_LOWEST = 12, NOTE_HIGHEST = 127, NOTE_A4 = 69 };

typedef char SongName[SONG_NAME_SIZE];

typedef enum Waveform {
    WAVE_SINE,
    WAVE_ORGAN,
    WAVE_NOISE,
    WAVE_TRIANGLE,
    WAVE_TILTED_SAW,
    WAVE_SAW,
    WAVE_SQUARE,
    WAVE_PULSE,
    WAVE_PHASER,
    WAVE_DRAWN,
    WAVE_NONE,
} Waveform;

/* Instruments below this number are the plain waveforms; a song's own follow. */
enum { INSTRUMENT_FIRST_OWN = WAVE_DRAWN };

typedef enum Effect {
    EFFECT_NONE,
    EFFECT_TREMOLO,
    EFFECT_VIBRATO,
    EFFECT_SLIDE,
    EFFECT_DROP,
    EFFECT_FADE_IN,
    EFFECT_FADE_OUT,
    EFFECT_ARPEGGIO,
    EFFECT_COUNT,
} Effect;

typedef enum FilterKind {
    FILTER_NONE,
    FILTER_LOWPASS,
    FILTER_HIGHPASS,
    FILTER_BANDPASS
} FilterKind;

/* A zeroed cell keeps everything. */
typedef struct Cell {
    uint8_t note, instrument, volume, effect;
    bool has_instrument, has_volume;
    uint8_t value_count; /* as written; see cell_value() */
    float values[EFFECT_VALUES_MAX];
} Cell;

typedef struct Row {
    Cell cells[SONG_CHANNELS];
    int cue; /* 0, or 1 more than an index into the song's cues */
    int line, cue_line;
} Row;

/* In a sound, a variant. It always has a row. */
typedef struct Pattern {
    SongName name; /* empty for rows that no heading precedes */
    Row *rows;
    size_t row_count;
    int line;
} Pattern;

typedef struct Cycle {
    int count;
    float points[CYCLE_POINTS_MAX];
} Cycle;

typedef struct Instrument {
    SongName name;
    int wave, wave2; /* Waveform */
    double blend, wave2_semitones, detune_cents, gain_db;
    Cycle cycle;
    int filter; /* FilterKind */
    double attack_ms, decay_ms, sustain, release_ms;
    double pitch_sweep_semitones, pitch_sweep_ms;
    double vibrato_hz, vibrato_cents, vibrato_delay_ms;
    double cutoff_hz, resonance, filter_sweep_octaves, filter_sweep_ms;
    double echo_ms, echo_rows, echo_level, echo_feedback;
    int line, setting_lines[SONG_SETTINGS_MAX];
} Instrument;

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
    int rows_per_beat, beats_per_bar;
    MusicalKey key;
    int dissonant;
    int loop_to; /* from 1: a place in the order, or a sound's row. 0 for a one-shot */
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

/* By Waveform, ending with NULL. */
extern const char *const WAVEFORM_NAMES[];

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
const Instrument *instrument_defaults(void);
bool instrument_is_noise(const Instrument *instrument);
/* Returns 0 for an instrument without echo. */
double instrument_echo_seconds(const Instrument *instrument, const Song *song);

/* A slide, drop or fade goes from one tone to another. The other effects go round in cycles. */
static inline bool effect_is_gesture(Effect effect) {
    return effect >= EFFECT_SLIDE && effect <= EFFECT_FADE_OUT;
}

/* The effect's value as written, or its default. */
double cell_value(const Cell *cell, int index);
/* Gives the semitones above the note that the cell plays in turn, and returns how many. */
int cell_chord(const Cell *cell, double semitones[EFFECT_VALUES_MAX + 1]);

double song_row_seconds(const Song *song);
size_t song_variant_count(const Song *song);
size_t song_place_count(const Song *song);
/* `variant` matters only to a sound. */
const Pattern *song_pattern_at(const Song *song, int variant, size_t place);
/* The rows of one play through, and those of them that precede the loop. */
int64_t song_row_count(const Song *song, int variant);
int64_t song_intro_row_count(const Song *song);
bool song_uses_channel(const Song *song, int channel);
