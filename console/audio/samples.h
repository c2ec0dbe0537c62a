/* Arithmetic on runs of samples, four at a time. Each lane does what plain C would, so the
   results do not depend on the CPU. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef float Float4 __attribute__((vector_size(16)));
typedef int32_t Int4 __attribute__((vector_size(16)));
typedef uint32_t Unsigned4 __attribute__((vector_size(16)));

static inline Float4 float4_load(const float *from) {
    Float4 value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void float4_store(float *to, Float4 value) {
    memcpy(to, &value, sizeof value);
}

/* to += from * gain */
void samples_add(float *to, const float *from, float gain, size_t count);
void samples_scale(float *samples, float gain, size_t count);
void samples_interleave(float *stereo, const float *left, const float *right, size_t count);
/* The largest magnitude. */
float samples_peak(const float *samples, size_t count);
/* The sum of squares. */
double samples_energy(const float *samples, size_t count);

double gain_from_db(double db);
double gain_to_db(double gain);
/* The centre leaves both sides whole; moving to one side fades the other. */
void pan_gains(double pan, float gains[2]);

/* Rises from 0 to 1 with no corner at either end. */
static inline float smooth_step(float t) {
    return t * t * (3 - 2 * t);
}
