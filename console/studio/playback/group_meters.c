#include "studio/playback/group_meters.h"

#include <math.h>

#include "base/memory.h"

GroupMeters *group_meters_new(int rate_hz) {
    GroupMeters *meters = memory_new_aligned(_Alignof(GroupMeters), sizeof *meters);
    meter_start(meters->meters, rate_hz, 2);
    for (int group = 1; group < GROUPS_MAX; group++)
        meters->meters[group] = meters->meters[0];
    return meters;
}

void group_meters_hear(void *context, int group, const StereoBlock *block) {
    static const StereoBlock SILENCE;
    GroupMeters *meters = context;
    meters->has_sounded[group] |= block != NULL;
    if (!meters->has_sounded[group])
        return;
    block = block ? block : &SILENCE;
    StereoRun run = stereo_run(block->sides[0], block->sides[1], BLOCK_FRAMES);
    meter_add(&meters->meters[group], run);
    meters->peaks[group] = fmaxf(meters->peaks[group], run.peak);
}

GroupReading group_meters_read(GroupMeters *meters, int group) {
    const Meter *meter = &meters->meters[group];
    GroupReading reading = {meters->peaks[group], meter->peak, meter_momentary_lufs(meter),
                            -INFINITY};
    meters->peaks[group] = 0;
    if (meters->has_sounded[group])
        meter_lufs(meter, &reading.integrated_lufs);
    return reading;
}
