#include "audio/synth/oscillator.h"

#include <math.h>

#include "base/maths.h"

/* Noise is a broad band round the note: its skirts fall 6 dB an octave, like surf's. */
#define NOISE_DAMPING 1.2
#define NOISE_RMS 0.3
#define CHIP_NOISE_LEVEL 0.5f
#define CHIP_STEPS_PER_CYCLE 16
/* The cutoff, as a share of the rate, that keeps DC out of chip noise and FM. */
#define DC_CUTOFF 0.0004

WIDE void stretch_add(float *to, const float *from, Slope gain, int count) {
    float rise = (gain.to - gain.from) / (float)count;
    Floats now = gain.from + rise * LANE_NUMBERS;
    for (int i = 0; i < count; i += LANES, now += LANES * rise)
        LANES_AT(to + i) += LANES_AT(from + i) * now;
}

void oscillator_start(Oscillator *oscillator, Waveform wave, const Wavetable *table, double share,
                      double ratio, uint64_t seed) {
    *oscillator = (Oscillator){.table = table, .wave = wave, .share = (float)share, .ratio = ratio};
    for (int lane = 0; lane < LANES && !table; lane++)
        oscillator->noise[lane] = (uint32_t)maths_random(&seed) | 1;
    oscillator->shift_register = oscillator->noise[0] & 0x7fff;
}

static void retune(Oscillator *oscillator, double cycles, double highest_cycles) {
    oscillator->cycles = cycles;
    if (oscillator->table)
        oscillator->level = wavetable_level(oscillator->table, highest_cycles);
    else if (oscillator->wave == WAVE_NOISE)
        filter_tune(&oscillator->noise_band, cycles, NOISE_DAMPING, (FilterMix){.band = 1});
}

void oscillator_tune(Oscillator *oscillator, double cycles) {
    retune(oscillator, cycles * oscillator->ratio, cycles * oscillator->ratio);
}

static uint32_t phase_step(double cycles) {
    return (uint32_t)((cycles < 0.49999 ? cycles : 0.49999) * 0x1p32 + 0.5);
}

WIDE static void add_noise(Oscillator *oscillator, Slope level, float *out, int count) {
    /* Uniform noise has a power of a third. The gain keeps every pitch equally strong. */
    float gain = (float)NOISE_RMS * sqrtf(3 / oscillator->noise_band.band_power) * 0x1p-31f;
    LANE_ALIGNED float noise[STRETCH_FRAMES];
    Unsigneds bits = oscillator->noise;
    for (int i = 0; i < count; i += LANES) {
        bits ^= bits << 13;
        bits ^= bits >> 17;
        bits ^= bits << 5;
        LANES_AT(noise + i) = __builtin_convertvector((Ints)bits, Floats) * gain;
    }
    oscillator->noise = bits;
    filter_run(&oscillator->noise_band, noise, (size_t)count);
    stretch_add(out, noise, level, count);
}

static void add_without_dc(Oscillator *oscillator, float *samples, Slope gain, float *out,
                           int count) {
    if (oscillator->noise_band.band_power == 0)
        filter_tune(&oscillator->noise_band, DC_CUTOFF, 1.4142, (FilterMix){.high = 1});
    filter_run(&oscillator->noise_band, samples, (size_t)count);
    stretch_add(out, samples, gain, count);
}

/* A 15-bit shift register with neighbouring taps, stepped at most once a frame. */
static void add_chip_noise(Oscillator *oscillator, Slope gain, float *out, int count) {
    LANE_ALIGNED float samples[STRETCH_FRAMES];
    stretch_clear(samples);
    uint64_t step = (uint64_t)(fmin(oscillator->cycles * CHIP_STEPS_PER_CYCLE, 1) * 0x1p32);
    uint64_t phase = oscillator->phase;
    uint32_t bits = oscillator->shift_register;
    for (int i = 0; i < count; i++) {
        phase = (uint32_t)phase + step;
        bits = phase >> 32 ? bits >> 1 | ((bits ^ bits >> 1) & 1) << 14 : bits;
        samples[i] = (float)(2 * (int)(bits & 1) - 1) * CHIP_NOISE_LEVEL;
    }
    oscillator->phase = (uint32_t)phase;
    oscillator->shift_register = bits;
    add_without_dc(oscillator, samples, gain, out, count);
}

/* A sample and the one after it come in a single load. */
static inline double load_pair(const float *first) {
    typedef double Pair __attribute__((aligned(4), may_alias));
    return *(const Pair *)first;
}

