#include "audio/dsp/reverb.h"

#include <math.h>
#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"

#define DAMPING_HZ 7000.0
#define RUMBLE_HZ 120.0
#define FLOOR 2e-6f
#define GLIDE_SHARE 0.02f

/* No two share a small multiple, so that their echoes never line up. */
static const double DELAYS_MS[REVERB_STAGES][REVERB_LINES] = {
    {8.3, 9.7, 11.3, 12.7, 14.9, 16.3, 18.1, 19.9},
    {2.9, 24.1, 7.3, 30.7, 13.1, 36.7, 18.7, 42.1},
    {43.7, 51.1, 59.9, 67.3, 76.9, 87.7, 99.1, 113.3},
};

typedef float Lanes[REVERB_LINES][BLOCK_FRAMES];

static int delay_frames(int stage, int line, int rate_hz) {
    return int_max(BLOCK_FRAMES, (int)(DELAYS_MS[stage][line] * rate_hz / 1000));
}

static size_t memory_size(int rate_hz) {
    size_t size = 0;
    for (int i = 0; i < REVERB_STAGES * REVERB_LINES; i++)
        size += (size_t)delay_frames(i / REVERB_LINES, i % REVERB_LINES, rate_hz);
    return size;
}

static float one_pole_rate(double hz, int rate_hz) {
    return (float)(1 - maths_exp2(-MATHS_TAU * hz / rate_hz / M_LN2));
}

void reverb_open(Reverb *reverb, int rate_hz) {
    *reverb = (Reverb){.rate_hz = rate_hz,
                       .damping = one_pole_rate(DAMPING_HZ, rate_hz),
                       .rumble_rate = one_pole_rate(RUMBLE_HZ, rate_hz)};
}

void reverb_allocate(Reverb *reverb) {
    if (reverb->memory)
        return;
    int rate_hz = reverb->rate_hz;
    float *ring = reverb->memory = memory_new(memory_size(rate_hz), sizeof(float));
    for (int stage = 0; stage < REVERB_STAGES; stage++)
        for (int line = 0; line < REVERB_LINES; line++) {
            reverb->stages[stage][line] = (DelayLine){ring, delay_frames(stage, line, rate_hz), 0};
            ring += reverb->stages[stage][line].size;
        }
}

void reverb_close(Reverb *reverb) {
    free(reverb->memory);
}

static void aim(const Reverb *reverb, Slope *gain, double to) {
    gain->to = (float)to;
    if (!reverb->ringing)
        gain->from = gain->to;
}

/* Returns the coming block's part of the way. */
static Slope glide(Slope *gain) {
    float from = gain->from;
    gain->from += (gain->to - from) * GLIDE_SHARE;
    return (Slope){from, gain->from};
}

void reverb_set_decay(Reverb *reverb, double seconds) {
    double kept = 0;
    for (int line = 0; line < REVERB_LINES; line++) {
        double feedback = gain_from_db(-60 * DELAYS_MS[REVERB_STAGES - 1][line] / 1000 / seconds);
        aim(reverb, &reverb->feedback[line], feedback);
        kept += feedback * feedback / REVERB_LINES;
    }
    /* A longer room stores more, so less goes in, and the amount means the same for any decay. */
    aim(reverb, &reverb->level, sqrt(1 - kept));
}

static void line_read(const DelayLine *line, float *out) {
    size_t run = (size_t)int_min(BLOCK_FRAMES, line->size - line->position);
    memcpy(out, line->ring + line->position, run * sizeof *out);
    memcpy(out + run, line->ring, (BLOCK_FRAMES - run) * sizeof *out);
}

static void line_write(DelayLine *line, const float *in) {
    size_t run = (size_t)int_min(BLOCK_FRAMES, line->size - line->position);
    memcpy(line->ring + line->position, in, run * sizeof *in);
    memcpy(line->ring, in + run, (BLOCK_FRAMES - run) * sizeof *in);
    line->position = (line->position + BLOCK_FRAMES) % line->size;
}

