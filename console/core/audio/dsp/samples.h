/* Arithmetic on runs of samples, eight at a time. Each lane does what plain C would, so the
   results do not depend on the CPU. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/specialised.h"

enum { LANES = 8 };

typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(32), aligned(4), may_alias));
typedef uint32_t Unsigneds __attribute__((vector_size(32), aligned(4), may_alias));

/* The eight samples that start there, to read or to assign. */
#define LANES_AT(samples) (*(Floats *)(samples))
#define LANE_NUMBERS ((Floats){1, 2, 3, 4, 5, 6, 7, 8})

/* For an array that lanes run through. Lanes that straddle two cache lines cost twice as much. */
#define LANE_ALIGNED _Alignas(32)

/* Half of the lanes, which is what a register holds on ARM, and on x86 without AVX2. */
enum { QUAD = 4 };
typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t IntQuad __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint32_t UnsignedQuad __attribute__((vector_size(16), aligned(4), may_alias));
#define QUAD_AT(samples) (*(Quad *)(samples))
#define HALF_OF(lanes, half) (((const Quad *)&(lanes))[half])

/* Makes lanes from those of `a`, numbered from 0, and of `b`, numbered on from there. */
#ifdef __clang__
#define PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#define PICK_QUAD PICK
#else
#define PICK(a, b, ...) __builtin_shuffle(a, b, (Ints){__VA_ARGS__})
#define PICK_QUAD(a, b, ...) __builtin_shuffle(a, b, (IntQuad){__VA_ARGS__})
#endif

/* A run of sound. The two sides may be the same pointer, and always are in mono. */
typedef struct StereoRun {
    const float *sides[2];
    size_t count;
    float peak; /* of both sides */
} StereoRun;

/* Works out the peak. */
StereoRun stereo_run(const float *left, const float *right, size_t count);

/* to += from * gain */
void samples_add(float *to, const float *from, float gain, size_t count);
void samples_scale(float *samples, float gain, size_t count);
void samples_interleave(float *stereo, const float *left, const float *right, size_t count);
void samples_deinterleave(float *left, float *right, const float *stereo, size_t count);
/* The largest magnitude. */
float samples_peak(const float *samples, size_t count);
/* The sum of squares. */
double samples_energy(const float *samples, size_t count);

/* The bits of magnitudes compare as the magnitudes do, and compilers find their largest in lanes.
 */
static inline int32_t magnitude_bits(float sample) {
    int32_t bits;
    memcpy(&bits, &sample, sizeof bits);
    return bits & INT32_MAX;
}

static inline float magnitude_of_bits(int32_t bits) {
    float magnitude;
    memcpy(&magnitude, &bits, sizeof magnitude);
    return magnitude;
}

double gain_from_db(double db);
double gain_to_db(double gain);
/* The centre leaves both sides whole; moving to one side fades the other. */
void pan_gains(double pan, float gains[2]);

/* Rises from 0 to 1 with no corner at either end. */
static inline float smooth_step(float t) {
    return t * t * (3 - 2 * t);
}
