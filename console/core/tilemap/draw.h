/* Drawing a map as Tiled does. The time that it takes depends on what is visible. */
#pragma once

#include "gfx/palette.h"
#include "tilemap/map.h"

/* What a cart or an editor has changed of a layer. Zeroed, it changes nothing. */
typedef struct LayerChanges {
    /* NULL, or a row for each of the map's, each of which is NULL or has CELL_UNCHANGED or a cell
       for each column. */
    uint32_t **rows;
    uint8_t *objects; /* NULL, or a Showing for each */
    uint8_t showing;
} LayerChanges;

#define CELL_UNCHANGED UINT32_MAX

typedef enum Showing { SHOWING_UNCHANGED, SHOWING_ON, SHOWING_OFF } Showing;

static inline bool showing_is_on(int showing, bool is_visible) {
    return showing == SHOWING_UNCHANGED ? is_visible : showing == SHOWING_ON;
}

/* 0 outside the map. */
static inline uint32_t layer_cell(const Map *map, const MapLayer *layer,
                                  const LayerChanges *changes, int x, int y) {
    if (!box_holds(map->area, x, y))
        return 0;
    const uint32_t *row = changes->rows ? changes->rows[y - map->area.top] : NULL;
    uint32_t cell = row ? row[x - map->area.left] : CELL_UNCHANGED;
    return cell != CELL_UNCHANGED ? cell : layer->cells[map_cell_place(map, x, y)];
}

typedef struct MapView {
    const Map *map;
    const LayerChanges *changes; /* for each layer */
    Canvas canvas;
    Ink ink;
    const uint8_t *palette;    /* the entries that the ink was made from */
    const OwnColours *colours; /* for tints and opacity */
    Point at;                  /* where the map's 0, 0 is on the canvas, before parallax */
    Point shift; /* the part of that which is not the camera's, and so has no parallax */
    bool has_parallax;
    int64_t time_ms;
} MapView;

/* Draws the layers from `first` to just before `end` that are visible within those. */
void map_draw_layers(const MapView *view, int first, int end);
/* Draws one even if it is hidden, or a group's visible members. */
void map_draw_layer(const MapView *view, int layer);
/* Draws a cell's tile with its top left corner at `at`. */
void map_draw_tile(const MapView *view, uint32_t cell, Point at);

/* The colour that a cell's tile has at a pixel of that cell, or -1 where it is clear. */
int map_cell_pixel(const Map *map, uint32_t cell, Point within, int64_t time_ms);
