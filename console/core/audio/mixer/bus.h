/* A mixer group: the sum of its sounds, then reverb, low-pass and volume in that order. */
#pragma once

#include "audio/dsp/filter.h"
#include "audio/dsp/ramp.h"
#include "audio/dsp/reverb.h"
#include "audio/mixer/group_mix.h"

typedef struct Bus {
    StereoBlock block;
    bool fed;      /* something has been added to the block */
    bool sounding; /* in the last block */
    bool paused;
    Ramp volume, reverb_send;
    Ramp closed_octaves; /* of the cutoff below LOWPASS_OPEN_HZ */
    double tuned_octaves;
    Filter filters[2];
    Reverb reverb;
} Bus;

void bus_open(Bus *bus, int rate_hz, GroupMix mix);
void bus_close(Bus *bus);
/* Moves the share that goes into the room, over so many frames. It may allocate. */
void bus_set_reverb(Bus *bus, int64_t now, double send, int64_t frames);

void bus_add(Bus *bus, const StereoBlock *block);
/* Works on what has been added since the last call. Returns the result, or NULL for silence. */
const StereoBlock *bus_finish(Bus *bus, int64_t frame);
