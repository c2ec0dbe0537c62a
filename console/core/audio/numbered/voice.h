/* PICO-8's oscillators and filters, which are not band-limited. */
#pragma once

#include "audio/numbered/track.h"

enum { CLASSIC_ECHO_TICKS = 4 };

typedef struct ClassicOscillator {
    uint32_t phases[2]; /* 16 bits to a cycle */
    uint64_t random;
    float noise;
    int noise_age; /* in samples */
} ClassicOscillator;

/* A zeroed voice is silent and ready. */
typedef struct ClassicVoice {
    ClassicTone last;
    ClassicOscillator oscillator;
    float damped;
    float echo[CLASSIC_ECHO_TICKS][CLASSIC_TICK_SAMPLES];
    unsigned echo_tick;
} ClassicVoice;

/* Writes a tick, in which 1 is full scale. Returns false if it is all zeros. */
bool classic_voice_tick(ClassicVoice *voice, ClassicTone tone, const ClassicData *data,
                        float out[CLASSIC_TICK_SAMPLES]);
