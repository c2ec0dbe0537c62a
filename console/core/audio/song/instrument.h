/* An instrument's settings. docs/sound-format.md gives each field's meaning and range. */
#pragma once

#include "audio/song/effects.h"

enum {
    SONG_NAME_SIZE = 48, /* with the NUL */
    SONG_SETTINGS_MAX = 48,
    CYCLE_POINTS_MAX = 64,
    STEPS_MAX = 64,
};

/* Of a pulse, as the share of its cycle that is high. */
#define WIDTH_MIN 0.02
#define WIDTH_MAX 0.98
#define FM_DEPTH_MAX 16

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
    /* A cell cannot name the rest, so an instrument may have one of their names. */
    WAVE_DRAWN,
    WAVE_CHIP_NOISE,
    WAVE_METAL,
    WAVE_NONE,
} Waveform;

/* Instruments below this number are the plain waveforms; a song's own follow. */
enum { INSTRUMENT_FIRST_OWN = WAVE_DRAWN };

/* By Waveform, ending with NULL. */
extern const char *const WAVEFORM_NAMES[];

typedef enum FilterKind {
    FILTER_NONE,
    FILTER_LOWPASS,
    FILTER_HIGHPASS,
    FILTER_BANDPASS
} FilterKind;

typedef struct Cycle {
    int count;
    float points[CYCLE_POINTS_MAX];
} Cycle;

/* Values that a note goes through, one each `step_ms`. A zeroed list has none. */
typedef struct Steps {
    int count;
    int loop_to; /* from 1: the step that follows the last. 0 if the last holds */
    float values[STEPS_MAX];
} Steps;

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
    double width; /* 0 for the waveform's own */
    double width_sweep, width_sweep_ms, pwm_depth, pwm_hz;
    double fm_depth, fm_ratio, fm_decay_ms, fm_sustain;
    double tremolo_depth, tremolo_hz;
    double step_ms;
    Steps volume_steps, pitch_steps, wave_steps, width_steps;
    CellEffect arpeggio; /* zeroed for none */
    int line, setting_lines[SONG_SETTINGS_MAX];
} Instrument;

/* `wave` is below INSTRUMENT_FIRST_OWN. */
const Instrument *instrument_plain(Waveform wave);
const Instrument *instrument_defaults(void);

/* Random, where `metal` repeats. */
static inline bool waveform_is_random(int wave) {
    return wave == WAVE_NOISE || wave == WAVE_CHIP_NOISE;
}

static inline bool waveform_has_width(int wave) {
    return wave == WAVE_SQUARE || wave == WAVE_PULSE;
}

/* The phaser is two oscillators, and a step changes only one. */
static inline bool waveform_can_step(int wave) {
    return wave != WAVE_PHASER && wave != WAVE_NONE;
}

/* The list must have a value. `step` counts from 0, and on past the end. */
float steps_value(const Steps *steps, int64_t step);

/* From a note's start until its envelope or volume steps leave it silent for good. Infinite for
   one that sounds as long as it is held. */
double instrument_seconds_to_die(const Instrument *instrument);
/* The first oscillator's waveform at that step. */
Waveform instrument_wave_at(const Instrument *instrument, int64_t step);
/* The one on which its steps end. */
Waveform instrument_last_wave(const Instrument *instrument);
/* In either oscillator, at any step. */
bool instrument_has_wave(const Instrument *instrument, Waveform wave);
/* Whether it is heard as having no pitch. */
bool instrument_is_noise(const Instrument *instrument);
/* The semitones above the note at which its pitch steps come to rest. */
double instrument_settled_semitones(const Instrument *instrument);
/* How many semitones it falls as it soon dies, if it does so as a kick or a tom does; else 0. */
double instrument_drum_fall(const Instrument *instrument);
/* Whether its notes are heard as being in a key or out of it, which noise and drums are not. */
bool instrument_is_tuned(const Instrument *instrument);
/* False too if a waveform rules it out. */
bool instrument_has_fm(const Instrument *instrument);
/* Whether there is a pulse for the width's settings to act on. */
bool instrument_has_pulse(const Instrument *instrument);
bool instrument_sets_width(const Instrument *instrument);
/* That of a pulse or square, before any sweep, steps or effect. */
double instrument_width(const Instrument *instrument, Waveform wave);
/* The first step from which nothing changes any more, or INT64_MAX if a list loops. */
int64_t instrument_last_step(const Instrument *instrument);
