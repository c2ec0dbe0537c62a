/* A grid of bytes, and the edits that the sprite sheet and the map share. */
#pragma once

#include "base/buffer.h"
#include "gfx/canvas.h"

enum { RASTER_SIDE_MAX = 256, RASTER_CELLS_MAX = 128 * 256 };

typedef struct Raster {
    int width, height;
    uint8_t cells[RASTER_CELLS_MAX];
} Raster;

static inline int raster_get(const Raster *raster, int x, int y) {
    return raster->cells[y * raster->width + x];
}

static inline void raster_set(Raster *raster, int x, int y, int value) {
    raster->cells[y * raster->width + x] = (uint8_t)value;
}

/* Every box must lie within its raster. */
void raster_cut(Raster *patch, const Raster *from, Box box);
void raster_clear(Raster *raster, Box box);
void raster_paste(Raster *raster, const Raster *patch, Point at, Box clip, bool skips_zeros);

void raster_flip(Raster *patch, bool is_upside_down);
/* A quarter turn clockwise. */
void raster_turn(Raster *patch);
/* What leaves by one side comes back by the other. */
void raster_shift(Raster *patch, Point by);

/* What drawing puts down: `pattern`, tiled from `origin`. */
typedef struct Nib {
    const Raster *pattern;
    Point origin;
    Box footprint; /* around each point that is drawn */
    Box clip;
    Box mirror; /* drawing is reflected about its middle */
    bool mirrors_x, mirrors_y;
} Nib;

typedef enum Figure { FIGURE_LINE, FIGURE_BOX, FIGURE_OVAL } Figure;

/* With the pixels of a cart's line(), rect() and oval(). */
void raster_draw(Raster *raster, Nib nib, Figure figure, bool is_solid, Point from, Point to);
/* Covers the cells that equal the one at `from`: those joined to it, or else all. */
void raster_fill(Raster *raster, Nib nib, Point from, bool only_joined);

/* For the clipboard. Pixels are written as PICO-8 writes them, `[gfx]WWHH` and a hex digit each;
   cells as `[map]WWWHHH` and two digits each. */
void raster_write(const Raster *patch, bool is_map, Buffer *out);
bool raster_read(Span text, bool is_map, Raster *patch);
