#include "export/meter.h"

#include <math.h>

#include "audio/dsp/block.h"
#include "base/maths.h"

#define GATE_LUFS (-70.0)
#define RELATIVE_GATE_LU 10.0

enum { BINS_PER_LU = 10 };
/* The quads of a leap. */
enum { STATES, EARLY, LATE };

static void weigh(Filter stages[2], float *samples, size_t count) {
    filter_run(&stages[0], samples, count);
    filter_run(&stages[1], samples, count);
}

/* Follows a unit of each state and input through a leap. Weight `n` of a lane is for the lane whose
   number differs from its own by the bits of `n`. */
static void find_weights(Meter *meter) {
    for (int from = 0; from < METER_QUADS * QUAD; from++) {
        float values[METER_QUADS * QUAD] = {0};
        values[from] = 1;
        Filter stages[2] = {meter->weighting[0][0], meter->weighting[0][1]};
        for (int s = 0; s < QUAD; s++)
            stages[s / 2].state[s % 2] = values[s];
        weigh(stages, values + QUAD, LANES);
        for (int s = 0; s < QUAD; s++)
            values[s] = stages[s / 2].state[s % 2];
        for (int to = 0; to < METER_QUADS * QUAD; to++) {
            Floats *weight = &meter->leap[to / QUAD][from / QUAD][(to ^ from) % QUAD];
            (*weight)[to % QUAD] = (*weight)[QUAD + to % QUAD] = values[to];
        }
    }
}

void meter_start(Meter *meter, int rate_hz, int sides) {
    *meter = (Meter){.sides = sides, .step_frames = (rate_hz + 5) / 10};
    /* The standard's K-weighting: a shelf for the head, then a high-pass. Its coefficients leave
       the second with a slight gain, which depends on the rate. */
    double low_hz = 38.13547, low_damping = 1 / 0.500327, k = MATHS_TAU / 2 * low_hz / rate_hz;
    for (int side = 0; side < 2; side++) {
        filter_tune(&meter->weighting[side][0], 1681.97445 / rate_hz, 1 / 0.707175,
                    (FilterMix){.low = 1, .band = 1.258721f, .high = 1.584865f});
        filter_tune(&meter->weighting[side][1], low_hz / rate_hz, low_damping,
                    (FilterMix){.high = (float)(1 + k * low_damping + k * k)});
    }
    find_weights(meter);
}

static double to_lufs(double power) {
    return gain_to_db(power) / 2 - 0.691;
}

static int bin_of(double lufs) {
    return (int)fmin(fmax(floor((lufs - GATE_LUFS) * BINS_PER_LU), -1), METER_BINS - 1);
}

static void finish_step(Meter *meter) {
    int64_t done = meter->frames / meter->step_frames;
    double power = 0;
    for (int i = 0; i < METER_STEPS; i++)
        power += meter->steps[i] / (METER_STEPS * meter->step_frames);
    int bin = done >= METER_STEPS && power > 0 ? bin_of(to_lufs(power)) : -1;
    if (bin >= 0) {
        meter->bin_power[bin] += power;
        meter->bin_count[bin]++;
    }
    meter->steps[done % METER_STEPS] = 0;
}

typedef struct Weighing {
    float states[LANES], squares[LANES];
} Weighing;

/* What the quad `from`, which is in `lanes`, gives to the quad `to`. */
#define SHARE(to, from, lanes)                                                                     \
    ((WEIGHT(to, from, 0) * (lanes) + WEIGHT(to, from, 1) * SWAP(lanes, 1)) +                      \
     (WEIGHT(to, from, 2) * SWAP(lanes, 2) + WEIGHT(to, from, 3) * SWAP(lanes, 3)))
#define SHARES(to) (SHARE(to, STATES, now) + (SHARE(to, EARLY, early) + SHARE(to, LATE, late)))

#define WEIGHT(to, from, n) meter->leap[to][from][n]
#define SWAP(lanes, n)                                                                             \
    PICK(lanes, lanes, n, 1 ^ (n), 2 ^ (n), 3 ^ (n), 4 ^ (n), 5 ^ (n), 6 ^ (n), 7 ^ (n))

ONLY_WIDE static void weigh_wide(const Meter *meter, const float *const sides[2], size_t count,
                                 Weighing *weighing) {
    Floats now = LANES_AT(weighing->states), squares = {0};
    for (size_t i = 0; i < count; i += LANES) {
        Floats left = LANES_AT(sides[0] + i), right = LANES_AT(sides[1] + i);
        Floats early = PICK(left, right, 0, 1, 2, 3, 8, 9, 10, 11);
        Floats late = PICK(left, right, 4, 5, 6, 7, 12, 13, 14, 15);
        /* The next leap waits for this, so it comes first. */
        Floats next = SHARES(STATES);
        Floats first = SHARE(EARLY, STATES, now) + SHARE(EARLY, EARLY, early),
               second = SHARES(LATE);
        squares += first * first + second * second;
        now = next;
    }
    LANES_AT(weighing->states) = now;
    LANES_AT(weighing->squares) = squares;
}

