/* PICO-8's oscillators and filters, which are not band-limited. */
#pragma once

#include "audio/numbered/track.h"

enum { NUMBERED_ECHO_TICKS = 4 };

typedef struct NumberedOscillator {
    uint32_t phases[2]; /* 16 bits to a cycle */
    uint64_t random;
    float noise;
    int noise_age; /* in samples */
} NumberedOscillator;

/* A zeroed voice is silent and ready. */
typedef struct NumberedVoice {
    NumberedTone last;
    NumberedOscillator oscillator;
    float damped;
    float echo[NUMBERED_ECHO_TICKS][NUMBERED_TICK_SAMPLES];
    unsigned echo_tick;
} NumberedVoice;

/* Writes a tick, in which 1 is full scale. Returns false if it is all zeros. */
bool numbered_voice_tick(NumberedVoice *voice, NumberedTone tone, const NumberedData *data,
                         float out[NUMBERED_TICK_SAMPLES]);
