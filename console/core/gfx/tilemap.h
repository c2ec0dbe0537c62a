/* A grid of sprite numbers, drawn as a picture or sampled along a line. */
#pragma once

#include <stddef.h>

#include "gfx/canvas.h"
#include "gfx/ink.h"

enum { TILE_SIZE = 8, SHEET_TILES = 16 /* each way */ };

typedef struct Tilemap {
    /* Row by row. Cells from index `split` on are in `overflow`: PICO-8 keeps the lower half of
       its map before the upper half. */
    uint8_t *cells, *overflow;
    int split;
    int width, height;
    uint8_t outside; /* the tile beyond the edges */
} Tilemap;

/* Returns NULL beyond the edges. */
static inline uint8_t *tilemap_cell(const Tilemap *map, int x, int y) {
    if ((unsigned)x >= (unsigned)map->width || (unsigned)y >= (unsigned)map->height)
        return NULL;
    int index = y * map->width + x;
    return index < map->split ? map->cells + index : map->overflow + (index - map->split);
}

static inline uint8_t tilemap_get(const Tilemap *map, int x, int y) {
    const uint8_t *cell = tilemap_cell(map, x, y);
    return cell ? *cell : map->outside;
}

/* The pictures of the 256 tiles, and which of them are drawn. */
typedef struct Tileset {
    Canvas sheet;         /* at least 128×128 */
    const uint8_t *flags; /* a byte for each tile; unused while `layers` is 0 */
    uint8_t layers;       /* unless 0, only tiles that have one of these flags are drawn */
    bool draws_zero;      /* otherwise tile 0 is an empty cell */
} Tileset;

/* Draws the box of `cells` with its top left corner at `at`. */
void gfx_map(const Canvas *canvas, const Tilemap *map, const Tileset *tiles, Box cells, Point at,
             const Ink *ink);

/* How a textured line moves across the map on one axis. */
typedef struct TextureAxis {
    uint32_t start, step; /* in pixels of the map, fixed point; sums wrap */
    uint32_t mask;        /* applied to the whole pixels, */
    int offset;           /* before this many are added */
} TextureAxis;

typedef struct Texture {
    TextureAxis x, y;
    int fraction_bits; /* 0 to 31 */
} Texture;

/* Draws the pixels of gfx_line(), taking a step across the map for each, starting at `from`. */
void gfx_textured_line(const Canvas *canvas, const Tilemap *map, const Tileset *tiles, Point from,
                       Point to, const Texture *texture, const Ink *ink);
