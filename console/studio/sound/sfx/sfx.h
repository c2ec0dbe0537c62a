/* The SFX editor's own state, shared by its frame and its graph. */
#pragma once

#include "studio/sound/composer.h"
#include "studio/sound/sfx/sketch.h"

typedef enum Tool { TOOL_DRAW, TOOL_ERASE, TOOL_SELECT } Tool;

typedef struct SfxEditor {
    Tool tool;
    int effect; /* that the effect lane paints */
    ListView list;
    Document *opening; /* chosen in the list, and not opened yet */

    /* The graph keeps its scale while a stroke is under way. */
    int first_bar, bar_count, lowest_note, highest_note;
    Point last_point;
    Sketch sketch;
} SfxEditor;

void sfx_paint_length(Studio *studio, Box box);
void graph_lay_out(Studio *studio, Box area);
/* The rendered waveform, from that row for that many. */
void sfx_paint_waveform(Studio *studio, Box box, int first_row, int row_count);
