/* The SFX editor's own state, shared by its frame and its graph. */
#pragma once

#include "studio/sound/composer.h"
#include "studio/sound/sfx/sketch.h"

typedef struct SfxEditor {
    Tool tool;
    int effect; /* that the effect lane paints */
    ListView list;
    Document *opening; /* chosen in the list, and not opened yet */

    /* The graph's scale. It is fitted to a sound as that opens, and then only the user changes it.
     */
    int first_bar, bar_count, hidden_notes;
    const Document *fitted;
    int fitted_slot;
    int64_t shown_revision;
    int first_drawn, last_drawn; /* the rows of the stroke in hand */
    int wave_point;              /* of a drawn wave, that the keys move */
    Point last_point;
    Sketch sketch;
} SfxEditor;

void sfx_paint_length(Studio *studio, Box box);
/* A direction of 0 fits the graph to the sound again. */
void graph_zoom(Studio *studio, int direction);
void graph_lay_out(Studio *studio, Box area);
/* The rendered waveform, from that row for that many. */
void sfx_paint_waveform(Studio *studio, Box box, int first_row, int row_count);

/* drawn_wave.c */
void drawn_wave_lay_out(Studio *studio, Box area);
void drawn_wave_switch(Studio *studio, int unused);
