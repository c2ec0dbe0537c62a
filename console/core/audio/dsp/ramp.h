/* A value on its way to another, with no corner at either end. It depends on the time alone, so it
   needs no stepping. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "audio/dsp/block.h"

typedef struct Ramp {
    double from, to;
    int64_t start, end; /* in frames */
    /* Moves the square of the value. Gains that set off together like this keep the sum of their
       powers, wherever each of them was. */
    bool by_power;
    bool starts_moving; /* so it has a corner there */
} Ramp;

static inline Ramp ramp_steady(double value) {
    return (Ramp){.from = value, .to = value};
}

static inline double ramp_at(const Ramp *ramp, int64_t frame) {
    if (frame >= ramp->end)
        return ramp->to;
    if (frame <= ramp->start)
        return ramp->from;
    float time = (float)(frame - ramp->start) / (float)(ramp->end - ramp->start);
    double done = ramp->starts_moving ? time * (2 - time) : smooth_step(time);
    if (ramp->by_power)
        return sqrt(fmax(0, ramp->from * ramp->from * (1 - done) + ramp->to * ramp->to * done));
    return ramp->from + (ramp->to - ramp->from) * done;
}

/* Sets off from wherever it is at `now`. */
static inline void ramp_go(Ramp *ramp, int64_t now, double to, int64_t frames) {
    *ramp = (Ramp){ramp_at(ramp, now), to, now, now + frames, false, false};
}

/* The same for a value that a cart may set every frame. Setting off from rest each time, it would
   hardly move. The corner is left to ramps long enough for it not to click. */
static inline void ramp_steer(Ramp *ramp, int64_t now, double to, int64_t frames) {
    if (to == ramp->to && now + frames >= ramp->end)
        return;
    bool is_moving = now > ramp->start && now < ramp->end;
    ramp_go(ramp, now, to, frames);
    ramp->starts_moving = is_moving && frames > 32 * BLOCK_FRAMES;
}

/* As if it had set off that much earlier. */
static inline void ramp_skip(Ramp *ramp, int64_t frames) {
    ramp->start -= frames;
    ramp->end -= frames;
}

/* Across the block that starts at `frame`. */
static inline Slope ramp_slope(const Ramp *ramp, int64_t frame) {
    return (Slope){(float)ramp_at(ramp, frame), (float)ramp_at(ramp, frame + BLOCK_FRAMES)};
}