/* A Hadamard matrix: every lane goes equally into every other, and no power is lost. */
WIDE static void scatter(Lanes lanes) {
    for (int half = 1; half < REVERB_LINES; half *= 2)
        for (int a = 0; a < REVERB_LINES; a++)
            for (int i = 0; i < BLOCK_FRAMES && !(a & half); i += LANES) {
                Floats first = LANES_AT(lanes[a] + i), second = LANES_AT(lanes[a + half] + i);
                LANES_AT(lanes[a] + i) = (first + second) * (float)M_SQRT1_2;
                LANES_AT(lanes[a + half] + i) = (first - second) * (float)M_SQRT1_2;
            }
}

/* Bass would only muddy the room, so it stays out. */
static void take_input(Reverb *reverb, const StereoBlock *block, Slope send, Lanes lanes) {
    Slope level = glide(&reverb->level);
    for (int side = 0; side < 2; side++) {
        float rumble = reverb->rumble[side];
        for (int i = 0; i < BLOCK_FRAMES; i++) {
            rumble += (block->sides[side][i] - rumble) * reverb->rumble_rate;
            lanes[side][i] = block->sides[side][i] - rumble;
        }
        reverb->rumble[side] = fabsf(rumble) < 1e-12f ? 0 : rumble;
        block_scale(lanes[side], (Slope){send.from * level.from, send.to * level.to});
    }
    for (int line = 2; line < REVERB_LINES; line++)
        memcpy(lanes[line], lanes[line % 2], sizeof lanes[line]);
}

static void diffuse(DelayLine *lines, Lanes lanes) {
    for (int line = 0; line < REVERB_LINES; line++) {
        float delayed[BLOCK_FRAMES];
        line_read(&lines[line], delayed);
        line_write(&lines[line], lanes[line]);
        memcpy(lanes[line], delayed, sizeof delayed);
    }
    scatter(lanes);
}

/* Adds the room's own ring to `lanes`, and sends the sum round again, a little duller. */
static void circulate(Reverb *reverb, Lanes lanes) {
    DelayLine *lines = reverb->stages[REVERB_STAGES - 1];
    Lanes ring;
    for (int line = 0; line < REVERB_LINES; line++)
        line_read(&lines[line], ring[line]);
    for (int i = 0; i < BLOCK_FRAMES; i++)
        for (int line = 0; line < REVERB_LINES; line++) {
            reverb->damped[line] += (ring[line][i] - reverb->damped[line]) * reverb->damping;
            ring[line][i] = reverb->damped[line];
        }
    for (int line = 0; line < REVERB_LINES; line++)
        block_scale(ring[line], glide(&reverb->feedback[line]));
    scatter(ring);
    for (int line = 0; line < REVERB_LINES; line++) {
        samples_add(lanes[line], ring[line], 1, BLOCK_FRAMES);
        line_write(&lines[line], lanes[line]);
        if (fabsf(reverb->damped[line]) < 1e-12f)
            reverb->damped[line] = 0;
    }
}

void reverb_run(Reverb *reverb, StereoBlock *block, Slope send) {
    bool fed = (send.from > 0 || send.to > 0) && stereo_peak(block) > 0;
    if (!fed && !reverb->ringing)
        return;
    Lanes lanes;
    take_input(reverb, block, send, lanes);
    for (int stage = 0; stage < REVERB_STAGES - 1; stage++)
        diffuse(reverb->stages[stage], lanes);
    circulate(reverb, lanes);
    for (int side = 0; side < 2; side++)
        samples_add(block->sides[side], lanes[1 + side], 1, BLOCK_FRAMES);

    bool audible = fed || samples_peak(lanes[1], BLOCK_FRAMES) > FLOOR;
    reverb->quiet_frames = audible ? 0 : reverb->quiet_frames + BLOCK_FRAMES;
    /* A quarter of a second is longer than the way through all the stages. */
    reverb->ringing = reverb->quiet_frames < reverb->rate_hz / 4;
}
