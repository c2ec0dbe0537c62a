#include "audio/mixer/bus.h"

#include "base/maths.h"

#define DEFAULT_DECAY_SECONDS 1.8

void bus_open(Bus *bus, int rate_hz, GroupMix mix) {
    *bus = (Bus){.volume = ramp_steady(mix.volume),
                 .reverb_send = ramp_steady(mix.reverb),
                 .closed_octaves = ramp_steady(maths_log2(LOWPASS_OPEN_HZ / mix.lowpass_hz)),
                 .tuned_octaves = NAN};
    reverb_open(&bus->reverb, rate_hz);
    reverb_set_decay(&bus->reverb, DEFAULT_DECAY_SECONDS);
    if (mix.reverb > 0)
        reverb_allocate(&bus->reverb);
}

void bus_set_reverb(Bus *bus, int64_t now, double send, int64_t frames) {
    if (send > 0)
        reverb_allocate(&bus->reverb);
    ramp_steer(&bus->reverb_send, now, send, frames);
}

void bus_close(Bus *bus) {
    reverb_close(&bus->reverb);
}

void bus_add(Bus *bus, const StereoBlock *block) {
    for (int side = 0; side < 2 && bus->fed; side++)
        samples_add(bus->block.sides[side], block->sides[side], 1, BLOCK_FRAMES);
    if (!bus->fed)
        bus->block = *block;
    bus->fed = true;
}

static double cutoff(const Bus *bus, double closed_octaves) {
    return LOWPASS_OPEN_HZ * maths_exp2(-closed_octaves) / bus->reverb.rate_hz;
}

/* Over the top half octave the dry sound takes over, so the filter comes and goes unheard. */
static void run_lowpass(Bus *bus, Slope octaves) {
    Slope wet = {fminf(2 * octaves.from, 1), fminf(2 * octaves.to, 1)};
    for (int side = 0; side < 2; side++) {
        Filter *filter = &bus->filters[side];
        if (octaves.from == 0)
            filter->state[0] = filter->state[1] = 0;
        float *samples = bus->block.sides[side], filtered[BLOCK_FRAMES];
        memcpy(filtered, samples, sizeof filtered);
        if (octaves.to != bus->tuned_octaves)
            filter_sweep(filter, cutoff(bus, octaves.from), cutoff(bus, octaves.to), M_SQRT2,
                         (FilterMix){.low = 1}, filtered, BLOCK_FRAMES);
        else
            filter_run(filter, filtered, BLOCK_FRAMES);
        block_scale(samples, (Slope){1 - wet.from, 1 - wet.to});
        block_add(samples, filtered, wet);
    }
    bus->tuned_octaves = octaves.to;
}

const StereoBlock *bus_finish(Bus *bus, int64_t frame) {
    if (!bus->fed && !bus->sounding)
        return NULL;
    if (!bus->fed)
        bus->block = (StereoBlock){0};
    reverb_run(&bus->reverb, &bus->block, ramp_slope(&bus->reverb_send, frame));
    Slope octaves = ramp_slope(&bus->closed_octaves, frame);
    if (octaves.from > 0 || octaves.to > 0)
        run_lowpass(bus, octaves);
    bus->sounding = bus->fed || bus->reverb.ringing || stereo_peak(&bus->block) > 0;
    bus->fed = false;
    for (int side = 0; side < 2; side++)
        block_scale(bus->block.sides[side], ramp_slope(&bus->volume, frame));
    return &bus->block;
}
