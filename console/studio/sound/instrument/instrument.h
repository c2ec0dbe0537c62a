/* The instrument editor's own state, and its two pictures that can be drawn on. */
#pragma once

#include "studio/sound/composer.h"
#include "studio/sound/sfx/sketch.h"

typedef struct InstrumentEditor {
    int source; /* the editor whose song it shows */
    ListView list;
    int point;  /* of the cycle, that the keyboard moves */
    int handle; /* of the envelope, that is being dragged */
    Point last_point;
    Sketch sketch;
} InstrumentEditor;

void cycle_lay_out(Studio *studio, Box box, Instrument *instrument);
void envelope_lay_out(Studio *studio, Box box, Instrument *instrument);
