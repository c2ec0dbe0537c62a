#include "audio/synth/wavetable.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/dsp/fft.h"
#include "audio/dsp/samples.h"
#include "base/maths.h"
#include "base/memory.h"

enum { HARMONICS_MAX = 512, SIZE_BITS_MIN = 9, SIZE_BITS_MAX = 12, SAMPLES_PER_HARMONIC = 32 };

/* Half an octave apart, so at 44,100 Hz every note's harmonics reach at least 15 kHz. */
static const int LEVEL_HARMONICS[WAVE_LEVELS] = {
    1, 2, 3, 4, 5, 6, 8, 11, 16, 22, 32, 45, 64, 90, 128, 181, 256, 362, HARMONICS_MAX};

typedef struct Corner {
    double phase, value;
} Corner;

/* Straight lines from phase 0 to phase 1. Two corners at one phase make a jump. */
typedef struct Outline {
    int count;
    Corner corners[CYCLE_POINTS_MAX + 1];
} Outline;

static const Outline OUTLINES[WAVE_NONE] = {
    [WAVE_TRIANGLE] = {4, {{0, 0}, {0.25, 1}, {0.75, -1}, {1, 0}}},
    [WAVE_TILTED_SAW] = {4, {{0, 0}, {0.4375, 1}, {0.5625, -1}, {1, 0}}},
    [WAVE_SAW] = {4, {{0, 0}, {0.5, 1}, {0.5, -1}, {1, 0}}},
    [WAVE_SQUARE] = {5, {{0, -1}, {0, 1}, {0.5, 1}, {0.5, -1}, {1, -1}}},
    [WAVE_PULSE] = {5, {{0, -1}, {0, 1}, {0.25, 1}, {0.25, -1}, {1, -1}}},
};

/* The bright waveforms peak lower, so that all are about as loud at one volume. */
static const float PEAKS[WAVE_NONE] = {
    [WAVE_METAL] = 1,      [WAVE_SINE] = 1,      [WAVE_ORGAN] = 1,   [WAVE_TRIANGLE] = 1,
    [WAVE_TILTED_SAW] = 1, [WAVE_SQUARE] = 0.7f, [WAVE_SAW] = 0.95f, [WAVE_PULSE] = 0.95f,
};

static const double ORGAN_DRAWBARS[] = {0, 1, 0.7, 0.3, 0.3, 0, 0.12, 0, 0.09};

/* The Fourier series of straight lines is a sum over their jumps and changes of slope. */
static void add_outline(const Outline *outline, Complex *series) {
    for (int i = 0; i + 1 < outline->count; i++) {
        Corner from = outline->corners[i], to = outline->corners[i + 1];
        double rise = to.value - from.value, run = to.phase - from.phase;
        Complex from_step = complex_turn(-from.phase), to_step = complex_turn(-to.phase);
        Complex at_from = from_step, at_to = to_step;
        for (int h = 1; h <= HARMONICS_MAX; h++) {
            double omega = MATHS_TAU * h;
            if (run == 0) {
                series[h].real += rise * at_from.imaginary / omega;
                series[h].imaginary -= rise * at_from.real / omega;
            } else {
                double weight = rise / (run * omega * omega);
                series[h].real += weight * (at_to.real - at_from.real);
                series[h].imaginary += weight * (at_to.imaginary - at_from.imaginary);
            }
            at_from = complex_multiply(at_from, from_step);
            at_to = complex_multiply(at_to, to_step);
        }
    }
}

static WaveLevel build_level(const Complex *series, int harmonics, int least_bits,
                             Complex *scratch) {
    WaveLevel level = {harmonics, least_bits, NULL};
    while (level.size_bits < SIZE_BITS_MAX &&
           1 << level.size_bits < harmonics * SAMPLES_PER_HARMONIC)
        level.size_bits++;
    size_t size = (size_t)1 << level.size_bits, half = size / 2;
    /* A transform of half the size gives the even samples as its real parts, and the odd ones as
       its imaginary parts. */
    memset(scratch, 0, half * sizeof *scratch);
    Complex step = complex_turn(1 / (double)size), turn = step;
    for (size_t h = 1; h <= (size_t)harmonics; h++, turn = complex_multiply(turn, step)) {
        Complex even = series[h], odd = complex_multiply(even, turn);
        scratch[h] = (Complex){(even.real - odd.imaginary) / 2, (even.imaginary + odd.real) / 2};
        scratch[half - h] =
            (Complex){(even.real + odd.imaginary) / 2, (odd.real - even.imaginary) / 2};
    }
    fft(scratch, half);
    level.samples = memory_new(size + 1, sizeof *level.samples);
    for (size_t i = 0; i < half; i++) {
        level.samples[2 * i] = (float)scratch[i].real;
        level.samples[2 * i + 1] = (float)scratch[i].imaginary;
    }
    level.samples[size] = level.samples[0];
    return level;
}

static size_t level_size(const WaveLevel *level) {
    return ((size_t)1 << level->size_bits) + 1;
}

/* One scale for all levels keeps a note's loudness steady as it slides from one to the next. */
static void build_table(Wavetable *table, const Complex *series, int harmonics, float peak,
                        int least_bits) {
    Complex *scratch = memory_new(1 << (SIZE_BITS_MAX - 1), sizeof *scratch);
    float highest = 0;
    for (int i = 0; i < WAVE_LEVELS && LEVEL_HARMONICS[i] <= harmonics; i++) {
        WaveLevel *level = &table->levels[table->level_count++];
        *level = build_level(series, LEVEL_HARMONICS[i], least_bits, scratch);
        highest = fmaxf(highest, samples_peak(level->samples, level_size(level)));
    }
    for (int i = 0; i < table->level_count && highest > 0; i++)
        samples_scale(table->levels[i].samples, peak / highest, level_size(&table->levels[i]));
    table->scale = highest > 0 ? peak / highest : 1;
    free(scratch);
}

