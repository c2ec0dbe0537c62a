#include "audio/dsp/filter.h"

#include <assert.h>
#include <math.h>

#include "base/maths.h"

enum { SWEEP_STEP_FRAMES = 32, SWEEP_STEPS_MAX = FILTER_SWEEP_FRAMES_MAX / SWEEP_STEP_FRAMES };

/* A Padé approximation of tan, within 0.01% up to the highest cutoff. */
static double tangent(double x) {
    double square = x * x;
    return x * (945 + square * (square - 105)) / (945 + square * (15 * square - 420));
}

/* Each output waits on the one before, so stepping singly leaves the CPU idle. Following a unit
   of each state and of the input for four steps gives the weights that take four at once. */
WIDE static void unroll(Filter *filter) {
    float(*next)[3] = filter->next;
    Quad first[5] = {{1, 0, 0}}, second[5] = {{0, 1, 0}}, input = {0, 0, 1}, out[4];
    for (int i = 0; i < 4; i++, input = (Quad){0}) {
        out[i] = filter->output[0] * first[i] + filter->output[1] * second[i] +
                 filter->output[2] * input;
        first[i + 1] = next[0][0] * first[i] + next[0][1] * second[i] + next[0][2] * input;
        second[i + 1] = next[1][0] * first[i] + next[1][1] * second[i] + next[1][2] * input;
    }
    Floats *leap = filter->leap;
    for (int s = 0; s < 2; s++)
        leap[s] = (Floats){out[0][s], out[1][s], out[2][s], out[3][s], first[4][s], second[4][s]};
    leap[2] = (Floats){out[0][2], out[1][2], out[2][2], out[3][2], first[4][2], second[4][2]};
    leap[3] = (Floats){0, out[0][2], out[1][2], out[2][2], first[3][2], second[3][2]};
    leap[4] = (Floats){0, 0, out[0][2], out[1][2], first[2][2], second[2][2]};
    leap[5] = (Floats){0, 0, 0, out[0][2], first[1][2], second[1][2]};
    for (int s = 0; s < 2; s++)
        leap[SECOND_LEAP + s] = leap[0] * first[4][s] + leap[1] * second[4][s];
}

static inline void set_weights(Filter *filter, double cutoff, double damping, FilterMix mix) {
    double g = tangent(MATHS_TAU / 2 * (cutoff < 0.45 ? cutoff : 0.45));
    double scale = 1 / (1 + g * (g + damping));
    const double band[3] = {scale, -g * scale, g * scale};
    const double low[3] = {g * scale, 1 - g * g * scale, g * g * scale};
    for (int i = 0; i < 3; i++) {
        double high = (i == 2) - damping * band[i] - low[i];
        filter->next[0][i] = (float)(2 * band[i] - (i == 0));
        filter->next[1][i] = (float)(2 * low[i] - (i == 1));
        filter->output[i] =
            (float)(mix.low * low[i] + mix.band * damping * band[i] + mix.high * high);
    }
    filter->band_power = (float)(g * damping * scale);
}

void filter_tune(Filter *filter, double cutoff, double damping, FilterMix mix) {
    set_weights(filter, cutoff, damping, mix);
    unroll(filter);
}

static inline float weigh(const float weights[3], const float state[2], float in) {
    return weights[0] * state[0] + weights[1] * state[1] + weights[2] * in;
}

#define FROM_INPUT(leap, in)                                                                       \
    (((leap)[2] * (in)[0] + (leap)[3] * (in)[1]) + ((leap)[4] * (in)[2] + (leap)[5] * (in)[3]))
/* Here each half of the lanes has two outputs and both states, as lanes move soonest within one. */
#define FROM_STATE(leap, now)                                                                      \
    ((leap)[0] * PICK(now, now, 2, 2, 2, 2, 6, 6, 6, 6) +                                          \
     (leap)[1] * PICK(now, now, 3, 3, 3, 3, 7, 7, 7, 7))

