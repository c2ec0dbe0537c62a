#include "audio/oscillator.h"

#include <math.h>

#include "base/maths.h"

/* Noise is a broad band round the note: its skirts fall 6 dB an octave, like surf's. */
#define NOISE_DAMPING 1.2
#define NOISE_RMS 0.3

void oscillator_start(Oscillator *oscillator, const Wavetable *table, double share, double ratio,
                      uint64_t seed) {
    *oscillator = (Oscillator){.table = table, .share = (float)share, .ratio = ratio};
    for (int lane = 0; lane < 4 && !table; lane++)
        oscillator->noise[lane] = (uint32_t)maths_random(&seed) | 1;
}

static void retune(Oscillator *oscillator, double cycles, double highest_cycles) {
    oscillator->cycles = cycles;
    if (oscillator->table)
        oscillator->level = wavetable_level(oscillator->table, highest_cycles);
    else
        filter_tune(&oscillator->noise_band, cycles, NOISE_DAMPING, (FilterMix){.band = 1});
}

void oscillator_tune(Oscillator *oscillator, double cycles) {
    retune(oscillator, cycles * oscillator->ratio, cycles * oscillator->ratio);
}

static uint32_t phase_step(double cycles) {
    return (uint32_t)((cycles < 0.49999 ? cycles : 0.49999) * 0x1p32 + 0.5);
}

static void add_noise(Oscillator *oscillator, float *out, int count) {
    /* Uniform noise has a power of a third. The gain keeps every pitch equally strong. */
    float gain = (float)NOISE_RMS * sqrtf(3 / oscillator->noise_band.band_power) * 0x1p-31f;
    float noise[BLOCK_FRAMES];
    Unsigned4 bits = oscillator->noise;
    for (int i = 0; i < count; i += 4) {
        bits ^= bits << 13;
        bits ^= bits >> 17;
        bits ^= bits << 5;
        float4_store(noise + i, __builtin_convertvector((Int4)bits, Float4) * gain);
    }
    oscillator->noise = bits;
    filter_run(&oscillator->noise_band, noise, (size_t)count);
    samples_add(out, noise, oscillator->share, (size_t)count);
}

/* A sample and the one after it come in a single load. */
static inline Float4 load_pairs(const float *first, const float *second) {
    typedef uint64_t Pairs __attribute__((vector_size(16)));
    uint64_t low, high;
    memcpy(&low, first, sizeof low);
    memcpy(&high, second, sizeof high);
    return (Float4)(Pairs){low, high};
}

/* The step grows by `glide` each frame. All of it wraps, as the phase does. */
static void add_table(Oscillator *oscillator, uint32_t step, uint32_t glide, float *out,
                      int count) {
    const float *samples = oscillator->level->samples;
    const int bits = oscillator->level->size_bits;
    const float share = oscillator->share;
    Unsigned4 phase =
        oscillator->phase + (Unsigned4){0, step, 2 * step + glide, 3 * step + 3 * glide};
    Unsigned4 stride = 4 * step + (Unsigned4){6 * glide, 10 * glide, 14 * glide, 18 * glide};
    for (int i = 0; i < count; i += 4) {
        Unsigned4 index = phase >> (32 - bits);
        Float4 between = __builtin_convertvector((Int4)(phase << bits >> 1), Float4) * 0x1p-31f;
        Float4 a = load_pairs(samples + index[0], samples + index[1]);
        Float4 b = load_pairs(samples + index[2], samples + index[3]);
        Float4 before = {a[0], a[2], b[0], b[2]}, after = {a[1], a[3], b[1], b[3]};
        float4_store(out + i, float4_load(out + i) + (before + (after - before) * between) * share);
        phase += stride;
        stride += 16 * glide;
    }
}

void oscillator_add(Oscillator *oscillator, double cycles, float *out, int count) {
    double from = oscillator->cycles, to = cycles * oscillator->ratio;
    uint32_t step = phase_step(from), glide = 0;
    if (to != from) {
        glide = (uint32_t)(((int32_t)phase_step(to) - (int32_t)step) / count);
        retune(oscillator, to, to > from ? to : from);
    }
    step += oscillator->nudge;
    if (!oscillator->table)
        add_noise(oscillator, out, count);
    else if (oscillator->level)
        add_table(oscillator, step, glide, out, count);
    oscillator->phase += step * (uint32_t)count + glide * (uint32_t)(count * (count - 1) / 2);
    /* A falling glide needed the level of its start, which is duller than the note now needs. */
    if (to < from && oscillator->table)
        oscillator->level = wavetable_level(oscillator->table, to);
}

void oscillator_skip(Oscillator *oscillator, int64_t count) {
    oscillator->phase += phase_step(oscillator->cycles) * (uint32_t)count;
}
