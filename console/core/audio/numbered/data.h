/* Numbered sounds and patterns, as PICO-8 keeps them in RAM. docs/pico8-sound.md has the rules. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    NUMBERED_RATE_HZ = 22050,
    NUMBERED_TICK_SAMPLES = 183,
    NUMBERED_CHANNELS = 4,
    NUMBERED_COUNT = 64, /* of sounds, and of patterns */
    NUMBERED_ROWS = 32,
    NUMBERED_MIDDLE_KEY = 24,
    NUMBERED_VOLUME_MAX = 7,
    NUMBERED_NONE = -1,
};

typedef enum NumberedWave {
    NUMBERED_TRIANGLE,
    NUMBERED_TILTED_SAW,
    NUMBERED_SAW,
    NUMBERED_SQUARE,
    NUMBERED_PULSE,
    NUMBERED_ORGAN,
    NUMBERED_NOISE,
    NUMBERED_PHASER,
    NUMBERED_DRAWN,
} NumberedWave;

typedef enum NumberedEffect {
    NUMBERED_PLAIN,
    NUMBERED_SLIDE,
    NUMBERED_VIBRATO,
    NUMBERED_DROP,
    NUMBERED_FADE_IN,
    NUMBERED_FADE_OUT,
    NUMBERED_FAST_ARPEGGIO,
    NUMBERED_SLOW_ARPEGGIO,
} NumberedEffect;

typedef struct NumberedSound {
    uint8_t notes[2 * NUMBERED_ROWS]; /* or one cycle of a drawn wave */
    uint8_t filters, speed, loop_start, loop_end;
} NumberedSound;

/* The bytes from 0x3100 to 0x42ff. */
typedef struct NumberedData {
    uint8_t patterns[NUMBERED_COUNT][NUMBERED_CHANNELS];
    NumberedSound sounds[NUMBERED_COUNT];
} NumberedData;

_Static_assert(sizeof(NumberedData) == 0x1200, "it is copied to and from RAM");

typedef struct NumberedNote {
    int key, wave, volume, effect;
    bool is_custom; /* then `wave` is the sound that plays it */
} NumberedNote;

typedef struct NumberedFilters {
    bool noiz, buzz;
    uint8_t detune, reverb, dampen; /* 0 to 2 */
} NumberedFilters;

/* Rows past the last are rests. */
static inline NumberedNote numbered_note(const NumberedSound *sound, int row) {
    int bits = row < NUMBERED_ROWS ? sound->notes[2 * row] | sound->notes[2 * row + 1] << 8 : 0;
    return (NumberedNote){bits & 63, bits >> 6 & 7, bits >> 9 & 7, bits >> 12 & 7, bits >> 15};
}

static inline NumberedFilters numbered_filters(const NumberedSound *sound) {
    int levels = sound->filters / 8;
    return (NumberedFilters){sound->filters & 2, sound->filters & 4, levels % 3, levels / 3 % 3,
                             levels / 9 % 3};
}

static inline bool numbered_is_drawn(const NumberedData *data, int number) {
    return number < 8 && data->sounds[number].loop_start & 0x80;
}

/* In ticks. Speed 0 plays as 1. */
static inline int numbered_speed(const NumberedSound *sound) {
    return sound->speed ? sound->speed : 1;
}

static inline bool numbered_loops(const NumberedSound *sound) {
    return sound->loop_start < sound->loop_end;
}

/* In rows, without any loop. */
static inline int numbered_length(const NumberedSound *sound) {
    return !sound->loop_end && sound->loop_start ? sound->loop_start : NUMBERED_ROWS;
}

/* The rows up to the last that can be heard. */
static inline int numbered_audible_length(const NumberedSound *sound) {
    int length = numbered_length(sound);
    for (; length > 0; length--) {
        NumberedNote note = numbered_note(sound, length - 1);
        bool dies_away =
            note.effect == NUMBERED_SLIDE && length > 1 && numbered_note(sound, length - 2).volume;
        if (note.volume || dies_away)
            break;
    }
    return length;
}

/* The sound on a pattern's channel, or NUMBERED_NONE. */
static inline int numbered_pattern_sound(const NumberedData *data, int pattern, int channel) {
    int byte = data->patterns[pattern][channel];
    return byte & 0x40 ? NUMBERED_NONE : byte & 63;
}

/* patterns.c */

/* The channel that decides how long the pattern lasts, or NUMBERED_NONE if it is empty. */
int numbered_pattern_lead(const NumberedData *data, int pattern);
int numbered_pattern_ticks(const NumberedData *data, int pattern);
/* The pattern that plays next, or NUMBERED_NONE. */
int numbered_pattern_after(const NumberedData *data, int pattern);

typedef struct NumberedOrder {
    int patterns[NUMBERED_COUNT], count;
    int loop_to; /* a place from 1, or 0 if it ends */
} NumberedOrder;

/* What plays from `first` on, up to the end or the first repeat. */
NumberedOrder numbered_order(const NumberedData *data, int first);

/* What an export plays: a sound, or the song that starts at a pattern. */
typedef struct NumberedTake {
    const NumberedData *data;
    bool is_song;
    int number;
} NumberedTake;
