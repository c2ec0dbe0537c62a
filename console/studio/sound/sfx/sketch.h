/* A picture of how a song really sounds: its highest and lowest sample in each column. It is
   rendered a little in each frame, so that a long one never holds the studio up. */
#pragma once

#include "studio/playback/playback.h"

enum { SKETCH_COLUMNS_MAX = 2048 };

/* A zeroed Sketch is empty and ready. */
typedef struct Sketch {
    uint64_t subject;
    Transport *transport; /* NULL once it is complete */
    int width;
    int64_t frame, frame_count;
    float lows[SKETCH_COLUMNS_MAX], highs[SKETCH_COLUMNS_MAX], peak;
} Sketch;

/* Takes over `song`, and draws `seconds` of it from that row. `subject` is any number that stands
   for all of these, for the caller to compare. */
void sketch_start(Sketch *sketch, Playback *playback, uint64_t subject, Song *song, int variant,
                  int row, double seconds, int width);
/* Renders some more, and paints what there is. */
void sketch_paint(Sketch *sketch, const Surface *surface, Box box, int colour);
void sketch_free(Sketch *sketch);
