/* The peak and loudness of each of a mixer's groups, as it plays. It has no lock of its own. */
#pragma once

#include "audio/mixer/tap.h"
#include "export/meter.h"

typedef struct GroupReading {
    float peak, held; /* the first falls slowly, and the second is the highest since the reset */
    double momentary_lufs, integrated_lufs; /* the last 400 ms, and since the reset; or -INFINITY */
} GroupReading;

typedef struct GroupMeters {
    Meter meters[GROUPS_MAX];
    float peaks[GROUPS_MAX]; /* since they were last read */
    bool has_sounded[GROUPS_MAX];
} GroupMeters;

/* Release with memory_free_aligned(). */
GroupMeters *group_meters_new(int rate_hz);
/* A GroupTap, for the audio thread. */
void group_meters_hear(void *context, int group, const StereoBlock *block);
/* `peak` is the highest since the last call. */
GroupReading group_meters_read(GroupMeters *meters, int group);