ONLY_WIDE static void leap_wide(const Filter *filter, float *state, float *restrict samples,
                                size_t count) {
    Floats leap[LEAP_WEIGHTS];
#pragma GCC unroll 8
    for (int i = 0; i < LEAP_WEIGHTS; i++)
        leap[i] = PICK(filter->leap[i], filter->leap[i], 0, 1, 4, 5, 2, 3, 4, 5);
    Floats now = {0, 0, state[0], state[1], 0, 0, state[0], state[1]};
    for (float *end = samples + count; samples < end; samples += LANES) {
        Floats first = FROM_INPUT(leap, samples);
        Floats second = FROM_INPUT(leap, samples + 4) + FROM_STATE(leap, first);
        first += FROM_STATE(leap, now);
        now = second + FROM_STATE(leap + SECOND_LEAP, now);
        Floats outputs = PICK(first, now, 0, 1, 8, 9, 4, 5, 12, 13);
        LANES_AT(samples) = PICK(outputs, outputs, 0, 1, 4, 5, 2, 3, 6, 7);
    }
    state[0] = now[2];
    state[1] = now[3];
}

static inline Quad from_states(const Floats leap[2], int half, Quad states) {
    return HALF_OF(leap[0], half) * states[0] + HALF_OF(leap[1], half) * states[1];
}

static void leap_in_quads(const Filter *filter, float *state, float *restrict samples,
                          size_t count) {
    enum { OUTPUTS, STATES };
    const Floats *leap = filter->leap;
    Quad to_outputs[6], to_states[6], now = {state[0], state[1]};
    for (int i = 2; i < 6; i++) {
        to_outputs[i] = HALF_OF(leap[i], OUTPUTS);
        to_states[i] = HALF_OF(leap[i], STATES);
    }
    for (float *end = samples + count; samples < end; samples += LANES) {
        Quad first = QUAD_AT(samples), second = QUAD_AT(samples + QUAD);
        Quad between = FROM_INPUT(to_states, first);
        QUAD_AT(samples) = FROM_INPUT(to_outputs, first) + from_states(leap, OUTPUTS, now);
        QUAD_AT(samples + QUAD) = FROM_INPUT(to_outputs, second) +
                                  from_states(leap, OUTPUTS, between) +
                                  from_states(leap + SECOND_LEAP, OUTPUTS, now);
        now = FROM_INPUT(to_states, second) + from_states(leap, STATES, between) +
              from_states(leap + SECOND_LEAP, STATES, now);
    }
    state[0] = now[0];
    state[1] = now[1];
}

static inline void run(const Filter *filter, float *state, float *samples, size_t count) {
    size_t whole = count / LANES * LANES;
    (lanes_are_wide() ? leap_wide : leap_in_quads)(filter, state, samples, whole);
    samples += whole;
    for (size_t i = 0; i < count % LANES; i++) {
        float in = samples[i], first = weigh(filter->next[0], state, in);
        samples[i] = weigh(filter->output, state, in);
        state[1] = weigh(filter->next[1], state, in);
        state[0] = first;
    }
    /* Left to decay in silence, the state would reach the denormal numbers, which are slow. */
    for (int s = 0; s < 2; s++)
        state[s] = fabsf(state[s]) < 1e-15f ? 0 : state[s];
}

void filter_run(Filter *filter, float *samples, size_t count) {
    run(filter, filter->state, samples, count);
}

/* A tuning is a long chain of sums that wait on each other, so several are worked out before any is
   used, and the CPU overlaps them. */
void filter_sweep(Filter *filter, double from, double to, double damping, FilterMix mix,
                  float *samples, size_t count) {
    Filter steps[SWEEP_STEPS_MAX];
    size_t step_count = (count + SWEEP_STEP_FRAMES - 1) / SWEEP_STEP_FRAMES;
    assert(step_count <= SWEEP_STEPS_MAX);
    for (size_t i = 0; i < step_count; i++) {
        size_t end = i + 1 < step_count ? (i + 1) * SWEEP_STEP_FRAMES : count;
        set_weights(i + 1 < step_count ? &steps[i] : filter,
                    from + (to - from) * (double)end / (double)count, damping, mix);
    }
    for (size_t i = 0; i < step_count; i++)
        unroll(i + 1 < step_count ? &steps[i] : filter);
    for (size_t i = 0; i + 1 < step_count;
         i++, samples += SWEEP_STEP_FRAMES, count -= SWEEP_STEP_FRAMES)
        run(&steps[i], filter->state, samples, SWEEP_STEP_FRAMES);
    filter_run(filter, samples, count);
}
