#include "audio/meter.h"

#include <math.h>

#include "base/maths.h"

#define GATE_LUFS (-70.0)
#define RELATIVE_GATE_LU 10.0

enum { RUN_FRAMES = 1024, BINS_PER_LU = 10 };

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

static void add_side(Meter *meter, int side, const float *samples, size_t count, int copies) {
    int64_t step = meter->frames / meter->step_frames;
    float weighted[RUN_FRAMES];
    meter->peak = fmaxf(meter->peak, samples_peak(samples, count));
    if (step < METER_STEPS)
        meter->energy += copies * samples_energy(samples, count);
    memcpy(weighted, samples, count * sizeof *samples);
    filter_run(&meter->weighting[side][0], weighted, count);
    filter_run(&meter->weighting[side][1], weighted, count);
    meter->steps[step % METER_STEPS] += copies * samples_energy(weighted, count);
}

void meter_add(Meter *meter, const float *left, const float *right, size_t count) {
    bool two = meter->sides == 2 && left != right;
    for (size_t done = 0, run; done < count; done += run) {
        size_t step_left = (size_t)(meter->step_frames - meter->frames % meter->step_frames);
        run = count - done < RUN_FRAMES ? count - done : RUN_FRAMES;
        run = run < step_left ? run : step_left;
        add_side(meter, 0, left + done, run, two ? 1 : meter->sides);
        if (two)
            add_side(meter, 1, right + done, run, 1);
        meter->frames += (int64_t)run;
        if (run == step_left)
            finish_step(meter);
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

double meter_rms(const Meter *meter) {
    double frames = fmin((double)meter->frames, METER_STEPS * meter->step_frames);
    return frames > 0 ? sqrt(meter->energy / frames / meter->sides) : 0;
}
