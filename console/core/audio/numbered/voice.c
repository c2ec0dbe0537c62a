#include "audio/numbered/voice.h"

#include <math.h>
#include <string.h>

#include "audio/dsp/samples.h"
#include "base/maths.h"
#include "base/specialised.h"

enum { CROSSFADE_SAMPLES = 64, CYCLE = 0x10000, ROOM_SAMPLES = NUMBERED_TICK_SAMPLES + LANES };

/* One step of volume gives a triangle a peak of 2304 in 16 bits. */
#define LEVEL_PER_VOLUME_PART (2304.0f / 32768 / 256)

/* From -1 up to 1 at `peak`, and back. */
static inline float ramp(float x, float peak) {
    return (x < peak ? x * (2 / peak) : (1 - x) * (2 / (1 - peak))) - 1;
}

static inline float organ(float x) {
    return x < 0.5f ? ramp(2 * x, 0.5f) * (2.0f / 3)
                    : ramp(2 * x - 1, 0.5f) * (4.0f / 9) - 2.0f / 9;
}

static inline float drawn(const NumberedSound *cycle, uint32_t phase) {
    int at = (int)(phase >> 10) % 64;
    float from = (int8_t)cycle->notes[at], to = (int8_t)cycle->notes[(at + 1) % 64];
    return (from + (to - from) * (float)(phase % 1024) / 1024) / 128;
}

SPECIALISED float shape(int wave, bool buzz, const NumberedSound *cycle, uint32_t phase) {
    float x = (float)(int)(phase % CYCLE) / CYCLE;
    switch (wave) {
    case NUMBERED_TILTED_SAW:
        return buzz ? ramp(x, 15.0f / 16) : ramp(x, 7.0f / 8);
    case NUMBERED_SAW:
        return buzz ? x - 0.5f + (phase & CYCLE ? 1.0f : -1.0f) / 6 : (x - 0.5f) * (4.0f / 3);
    case NUMBERED_SQUARE:
        return x < (buzz ? 19.0f / 32 : 0.5f) ? -0.5f : 0.5f;
    case NUMBERED_PULSE:
        return x < (buzz ? 25.0f / 32 : 11.0f / 16) ? -0.5f : 0.5f;
    case NUMBERED_ORGAN:
        return buzz ? organ(x) * (2.0f / 3) + (x < 0.5f ? 2.0f : -2.0f) / 9 : organ(x);
    case NUMBERED_DRAWN:
        return drawn(cycle, phase);
    default:
        return buzz ? 0.75f * ramp(x, 0.5f) + 0.25f * ramp(x, 7.0f / 8) : ramp(x, 0.5f);
    }
}

/* The second oscillator's step, in 256ths of the first's, or 0 if there is none. */
static int second_ratio(const NumberedTone *tone) {
    static const int PHASER[] = {254, 250, 508}, TRIANGLE[] = {0, 193, 384},
                     OTHER[] = {0, 255, 510};
    return (tone->wave == NUMBERED_PHASER     ? PHASER
            : tone->wave == NUMBERED_TRIANGLE ? TRIANGLE
                                              : OTHER)[tone->filters.detune];
}

static float random_level(NumberedOscillator *oscillator) {
    return (float)(int32_t)(maths_random(&oscillator->random) >> 32) * 0x1p-31f;
}

/* A random walk that moves on every second sample, and overshoots its bounds for one. The figures
 * are fitted to the level and slope of PICO-8's exports. */
static void make_noise(NumberedOscillator *oscillator, const NumberedTone *tone, float *out,
                       int count) {
    const float bound = 0.625f;
    float stride = ((float)tone->step + 230) / 2650 * (tone->filters.buzz ? 0.25f : 1);
    int hold = tone->filters.noiz ? int_clamp(64 - tone->key, 1, 64) : 2;
    for (int i = 0; i < count; i++) {
        float level = oscillator->noise;
        level = level > bound ? bound : level < -bound ? -bound : level;
        if (++oscillator->noise_age >= hold) {
            oscillator->noise_age = 0;
            level = tone->filters.noiz ? random_level(oscillator) / 2
                                       : level + random_level(oscillator) * stride;
        }
        out[i] = oscillator->noise = level;
    }
}

SPECIALISED void trace_as(int wave, bool buzz, const NumberedSound *cycle, uint32_t phase,
                          uint32_t step, float *restrict out, int runs) {
    for (int i = 0; i < runs * LANES; i++, phase += step)
        out[i] = shape(wave, buzz, cycle, phase);
}

/* Writes one oscillator's wave, on to a whole number of lanes. With the wave a constant in each
   loop, the compiler makes the samples several at a time. */
