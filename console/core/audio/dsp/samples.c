#include "audio/dsp/samples.h"

#include <math.h>

#include "base/maths.h"

#define DB_PER_DOUBLING 6.020599913279624

WIDE void samples_add(float *to, const float *from, float gain, size_t count) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        LANES_AT(to + i) += LANES_AT(from + i) * gain;
    for (; i < count; i++)
        to[i] += from[i] * gain;
}

WIDE void samples_scale(float *samples, float gain, size_t count) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        LANES_AT(samples + i) *= gain;
    for (; i < count; i++)
        samples[i] *= gain;
}

void samples_interleave(float *stereo, const float *left, const float *right, size_t count) {
    size_t i = 0;
    for (; i + QUAD <= count; i += QUAD) {
        Quad a = QUAD_AT(left + i), b = QUAD_AT(right + i);
        QUAD_AT(stereo + 2 * i) = PICK_QUAD(a, b, 0, 4, 1, 5);
        QUAD_AT(stereo + 2 * i + QUAD) = PICK_QUAD(a, b, 2, 6, 3, 7);
    }
    for (; i < count; i++) {
        stereo[2 * i] = left[i];
        stereo[2 * i + 1] = right[i];
    }
}

void samples_deinterleave(float *left, float *right, const float *stereo, size_t count) {
    for (size_t i = 0; i < count; i++) {
        left[i] = stereo[2 * i];
        right[i] = stereo[2 * i + 1];
    }
}

enum { PEAK_RUN = 2 * LANES };

static inline float louder(float peak, float sample) {
    return peak > fabsf(sample) ? peak : fabsf(sample);
}

ONLY_WIDE static float peak_wide(const float *samples, size_t runs) {
    int32_t highest = 0;
    for (size_t i = 0; i < runs * PEAK_RUN; i++)
        highest = int_max(highest, magnitude_bits(samples[i]));
    return magnitude_of_bits(highest);
}

/* A maximum waits on the one before, so several registers' worth are kept apart. */
static float peak_in_quads(const float *samples, size_t runs) {
    float peaks[PEAK_RUN] = {0}, peak = 0;
    for (; runs--; samples += PEAK_RUN)
#pragma GCC unroll 4
        for (size_t lane = 0; lane < PEAK_RUN; lane++)
            peaks[lane] = louder(peaks[lane], samples[lane]);
    for (size_t lane = 0; lane < LANES; lane++)
        peak = louder(peak, louder(peaks[lane], peaks[lane + LANES]));
    return peak;
}

float samples_peak(const float *samples, size_t count) {
    float peak = (lanes_are_wide() ? peak_wide : peak_in_quads)(samples, count / PEAK_RUN);
    for (size_t i = count / PEAK_RUN * PEAK_RUN; i < count; i++)
        peak = louder(peak, samples[i]);
    return peak;
}

StereoRun stereo_run(const float *left, const float *right, size_t count) {
    float peak = samples_peak(left, count);
    if (right != left)
        peak = louder(peak, samples_peak(right, count));
    return (StereoRun){{left, right}, count, peak};
}

double samples_energy(const float *samples, size_t count) {
    double energy = 0;
    for (size_t i = 0; i < count; i++)
        energy += samples[i] * samples[i];
    return energy;
}

double gain_from_db(double db) {
    return db == 0 ? 1 : maths_exp2(db / DB_PER_DOUBLING);
}

double gain_to_db(double gain) {
    return maths_log2(gain) * DB_PER_DOUBLING;
}

void pan_gains(double pan, float gains[2]) {
    gains[0] = pan > 0 ? (float)maths_cos(pan / 4) : 1;
    gains[1] = pan < 0 ? (float)maths_cos(pan / 4) : 1;
}
