/* What shapes and text are painted with: a tile of 4×4 pixels, fixed to the canvas. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A nibble for each pixel of the tile, in reading order from the low bits. */
typedef struct Brush {
    uint64_t colours;
    uint64_t mask; /* the bits of the canvas that change */
} Brush;

/* A number from 0 to 15 times this is that number in every pixel of the tile. */
#define BRUSH_EVERY_PIXEL UINT64_C(0x1111111111111111)

static inline Brush brush_solid(int colour) {
    return (Brush){(unsigned)(colour & 15) * BRUSH_EVERY_PIXEL, UINT64_MAX};
}

static inline bool brush_is_solid(Brush brush) {
    return brush.mask == UINT64_MAX && brush.colours == (brush.colours & 15) * BRUSH_EVERY_PIXEL;
}

/* The tile with 15 wherever `pattern` has a bit set; its highest bit is the top left pixel. */
uint64_t brush_tile(uint16_t pattern);

/* Paints the low nibble of `colour_pair` where `pattern` is clear. Where it is set, paints the high
   nibble, or nothing if the pattern is `see_through`. */
Brush brush_patterned(int colour_pair, uint16_t pattern, bool see_through);

/* Limits a brush to some bits of each pixel. Those set in the low nibble of `planes` change; those
   clear in the high nibble are taken as 0 from the brush. */
static inline Brush brush_on_planes(Brush brush, uint8_t planes) {
    return (Brush){brush.colours & (planes >> 4) * BRUSH_EVERY_PIXEL,
                   brush.mask & (planes & 15) * BRUSH_EVERY_PIXEL};
}

/* Eight packed pixels of row `y` of a tile, from a column that is a multiple of 4. */
static inline uint32_t brush_row(uint64_t tile, int y) {
    return (uint32_t)(tile >> (y & 3) * 16 & 0xffff) * 0x10001u;
}

static inline unsigned brush_pixel(uint64_t tile, int x, int y) {
    return tile >> ((y & 3) * 16 + (x & 3) * 4) & 15;
}