#undef WEIGHT
#undef SWAP
#define WEIGHT(to, from, n) HALF_OF(meter->leap[to][from][n], 0)
#define SWAP(lanes, n) PICK_QUAD(lanes, lanes, n, 1 ^ (n), 2 ^ (n), 3 ^ (n))

static void weigh_in_quads(const Meter *meter, const float *const sides[2], size_t count,
                           Weighing *weighing) {
    for (size_t side = 0; side < 2; side++) {
        Quad now = QUAD_AT(weighing->states + side * QUAD), squares = {0};
        for (size_t i = 0; i < count; i += LANES) {
            Quad early = QUAD_AT(sides[side] + i), late = QUAD_AT(sides[side] + i + QUAD);
            Quad first = SHARE(EARLY, STATES, now) + SHARE(EARLY, EARLY, early),
                 second = SHARES(LATE);
            squares += first * first + second * second;
            now = SHARES(STATES);
        }
        QUAD_AT(weighing->states + side * QUAD) = now;
        QUAD_AT(weighing->squares + side * QUAD) = squares;
    }
}

static double weighted_energy(Meter *meter, const float *const sides[2], size_t count) {
    Weighing weighing;
    for (int i = 0; i < LANES; i++)
        weighing.states[i] = meter->weighting[i / 4][i / 2 % 2].state[i % 2];
    size_t whole = count / LANES * LANES;
    (lanes_are_wide() ? weigh_wide : weigh_in_quads)(meter, sides, whole, &weighing);
    double energy = 0;
    for (int i = 0; i < LANES; i++) {
        meter->weighting[i / 4][i / 2 % 2].state[i % 2] = weighing.states[i];
        energy += weighing.squares[i];
    }
    for (int side = 0; side < 2 && whole < count; side++) {
        float rest[LANES];
        memcpy(rest, sides[side] + whole, (count - whole) * sizeof *rest);
        weigh(meter->weighting[side], rest, count - whole);
        energy += samples_energy(rest, count - whole);
    }
    return energy;
}

void meter_add(Meter *meter, StereoRun sound) {
    size_t count = sound.count;
    meter->peak = fmaxf(meter->peak, sound.peak);
    for (size_t done = 0, run; done < count; done += run) {
        int64_t step = meter->frames / meter->step_frames;
        size_t step_left = (size_t)(meter->step_frames - meter->frames % meter->step_frames);
        run = count - done < step_left ? count - done : step_left;
        const float *sides[2] = {sound.sides[0] + done, sound.sides[1] + done};
        if (step < METER_STEPS)
            meter->energy += (samples_energy(sides[0], run) + samples_energy(sides[1], run)) / 2;
        meter->steps[step % METER_STEPS] += weighted_energy(meter, sides, run) * meter->sides / 2;
        meter->frames += (int64_t)run;
        if (run == step_left)
            finish_step(meter);
    }
}

void meter_pool(Meter *pool, const Meter *file) {
    for (int bin = 0; bin < METER_BINS; bin++) {
        pool->bin_power[bin] += file->bin_power[bin];
        pool->bin_count[bin] += file->bin_count[bin];
    }
}

static double mean_power(const Meter *meter, int first_bin) {
    double power = 0;
    int count = 0;
    for (int bin = int_max(first_bin, 0); bin < METER_BINS; bin++) {
        power += meter->bin_power[bin];
        count += meter->bin_count[bin];
    }
    return count ? power / count : 0;
}

bool meter_lufs(const Meter *meter, double *lufs) {
    double ungated = mean_power(meter, 0);
    if (ungated > 0)
        *lufs = to_lufs(mean_power(meter, bin_of(to_lufs(ungated) - RELATIVE_GATE_LU)));
    return ungated > 0;
}

void meter_pad(Meter *meter) {
    static const float SILENCE[BLOCK_FRAMES];
    while (meter->frames <= (int64_t)METER_STEPS * meter->step_frames)
        meter_add(meter, (StereoRun){{SILENCE, SILENCE}, BLOCK_FRAMES, 0});
}

double meter_momentary_lufs(const Meter *meter) {
    double energy = 0;
    for (int i = 0; i < METER_STEPS; i++)
        energy += meter->steps[i];
    int64_t frames =
        (int64_t)(METER_STEPS - 1) * meter->step_frames + meter->frames % meter->step_frames;
    return energy > 0 ? to_lufs(energy / (double)frames) : -INFINITY;
}

double meter_rms(const Meter *meter) {
    double frames = fmin((double)meter->frames, METER_STEPS * meter->step_frames);
    return frames > 0 ? sqrt(meter->energy / frames) : 0;
}
