/* Numbered sounds and patterns, as PICO-8 keeps them in RAM. docs/pico8-sound.md has the rules. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CLASSIC_RATE_HZ = 22050,
    CLASSIC_TICK_SAMPLES = 183,
    CLASSIC_CHANNELS = 4,
    CLASSIC_COUNT = 64, /* of sounds, and of patterns */
    CLASSIC_ROWS = 32,
    CLASSIC_MIDDLE_KEY = 24,
    CLASSIC_VOLUME_MAX = 7,
    CLASSIC_NONE = -1,
};

typedef enum ClassicWave {
    CLASSIC_TRIANGLE,
    CLASSIC_TILTED_SAW,
    CLASSIC_SAW,
    CLASSIC_SQUARE,
    CLASSIC_PULSE,
    CLASSIC_ORGAN,
    CLASSIC_NOISE,
    CLASSIC_PHASER,
    CLASSIC_DRAWN,
} ClassicWave;

typedef enum ClassicEffect {
    CLASSIC_PLAIN,
    CLASSIC_SLIDE,
    CLASSIC_VIBRATO,
    CLASSIC_DROP,
    CLASSIC_FADE_IN,
    CLASSIC_FADE_OUT,
    CLASSIC_FAST_ARPEGGIO,
    CLASSIC_SLOW_ARPEGGIO,
} ClassicEffect;

typedef struct ClassicSound {
    uint8_t notes[2 * CLASSIC_ROWS]; /* or one cycle of a drawn wave */
    uint8_t filters, speed, loop_start, loop_end;
} ClassicSound;

/* The bytes from 0x3100 to 0x42ff. */
typedef struct ClassicData {
    uint8_t patterns[CLASSIC_COUNT][CLASSIC_CHANNELS];
    ClassicSound sounds[CLASSIC_COUNT];
} ClassicData;

_Static_assert(sizeof(ClassicData) == 0x1200, "it is copied to and from RAM");

typedef struct ClassicNote {
    int key, wave, volume, effect;
    bool is_custom; /* then `wave` is the sound that plays it */
} ClassicNote;

typedef struct ClassicFilters {
    bool noiz, buzz;
    uint8_t detune, reverb, dampen; /* 0 to 2 */
} ClassicFilters;

/* Rows past the last are rests. */
static inline ClassicNote classic_note(const ClassicSound *sound, int row) {
    int bits = row < CLASSIC_ROWS ? sound->notes[2 * row] | sound->notes[2 * row + 1] << 8 : 0;
    return (ClassicNote){bits & 63, bits >> 6 & 7, bits >> 9 & 7, bits >> 12 & 7, bits >> 15};
}

static inline ClassicFilters classic_filters(const ClassicSound *sound) {
    int levels = sound->filters / 8;
    return (ClassicFilters){sound->filters & 2, sound->filters & 4, levels % 3, levels / 3 % 3,
                            levels / 9 % 3};
}

static inline bool classic_is_drawn(const ClassicData *data, int number) {
    return number < 8 && data->sounds[number].loop_start & 0x80;
}

/* In ticks. Speed 0 plays as 1. */
static inline int classic_speed(const ClassicSound *sound) {
    return sound->speed ? sound->speed : 1;
}

static inline bool classic_loops(const ClassicSound *sound) {
    return sound->loop_start < sound->loop_end;
}

/* In rows, without any loop. */
static inline int classic_length(const ClassicSound *sound) {
    return !sound->loop_end && sound->loop_start ? sound->loop_start : CLASSIC_ROWS;
}

/* The rows up to the last that can be heard. */
static inline int classic_audible_length(const ClassicSound *sound) {
    int length = classic_length(sound);
    for (; length > 0; length--) {
        ClassicNote note = classic_note(sound, length - 1);
        bool dies_away =
            note.effect == CLASSIC_SLIDE && length > 1 && classic_note(sound, length - 2).volume;
        if (note.volume || dies_away)
            break;
    }
    return length;
}

/* The sound on a pattern's channel, or CLASSIC_NONE. */
static inline int classic_pattern_sound(const ClassicData *data, int pattern, int channel) {
    int byte = data->patterns[pattern][channel];
    return byte & 0x40 ? CLASSIC_NONE : byte & 63;
}

/* classic_patterns.c */

/* The channel that decides how long the pattern lasts, or CLASSIC_NONE if it is empty. */
int classic_pattern_lead(const ClassicData *data, int pattern);
int classic_pattern_ticks(const ClassicData *data, int pattern);
/* The pattern that plays next, or CLASSIC_NONE. */
int classic_pattern_after(const ClassicData *data, int pattern);

typedef struct ClassicOrder {
    int patterns[CLASSIC_COUNT], count;
    int loop_to; /* a place from 1, or 0 if it ends */
} ClassicOrder;

/* What plays from `first` on, up to the end or the first repeat. */
ClassicOrder classic_order(const ClassicData *data, int first);

/* What an export plays: a sound, or the song that starts at a pattern. */
typedef struct ClassicTake {
    const ClassicData *data;
    bool is_song;
    int number;
} ClassicTake;