/* A 15-bit shift register with its taps six apart repeats after 93 steps. */
static void add_metal(Complex *series) {
    enum { STEPS = 93 };
    for (unsigned step = 0, bits = 1; step < STEPS; step++) {
        double before = bits & 1, phase = (double)step / STEPS;
        bits = bits >> 1 | ((bits ^ bits >> 6) & 1) << 14;
        add_outline(&(Outline){2, {{phase, before}, {phase, bits & 1}}}, series);
    }
}

static void build_plain(Wavetable *table, Waveform wave) {
    Complex series[HARMONICS_MAX + 1] = {0};
    int harmonics = HARMONICS_MAX;
    if (wave == WAVE_SINE || wave == WAVE_ORGAN) {
        harmonics = wave == WAVE_SINE ? 1 : (int)COUNT_OF(ORGAN_DRAWBARS) - 1;
        for (int h = 1; h <= harmonics; h++)
            series[h].imaginary = -ORGAN_DRAWBARS[h];
    }
    if (wave == WAVE_METAL)
        add_metal(series);
    add_outline(&OUTLINES[wave], series);
    /* The metal's harmonics do not fall away, so reading between its samples errs more. */
    build_table(table, series, harmonics, PEAKS[wave],
                wave == WAVE_METAL ? SIZE_BITS_MAX : SIZE_BITS_MIN);
}

static void build_drawn(Wavetable *table, const Cycle *cycle) {
    Outline outline = {.count = cycle->count + 1};
    for (int i = 0; i <= cycle->count && cycle->count; i++)
        outline.corners[i] = (Corner){(double)i / cycle->count, cycle->points[i % cycle->count]};
    Complex series[HARMONICS_MAX + 1] = {0};
    add_outline(&outline, series);
    table->drawn = *cycle;
    build_table(table, series, HARMONICS_MAX, 1, SIZE_BITS_MIN);
}

static bool cycle_equal(const Cycle *a, const Cycle *b) {
    int same = 0;
    while (same < a->count && a->points[same] == b->points[same])
        same++;
    return same == a->count && same == b->count;
}

/* The phaser is two triangles that drift against each other. */
static Waveform table_waveform(Waveform wave) {
    return wave == WAVE_PHASER ? WAVE_TRIANGLE : wave;
}

const Wavetable *wave_set_find(const WaveSet *set, const Instrument *instrument, Waveform wave) {
    if (wave != WAVE_DRAWN)
        return waveform_is_random(wave) ? NULL : &set->plain[table_waveform(wave)];
    for (size_t i = 0; i < set->drawn_count; i++)
        if (cycle_equal(&set->drawn[i].drawn, &instrument->cycle))
            return &set->drawn[i];
    return NULL;
}

static bool add_wave(WaveSet *set, const Instrument *instrument, Waveform wave) {
    if (wave == WAVE_DRAWN && !wave_set_find(set, instrument, wave)) {
        if (set->drawn_count == DRAWN_WAVES_MAX)
            return false;
        build_drawn(ARRAY_PUSH(set->drawn, set->drawn_count), &instrument->cycle);
    }
    wave = table_waveform(wave);
    if (wave != WAVE_DRAWN && !waveform_is_random(wave) && !set->plain[wave].level_count)
        build_plain(&set->plain[wave], wave);
    return true;
}

bool wave_set_add(WaveSet *set, const Song *song) {
    bool used[INSTRUMENT_FIRST_OWN + SONG_INSTRUMENTS_MAX] = {[WAVE_SINE] = true};
    bool sets_width = false;
    for (const Pattern *p = song->patterns; p < song->patterns + song->pattern_count; p++)
        for (const Row *row = p->rows; row < p->rows + p->row_count; row++)
            for (const Cell *cell = row->cells; cell < row->cells + SONG_CHANNELS; cell++) {
                used[cell->instrument] = true;
                sets_width |= cell_effect(cell, EFFECT_WIDTH) != NULL;
            }
    for (int number = 0; number < INSTRUMENT_FIRST_OWN + (int)song->instrument_count; number++) {
        const Instrument *instrument = used[number] ? song_instrument(song, number) : NULL;
        for (Waveform wave = 0; instrument && wave < WAVE_NONE; wave++)
            if (instrument_has_wave(instrument, wave) && !add_wave(set, instrument, wave))
                return false;
        /* A pulse of any other width is made of two saws. */
        if (instrument && (sets_width || instrument_sets_width(instrument)))
            add_wave(set, instrument, WAVE_SAW);
    }
    return true;
}

static void free_table(Wavetable *table) {
    for (int i = 0; i < table->level_count; i++)
        free(table->levels[i].samples);
}

void wave_set_free(WaveSet *set) {
    for (size_t i = 0; i < COUNT_OF(set->plain); i++)
        free_table(&set->plain[i]);
    for (size_t i = 0; i < set->drawn_count; i++)
        free_table(&set->drawn[i]);
    free(set->drawn);
    *set = (WaveSet){0};
}

const WaveLevel *wavetable_level(const Wavetable *table, double cycles_per_frame) {
    for (int i = table->level_count - 1; i >= 0; i--)
        if (table->levels[i].harmonics * cycles_per_frame < 0.5)
            return &table->levels[i];
    return NULL;
}
