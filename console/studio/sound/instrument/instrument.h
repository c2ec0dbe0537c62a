/* The instrument editor's own state, and its pictures. */
#pragma once

#include "studio/sound/composer.h"
#include "studio/sound/sfx/sketch.h"

enum { STEP_LANE_COUNT = 4, SPECTRUM_FRAMES = 4096 };

/* A list of steps, and the range that its bars are drawn in. */
typedef struct StepLane {
    const char *key, *label;
    double low, high, unit;
} StepLane;

extern const StepLane STEP_LANES[STEP_LANE_COUNT];

typedef struct InstrumentEditor {
    int source; /* the editor whose song it shows */
    ListView list;
    int point;  /* of the cycle, that the keyboard moves */
    int handle; /* of the envelope, that is being dragged */
    Point last_point;
    Sketch sketch;
    bool shows_motion; /* the page of steps, FM and width */
    const StepLane *typed_lane;
    uint64_t spectrum_subject;
    float spectrum[SPECTRUM_FRAMES / 2];
} InstrumentEditor;

void cycle_lay_out(Studio *studio, Box box, Instrument *instrument);
void envelope_lay_out(Studio *studio, Box box, Instrument *instrument);

/* NULL for a plain waveform. The three that follow it need one. */
Instrument *own_instrument(const Studio *studio);
void steps_lay_out(Studio *studio, Box box, const StepLane *lane);
void spectrum_lay_out(Studio *studio, Box box);
void library_ask_for_file(Studio *studio, int saves);
/* Adds that file's instrument to the spot's song. `path` may be NULL for nothing. */
void library_load(Studio *studio, const char *path);
