/* A two-pole state-variable filter, which stays stable while its cutoff moves. */
#pragma once

#include "audio/dsp/samples.h"

/* The shares of the three outputs to add up. The band's peak is 1. */
typedef struct FilterMix {
    float low, band, high;
} FilterMix;

enum { SECOND_LEAP = 6, LEAP_WEIGHTS = 8, FILTER_SWEEP_FRAMES_MAX = 128 };

/* A zeroed filter is at rest, and needs tuning. */
typedef struct Filter {
    float state[2];
    /* One step, as weights of the two states and the input. */
    float next[2][3], output[3];
    /* Four steps at once, as weights of the two states and the four inputs. The first four lanes
       are the outputs, and the next two the states. From SECOND_LEAP on is what the two states add
       to the four steps after those. */
    Floats leap[LEAP_WEIGHTS];
    /* The share of white noise's power that the band output passes. */
    float band_power;
} Filter;

/* `cutoff` is a share of the sample rate. A `damping` of 1.41 has no resonant peak. */
void filter_tune(Filter *filter, double cutoff, double damping, FilterMix mix);
void filter_run(Filter *filter, float *samples, size_t count);
/* Runs it while the cutoff moves, in steps too small to buzz. It is left tuned to `to`. `count`
   is up to FILTER_SWEEP_FRAMES_MAX. */
void filter_sweep(Filter *filter, double from, double to, double damping, FilterMix mix,
                  float *samples, size_t count);