WIDE static void trace(const NumberedTone *tone, const NumberedSound *cycle, uint32_t phase,
                       uint32_t step, float out[ROOM_SAMPLES], int count) {
    int runs = (count + LANES - 1) / LANES;
    bool buzz = tone->filters.buzz;
    if (!buzz && tone->wave == NUMBERED_TILTED_SAW)
        trace_as(NUMBERED_TILTED_SAW, false, cycle, phase, step, out, runs);
    else if (!buzz && tone->wave == NUMBERED_SAW)
        trace_as(NUMBERED_SAW, false, cycle, phase, step, out, runs);
    else if (!buzz && tone->wave == NUMBERED_SQUARE)
        trace_as(NUMBERED_SQUARE, false, cycle, phase, step, out, runs);
    else if (!buzz && tone->wave == NUMBERED_PULSE)
        trace_as(NUMBERED_PULSE, false, cycle, phase, step, out, runs);
    else if (!buzz && tone->wave == NUMBERED_ORGAN)
        trace_as(NUMBERED_ORGAN, false, cycle, phase, step, out, runs);
    else if (!buzz && tone->wave != NUMBERED_DRAWN)
        trace_as(NUMBERED_TRIANGLE, false, cycle, phase, step, out, runs);
    else
        trace_as(tone->wave, buzz, cycle, phase, step, out, runs);
}

static void make_wave(NumberedOscillator *oscillator, const NumberedTone *tone,
                      const NumberedSound *cycle, float *out, int count) {
    float wave[ROOM_SAMPLES];
    uint32_t step = (uint32_t)tone->step;
    trace(tone, cycle, oscillator->phases[0], step, wave, count);
    memcpy(out, wave, (size_t)count * sizeof *out);
    oscillator->phases[0] += step * (uint32_t)count;
    if (!second_ratio(tone))
        return;
    step = step * (uint32_t)second_ratio(tone) / 256;
    trace(tone, cycle, oscillator->phases[1], step, wave, count);
    oscillator->phases[1] += step * (uint32_t)count;
    samples_add(out, wave, 0.5f, (size_t)count);
    samples_scale(out, tone->wave == NUMBERED_PHASER ? 2.0f / 3 : 5.0f / 6, (size_t)count);
}

static void make_tone(NumberedOscillator *oscillator, const NumberedTone *tone,
                      const NumberedData *data, float *out, int count) {
    if (!tone->volume) {
        memset(out, 0, (size_t)count * sizeof *out);
        oscillator->phases[0] = 0;
        return;
    }
    if (tone->wave == NUMBERED_NOISE)
        make_noise(oscillator, tone, out, count);
    else
        make_wave(oscillator, tone, &data->sounds[tone->cycle], out, count);
    samples_scale(out, (float)tone->volume * LEVEL_PER_VOLUME_PART, (size_t)count);
}

/* Far below hearing, and far above the denormals that would slow a fading filter. */
static float settle(float sample) {
    return fabsf(sample) < 1e-9f ? 0 : sample;
}

static void dampen(NumberedVoice *voice, int level, float *samples) {
    float share = level == 1 ? 0.5f : 0.25f, damped = voice->damped;
    for (int i = 0; i < NUMBERED_TICK_SAMPLES && level; i++)
        samples[i] = damped = settle(damped + (samples[i] - damped) * share);
    voice->damped = samples[NUMBERED_TICK_SAMPLES - 1];
}

static void echo(NumberedVoice *voice, int level, float *samples) {
    const float *earlier = voice->echo[(voice->echo_tick - 2 * level) % NUMBERED_ECHO_TICKS];
    for (int i = 0; i < NUMBERED_TICK_SAMPLES && level; i++)
        samples[i] = settle(samples[i] + earlier[i] / 2);
    memcpy(voice->echo[voice->echo_tick++ % NUMBERED_ECHO_TICKS], samples, sizeof voice->echo[0]);
}

bool numbered_voice_tick(NumberedVoice *voice, NumberedTone tone, const NumberedData *data,
                         float out[NUMBERED_TICK_SAMPLES]) {
    /* The only envelope: the last tick's tone runs on, and gives way to this one. */
    float before[CROSSFADE_SAMPLES];
    NumberedOscillator old = voice->oscillator;
    make_tone(&old, &voice->last, data, before, CROSSFADE_SAMPLES);
    make_tone(&voice->oscillator, &tone, data, out, NUMBERED_TICK_SAMPLES);
    for (int i = 0; i < CROSSFADE_SAMPLES; i++)
        out[i] = before[i] + (out[i] - before[i]) * ((float)i / CROSSFADE_SAMPLES);
    /* A note that is dying away stays as soft as it was. */
    dampen(voice, (tone.volume ? &tone : &voice->last)->filters.dampen, out);
    echo(voice, tone.filters.reverb, out);
    bool sounds =
        tone.volume || voice->last.volume || tone.filters.reverb || voice->last.filters.dampen;
    voice->last = tone;
    return sounds;
}
