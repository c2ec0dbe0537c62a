#include "audio/samples.h"

#include <math.h>

#include "base/maths.h"

#define DB_PER_DOUBLING 6.020599913279624

void samples_add(float *to, const float *from, float gain, size_t count) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        float4_store(to + i, float4_load(to + i) + float4_load(from + i) * gain);
    for (; i < count; i++)
        to[i] += from[i] * gain;
}

void samples_scale(float *samples, float gain, size_t count) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        float4_store(samples + i, float4_load(samples + i) * gain);
    for (; i < count; i++)
        samples[i] *= gain;
}

void samples_interleave(float *stereo, const float *left, const float *right, size_t count) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        Float4 a = float4_load(left + i), b = float4_load(right + i);
        float4_store(stereo + 2 * i, (Float4){a[0], b[0], a[1], b[1]});
        float4_store(stereo + 2 * i + 4, (Float4){a[2], b[2], a[3], b[3]});
    }
    for (; i < count; i++) {
        stereo[2 * i] = left[i];
        stereo[2 * i + 1] = right[i];
    }
}

float samples_peak(const float *samples, size_t count) {
    /* Written lane by lane, which compilers turn into their CPU's maximum instruction. */
    float peaks[8] = {0}, peak = 0;
    size_t i = 0;
    for (; i + 8 <= count; i += 8)
        for (size_t lane = 0; lane < 8; lane++)
            peaks[lane] =
                peaks[lane] > fabsf(samples[i + lane]) ? peaks[lane] : fabsf(samples[i + lane]);
    for (; i < count; i++)
        peak = peak > fabsf(samples[i]) ? peak : fabsf(samples[i]);
    for (size_t lane = 0; lane < 8; lane++)
        peak = peak > peaks[lane] ? peak : peaks[lane];
    return peak;
}

double samples_energy(const float *samples, size_t count) {
    Float4 first = {0}, second = {0};
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        first += float4_load(samples + i) * float4_load(samples + i);
        second += float4_load(samples + i + 4) * float4_load(samples + i + 4);
    }
    first += second;
    double energy = (double)first[0] + first[1] + first[2] + first[3];
    for (; i < count; i++)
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
