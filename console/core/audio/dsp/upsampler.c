#include "audio/dsp/upsampler.h"

#include <stdlib.h>

#include "audio/dsp/fft.h"
#include "audio/dsp/samples.h"
#include "base/maths.h"
#include "base/memory.h"

enum { TAPS = 48, PHASES_MAX = 320 /* from 22,050 Hz to 48,000 */ };
static const double CUTOFF = 0.92; /* of the old band */

struct Upsampler {
    UpsamplerSource *source;
    void *context;
    int part_count;
    int phase_count, phase_step, phase;
    int start, end; /* of what `recent` holds that is still needed */
    float recent[UPSAMPLER_PARTS_MAX][TAPS + UPSAMPLER_PULL_MAX];
    float weights[][TAPS];
};

/* A sinc under a Blackman-Harris window, `distance` old samples from its middle. */
static double weight_at(double distance) {
    double angle = distance * CUTOFF / 2, window = fft_window(distance / TAPS);
    return CUTOFF * window * (angle == 0 ? 1 : maths_sin(angle) / (MATHS_TAU * angle));
}

Upsampler *upsampler_new(int from_hz, int to_hz, int part_count, UpsamplerSource *source,
                         void *context) {
    enum { BEFORE_MIDDLE = TAPS / 2 - 1 };
    int divisor = int_common_divisor(from_hz, to_hz), phase_count = to_hz / divisor;
    if (to_hz <= from_hz || phase_count > PHASES_MAX)
        return NULL;
    Upsampler *upsampler = memory_new(1, sizeof *upsampler + phase_count * sizeof(float[TAPS]));
    *upsampler = (Upsampler){.source = source,
                             .context = context,
                             .part_count = part_count,
                             .phase_count = phase_count,
                             .phase_step = from_hz / divisor,
                             .end = BEFORE_MIDDLE};
    for (int phase = 0; phase < phase_count; phase++)
        for (int tap = 0; tap < TAPS; tap++)
            upsampler->weights[phase][tap] =
                (float)weight_at(tap - BEFORE_MIDDLE - (double)phase / phase_count);
    return upsampler;
}

void upsampler_free(Upsampler *upsampler) {
    free(upsampler);
}

static void pull(Upsampler *upsampler) {
    float *frames;
    int count = (int)upsampler->source(upsampler->context, &frames);
    int kept = upsampler->end - upsampler->start, part_count = upsampler->part_count;
    for (int part = 0; part < part_count; part++) {
        float *recent = upsampler->recent[part];
        memmove(recent, recent + upsampler->start, (size_t)kept * sizeof *recent);
        for (int i = 0; i < count; i++)
            recent[kept + i] = frames[i * part_count + part];
    }
    upsampler->start = 0;
    upsampler->end = kept + count;
}

/* Makes as many of `count` samples as `recent` allows, and returns how many. Only the last part
   moves the upsampler on. */
WIDE static size_t filter_part(Upsampler *upsampler, int part, float *out, size_t count) {
    int phase = upsampler->phase, start = upsampler->start, last_start = upsampler->end - TAPS;
    size_t done = 0;
    for (; done < count && start <= last_start; done++) {
        const float *samples = upsampler->recent[part] + start,
                    *weights = upsampler->weights[phase];
        Floats sums = LANES_AT(samples) * LANES_AT(weights);
#pragma GCC unroll 8
        for (int tap = LANES; tap < TAPS; tap += LANES)
            sums += LANES_AT(samples + tap) * LANES_AT(weights + tap);
        Quad sum = HALF_OF(sums, 0) + HALF_OF(sums, 1);
        sum += PICK_QUAD(sum, sum, 2, 3, 0, 1);
        out[done] = sum[0] + sum[1];
        phase += upsampler->phase_step;
        start += phase >= upsampler->phase_count;
        phase -= phase >= upsampler->phase_count ? upsampler->phase_count : 0;
    }
    if (part == upsampler->part_count - 1) {
        upsampler->phase = phase;
        upsampler->start = start;
    }
    return done;
}

void upsampler_read(Upsampler *upsampler, float *parts, size_t stride, size_t count) {
    for (size_t done = 0; count; parts += done, count -= done) {
        while (upsampler->end - upsampler->start < TAPS)
            pull(upsampler);
        for (int part = 0; part < upsampler->part_count; part++)
            done = filter_part(upsampler, part, parts + part * stride, count);
    }
}
