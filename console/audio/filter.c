#include "audio/filter.h"

#include <math.h>

#include "base/maths.h"

/* A Padé approximation of tan, within 0.01% up to the highest cutoff. */
static double tangent(double x) {
    double square = x * x;
    return x * (945 + square * (square - 105)) / (945 + square * (15 * square - 420));
}

/* Each output waits on the one before, so stepping singly leaves the CPU idle. Following a unit
   of each state and of the input for four steps gives the weights that take four at once. */
static void unroll(Filter *filter) {
    float(*next)[3] = filter->next;
    Float4 first = {1, 0, 0, 0}, second = {0, 1, 0, 0}, input = {0, 0, 1, 0};
    float response[4];
    for (int step = 0; step < 4; step++) {
        Float4 out =
            filter->output[0] * first + filter->output[1] * second + filter->output[2] * input;
        Float4 new_first = next[0][0] * first + next[0][1] * second + next[0][2] * input;
        second = next[1][0] * first + next[1][1] * second + next[1][2] * input;
        first = new_first;
        input = (Float4){0};
        filter->output4[0][step] = out[0];
        filter->output4[1][step] = out[1];
        response[step] = out[2];
        filter->next4[5 - step] = (Float4){first[2], second[2]};
    }
    filter->next4[0] = (Float4){first[0], second[0]};
    filter->next4[1] = (Float4){first[1], second[1]};
    filter->output4[2] = (Float4){response[0], response[1], response[2], response[3]};
    filter->output4[3] = (Float4){0, response[0], response[1], response[2]};
    filter->output4[4] = (Float4){0, 0, response[0], response[1]};
    filter->output4[5] = (Float4){0, 0, 0, response[0]};
}

void filter_tune(Filter *filter, double cutoff, double damping, FilterMix mix) {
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
    unroll(filter);
}

static inline Float4 weigh(const Float4 weights[6], Float4 state, Float4 in) {
    Float4 from_input =
        (weights[2] * in[0] + weights[3] * in[1]) + (weights[4] * in[2] + weights[5] * in[3]);
    return (from_input + weights[0] * state[0]) + weights[1] * state[1];
}

static inline float weigh_one(const float weights[3], Float4 state, float in) {
    return weights[0] * state[0] + weights[1] * state[1] + weights[2] * in;
}

void filter_run(Filter *filter, float *samples, size_t count) {
    const Filter tuned = *filter;
    Float4 state = {tuned.state[0], tuned.state[1]};
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        Float4 in = float4_load(samples + i);
        float4_store(samples + i, weigh(tuned.output4, state, in));
        state = weigh(tuned.next4, state, in);
    }
    for (; i < count; i++) {
        float in = samples[i];
        samples[i] = weigh_one(tuned.output, state, in);
        state = (Float4){weigh_one(tuned.next[0], state, in), weigh_one(tuned.next[1], state, in)};
    }
    /* Left to decay in silence, the state would reach the denormal numbers, which are slow. */
    for (int s = 0; s < 2; s++)
        filter->state[s] = fabsf(state[s]) < 1e-15f ? 0 : state[s];
}
