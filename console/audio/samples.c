#include "audio/samples.h"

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

WIDE void samples_interleave(float *stereo, const float *left, const float *right, size_t count) {
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        Floats a = LANES_AT(left + i), b = LANES_AT(right + i);
        LANES_AT(stereo + 2 * i) = PICK(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
        LANES_AT(stereo + 2 * i + LANES) = PICK(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
    }
    for (; i < count; i++) {
        stereo[2 * i] = left[i];
        stereo[2 * i + 1] = right[i];
    }
}

static inline int32_t magnitude_bits(const float *sample) {
    int32_t bits;
    memcpy(&bits, sample, sizeof bits);
    return bits & INT32_MAX;
}

/* The bits of magnitudes compare as the magnitudes do, and compilers take eight whole numbers'
   maximum at once. */
WIDE float samples_peak(const float *samples, size_t count) {
    int32_t highest = 0;
    size_t whole = count / LANES * LANES;
    for (size_t i = 0; i < whole; i++)
        highest = int_max(highest, magnitude_bits(samples + i));
    for (size_t i = whole; i < count; i++)
        highest = int_max(highest, magnitude_bits(samples + i));
    float peak;
    memcpy(&peak, &highest, sizeof peak);
    return peak;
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