/* Each lane lies that share of the way from its sample to the next. */
ONLY_WIDE SPECIALISED void add_lanes(const float *samples, const uint32_t at[LANES],
                                     const Floats *between, const Floats *level, float *out) {
    typedef double Pairs __attribute__((vector_size(32)));
    Floats a = (Floats)(Pairs){load_pair(samples + at[0]), load_pair(samples + at[1]),
                               load_pair(samples + at[4]), load_pair(samples + at[5])};
    Floats b = (Floats)(Pairs){load_pair(samples + at[2]), load_pair(samples + at[3]),
                               load_pair(samples + at[6]), load_pair(samples + at[7])};
    Floats before = PICK(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
    Floats after = PICK(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
    LANES_AT(out) += (before + (after - before) * *between) * *level;
}

/* The step grows by `glide` each frame. All of it wraps, as the phase does. */
ONLY_WIDE static void add_table_wide(const Oscillator *oscillator, uint32_t step, uint32_t glide,
                                     Slope gain, float *out, int count) {
    const float *samples = oscillator->level->samples, rise = (gain.to - gain.from) / (float)count;
    const uint32_t shift = (uint32_t)(32 - oscillator->level->size_bits);
    const uint32_t between_mask = UINT32_MAX >> oscillator->level->size_bits;
    const float between_unit = (float)(1 << oscillator->level->size_bits) * 0x1p-32f;
    const Unsigneds frames = {0, 1, 2, 3, 4, 5, 6, 7}, glides = {0, 0, 1, 3, 6, 10, 15, 21};
    Unsigneds phase = oscillator->phase + frames * step + glides * glide;
    Unsigneds stride = LANES * step + (LANES * frames + 28) * glide;
    Floats level = gain.from + rise * LANE_NUMBERS;
    /* A steady note's indices are quickest worked out one by one. */
    if (!glide) {
        uint32_t next = oscillator->phase, at[LANES];
        for (int i = 0; i < count; i += LANES, level += LANES * rise, phase += stride) {
#pragma GCC unroll 8
            for (int lane = 0; lane < LANES; lane++, next += step)
                at[lane] = next >> shift;
            Floats between =
                __builtin_convertvector((Ints)(phase & between_mask), Floats) * between_unit;
            add_lanes(samples, at, &between, &level, out + i);
        }
        return;
    }
    /* Any other's come back from memory faster than they can be picked out of lanes. */
    LANE_ALIGNED uint32_t indices[STRETCH_FRAMES];
    LANE_ALIGNED uint32_t parts[STRETCH_FRAMES];
#pragma GCC unroll 4
    for (int i = 0; i < count; i += LANES) {
        *(Unsigneds *)(indices + i) = phase >> ((Unsigneds){0} + shift);
        *(Unsigneds *)(parts + i) = phase & between_mask;
        phase += stride;
        stride += LANES * LANES * glide;
    }
#pragma GCC unroll 2
    for (int i = 0; i < count; i += LANES, level += LANES * rise) {
        Floats between = __builtin_convertvector(*(Ints *)(parts + i), Floats) * between_unit;
        add_lanes(samples, indices + i, &between, &level, out + i);
    }
}

static void add_table_in_quads(const Oscillator *oscillator, uint32_t step, uint32_t glide,
                               Slope gain, float *out, int count) {
    typedef double Pairs __attribute__((vector_size(16)));
    const float *samples = oscillator->level->samples, rise = (gain.to - gain.from) / (float)count;
    const int shift = 32 - oscillator->level->size_bits;
    const uint32_t between_mask = (1u << shift) - 1;
    const float between_unit = 1 / (float)(1u << shift);
    const UnsignedQuad frames = {0, 1, 2, 3}, glides = {0, 0, 1, 3};
    UnsignedQuad phase = oscillator->phase + frames * step + glides * glide;
    UnsignedQuad stride = QUAD * step + (QUAD * frames + 6) * glide;
    LANE_ALIGNED uint32_t indices[STRETCH_FRAMES];
    LANE_ALIGNED float between[STRETCH_FRAMES];
    for (int i = 0; i < count; i += QUAD) {
        *(UnsignedQuad *)(indices + i) = phase >> shift;
        QUAD_AT(between + i) =
            __builtin_convertvector((IntQuad)(phase & between_mask), Quad) * between_unit;
        phase += stride;
        stride += QUAD * QUAD * glide;
    }
    for (int first = 0; first < LANES; first += QUAD) {
        Quad level = gain.from + rise * ((float)first + (Quad){1, 2, 3, 4});
        for (int i = first; i < count; i += LANES, level += LANES * rise) {
            const uint32_t *at = indices + i;
            Quad a = (Quad)(Pairs){load_pair(samples + at[0]), load_pair(samples + at[1])};
            Quad b = (Quad)(Pairs){load_pair(samples + at[2]), load_pair(samples + at[3])};
            Quad before = PICK_QUAD(a, b, 0, 2, 4, 6), after = PICK_QUAD(a, b, 1, 3, 5, 7);
            QUAD_AT(out + i) += (before + (after - before) * QUAD_AT(between + i)) * level;
        }
    }
}

void oscillator_add(Oscillator *oscillator, double cycles, Slope gain, float *out, int count) {
    gain = (Slope){gain.from * oscillator->share, gain.to * oscillator->share};
    double from = oscillator->cycles, to = cycles * oscillator->ratio;
    uint32_t step = phase_step(from), glide = 0;
    if (to != from) {
        glide = (uint32_t)(((int32_t)phase_step(to) - (int32_t)step) / count);
        retune(oscillator, to, to > from ? to : from);
    }
    step += oscillator->nudge;
    if (oscillator->wave == WAVE_CHIP_NOISE) {
        add_chip_noise(oscillator, gain, out, count);
        return;
    }
    if (!oscillator->table)
        add_noise(oscillator, gain, out, count);
    else if (oscillator->level)
        (lanes_are_wide() ? add_table_wide : add_table_in_quads)(oscillator, step, glide, gain, out,
                                                                 count);
    oscillator->phase += step * (uint32_t)count + glide * (uint32_t)(count * (count - 1) / 2);
    /* A falling glide needed the level of its start, which is duller than the note now needs. */
    if (to < from && oscillator->table)
        oscillator->level = wavetable_level(oscillator->table, to);
}

/* A pulse is a saw less the same saw a width later, so it has no more aliasing or DC than that. */
void oscillator_add_pulse(Oscillator *oscillator, const Wavetable *saw, double width, double cycles,
                          Slope gain, float *out, int count) {
    const Wavetable *own = oscillator->table;
    const uint32_t half_turn = 1u << 31, nudge = oscillator->nudge;
    uint32_t start = oscillator->phase;
    double from = oscillator->cycles, old_width = oscillator->width;
    float scale = own->scale / saw->scale;
    oscillator->table = saw;
    for (int is_rise = 0; is_rise < 2; is_rise++) {
        float sign = is_rise ? -scale : scale;
        retune(oscillator, from, from);
        oscillator->phase = start + half_turn - (is_rise ? 0 : (uint32_t)(old_width * 0x1p32));
        oscillator->nudge =
            nudge - (is_rise ? 0 : (uint32_t)(int64_t)((width - old_width) * 0x1p32 / count));
        oscillator_add(oscillator, cycles, (Slope){gain.from * sign, gain.to * sign}, out, count);
    }
    oscillator->phase -= half_turn;
    oscillator->table = own;
    oscillator->width = width;
    retune(oscillator, oscillator->cycles, oscillator->cycles);
}

/* The depth up to which all sidebands past the first so many stay 80 dB down. The n-th is at most
   (depth / 2)^n / n!, which gives the table. */
static double deepest_within(double sidebands) {
    static const double DEPTHS[] = {0, 0.028, 0.168, 0.44, 0.82, 1.28, 1.81, 2.37, 2.98};
    int whole = (int)fmin(fmax(sidebands, 0), 7);
    return fmax(0, DEPTHS[whole] + (DEPTHS[whole + 1] - DEPTHS[whole]) * (sidebands - whole));
}

/* A richer level than the one in use is never taken up, as that would click in a vibrato. */
static void keep_level_within(Oscillator *oscillator, const WaveLevel *used, double cycles) {
    const WaveLevel *level = wavetable_level(oscillator->table, cycles);
    level = level ? level : oscillator->table->levels;
    oscillator->level = used && used < level ? used : level;
}

WIDE static void read_bent(Oscillator *oscillator, double cycles, float *samples, int count) {
    const float *table = oscillator->level->samples;
    const int bits = oscillator->level->size_bits;
    uint32_t step = phase_step(oscillator->cycles), phase = oscillator->phase;
    uint32_t glide = (uint32_t)(((int32_t)phase_step(cycles) - (int32_t)step) / count);
    step += oscillator->nudge;
    for (int i = 0; i < count; i++, phase += step, step += glide) {
        uint32_t at = phase + (uint32_t)(int64_t)(samples[i] * (float)(0x1p32 / MATHS_TAU));
        const float *pair = table + (at >> (32 - bits));
        samples[i] = pair[0] + (pair[1] - pair[0]) * (float)(at << bits >> 8) * 0x1p-24f;
    }
    oscillator->phase = phase;
    oscillator->cycles = cycles;
}

void oscillator_add_fm(Oscillator *oscillator, Oscillator *modulator, Slope depth, double deepest,
                       double cycles, Slope gain, float *out, int count) {
    LANE_ALIGNED float samples[STRETCH_FRAMES], swing[STRETCH_FRAMES];
    stretch_clear(samples);
    stretch_clear(swing);
    double carrier = cycles * oscillator->ratio, spacing = cycles * modulator->ratio;
    double sidebands = 1.7 * deepest + 5; /* that are loud enough to matter */
    if (carrier >= 0.5)
        return;
    keep_level_within(modulator, modulator->level, fmax(4 * spacing * sidebands, 0.5 / 9));
    read_bent(modulator, spacing, swing, count);
    spacing *= modulator->level->harmonics;
    float most = (float)deepest_within((0.5 - carrier) / spacing - 1);
    stretch_add(samples, swing, (Slope){fminf(depth.from, most), fminf(depth.to, most)}, count);
    keep_level_within(oscillator, oscillator->level, carrier + spacing * sidebands);
    read_bent(oscillator, carrier, samples, count);
    add_without_dc(oscillator, samples, gain, out, count);
}

void oscillator_skip(Oscillator *oscillator, int64_t count) {
    oscillator->phase += phase_step(oscillator->cycles) * (uint32_t)count;
}
