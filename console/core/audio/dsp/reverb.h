/* A stereo room: two stages that scatter each sound into many echoes, then eight delay lines that
   feed one another. */
#pragma once

#include <stdbool.h>

#include "audio/dsp/block.h"

enum { REVERB_LINES = 8, REVERB_STAGES = 3 };

typedef struct DelayLine {
    float *ring;
    int size, position;
} DelayLine;

typedef struct Reverb {
    float *memory;
    int rate_hz;
    DelayLine stages[REVERB_STAGES][REVERB_LINES]; /* the last stage is the one that feeds back */
    Slope feedback[REVERB_LINES], level;           /* each is on its way to its `to` */
    float damped[REVERB_LINES], rumble[2];
    float damping, rumble_rate;
    int quiet_frames;
    bool ringing;
} Reverb;

void reverb_open(Reverb *reverb, int rate_hz);
/* Gives the room its memory, if it has none. That must come before any sound is sent in. */
void reverb_allocate(Reverb *reverb);
void reverb_close(Reverb *reverb);

/* `seconds` is the time that the room takes to die away by 60 dB. */
void reverb_set_decay(Reverb *reverb, double seconds);
/* Sends a share of the block into the room, and adds what comes back. */
void reverb_run(Reverb *reverb, StereoBlock *block, Slope send);
