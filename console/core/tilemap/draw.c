#include "tilemap/draw.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static Point size_of(const Tile *tile, int flips) {
    Point size = {tile->from.right - tile->from.left, tile->from.bottom - tile->from.top};
    return flips & FLIP_DIAGONAL ? (Point){size.y, size.x} : size;
}

/* A tile stands on the bottom left corner of its cell. */
static Point corner_in_cell(const Map *map, const Tile *tile, int flips) {
    Point offset = map->tilesets[tile->tileset].offset;
    return (Point){offset.x, map->tile_size.y - size_of(tile, flips).y + offset.y};
}

static const Tile *shown_tile(const Map *map, uint32_t cell, int64_t time_ms) {
    const Tile *tile = map_tile(map, cell);
    return tile ? map_animate(map, tile, time_ms) : NULL;
}

void map_draw_tile(const MapView *view, uint32_t cell, Point at) {
    const Tile *tile = shown_tile(view->map, cell, view->time_ms);
    if (tile)
        gfx_picture(&view->canvas, tile->picture, tile->from, at, cell_flips(cell), &view->ink);
}

int map_cell_pixel(const Map *map, uint32_t cell, Point within, int64_t time_ms) {
    const Tile *tile = shown_tile(map, cell, time_ms);
    if (!tile)
        return -1;
    int flips = cell_flips(cell);
    Point corner = corner_in_cell(map, tile, flips), size = size_of(tile, flips);
    Point at = {within.x - corner.x, within.y - corner.y};
    if (!box_holds(box_at(0, 0, size.x, size.y), at.x, at.y))
        return -1;
    at = (Point){flips & FLIP_X ? size.x - 1 - at.x : at.x,
                 flips & FLIP_Y ? size.y - 1 - at.y : at.y};
    at = flips & FLIP_DIAGONAL ? (Point){at.y, at.x} : at;
    return picture_get(tile->picture, tile->from.left + at.x, tile->from.top + at.y);
}

static void draw_cells(const MapView *view, int place, Point at) {
    const Map *map = view->map;
    Box clip = view->canvas.clip, overhang = map->overhang;
    Box cells =
        box_overlap(map->area, map_cells_under(map, (Box){clip.left - at.x - overhang.right,
                                                          clip.top - at.y - overhang.bottom,
                                                          clip.right - at.x + overhang.left,
                                                          clip.bottom - at.y + overhang.top}));
    for (int row = cells.top; row < cells.bottom; row++) {
        int y = map->draws_upwards ? cells.top + cells.bottom - 1 - row : row;
        for (int column = cells.left; column < cells.right; column++) {
            int x = map->draws_leftwards ? cells.left + cells.right - 1 - column : column;
            uint32_t cell = layer_cell(map, &map->layers[place], &view->changes[place], x, y);
            const Tile *tile = shown_tile(map, cell, view->time_ms);
            if (!tile)
                continue;
            Point corner = corner_in_cell(map, tile, cell_flips(cell));
            corner.x += at.x + x * map->tile_size.x;
            corner.y += at.y + y * map->tile_size.y;
            gfx_picture(&view->canvas, tile->picture, tile->from, corner, cell_flips(cell),
                        &view->ink);
        }
    }
}

static void draw_object(const MapView *view, const MapObject *object, Point at) {
    Vertex pivot = {object->at.x + at.x, object->at.y + at.y};
    const Tile *tile = shown_tile(view->map, object->cell, view->time_ms);
    Point size = size_of(tile, 0), offset = view->map->tilesets[tile->tileset].offset;
    Vertex corner = {object->corner.x + offset.x * object->size.x / size.x,
                     object->corner.y + offset.y * object->size.y / size.y};
    double reach = fabs(corner.x) + fabs(corner.y) + fabs(object->size.x) + fabs(object->size.y);
    Box clip = view->canvas.clip;
    if (pivot.x + reach < clip.left || pivot.x - reach > clip.right || pivot.y + reach < clip.top ||
        pivot.y - reach > clip.bottom)
        return;
    /* Tiled rounds an upright tile of its own size to the nearest pixel. */
    if (!object->turns && object->size.x == size.x && object->size.y == size.y) {
        pivot = (Vertex){floor(pivot.x + corner.x + 0.5), floor(pivot.y + corner.y + 0.5)};
        corner = (Vertex){0, 0};
    }
    Pose pose = pose_turned(pose_fitted(size, cell_flips(object->cell), corner, object->size),
                            object->turns, pivot);
    gfx_picture_posed(&view->canvas, tile->picture, tile->from, &pose, &view->ink);
}

static void draw_objects(const MapView *view, int place, Point at) {
    const MapLayer *layer = &view->map->layers[place];
    const uint8_t *showings = view->changes[place].objects;
    for (size_t i = 0; i < layer->drawn_count; i++) {
        const MapObject *object = layer->drawn[i];
        if (showing_is_on(showings ? showings[object - layer->objects.items] : 0,
                          object->is_visible))
            draw_object(view, object, at);
    }
}

static void draw_image(const MapView *view, const MapLayer *layer, Point at) {
    Box whole = layer->picture->colours.clip, clip = view->canvas.clip;
    Point end = {layer->repeats_x ? clip.right : at.x + 1,
                 layer->repeats_y ? clip.bottom : at.y + 1};
    if (layer->repeats_x)
        at.x += int_divide_down(clip.left - at.x, whole.right) * whole.right;
    if (layer->repeats_y)
        at.y += int_divide_down(clip.top - at.y, whole.bottom) * whole.bottom;
    for (int y = at.y; y < end.y; y += whole.bottom)
        for (int x = at.x; x < end.x; x += whole.right)
            gfx_picture(&view->canvas, layer->picture, whole, (Point){x, y}, 0, &view->ink);
}

static int place_on_axis(int at, int shift, double offset, double parallax, double origin) {
    double place = floor(offset + shift + (at - shift) * parallax + origin * (parallax - 1) + 0.5);
    return (int)fmin(fmax(place, -GFX_RANGE / 2.0), GFX_RANGE / 2.0);
}

static void draw_contents(const MapView *view, int place) {
    const MapLayer *layer = &view->map->layers[place];
    Vertex parallax = view->has_parallax ? layer->parallax : (Vertex){1, 1};
    Vertex origin = view->map->parallax_origin;
    Point at = {place_on_axis(view->at.x, view->shift.x, layer->offset.x, parallax.x, origin.x),
                place_on_axis(view->at.y, view->shift.y, layer->offset.y, parallax.y, origin.y)};
    if (layer->kind == LAYER_TILES)
        draw_cells(view, place, at);
    else if (layer->kind == LAYER_OBJECTS)
        draw_objects(view, place, at);
    else if (layer->picture)
        draw_image(view, layer, at);
}

static void draw_tinted(const MapView *view, int place) {
    const double *tint = view->map->layers[place].tint;
    if (tint[0] * tint[1] * tint[2] == 1) {
        draw_contents(view, place);
        return;
    }
    uint8_t entries[CART_COLOURS];
    for (int colour = 0; colour < CART_COLOURS; colour++) {
        uint8_t rgb[3];
        for (int part = 0; part < 3; part++)
            rgb[part] = (uint8_t)(own_colour_rgb(view->colours, colour)[part] * tint[part] + 0.5);
        entries[colour] = view->palette[own_colour_nearest(view->colours, rgb)];
    }
    InkPalette palette = {0};
    ink_palette_set(&palette, entries);
    MapView tinted = *view;
    tinted.ink.palette = &palette;
    draw_contents(&tinted, place);
}

static uint8_t mix(const OwnColours *colours, int under, int over, double opacity) {
    uint8_t rgb[3];
    for (int part = 0; part < 3; part++)
        rgb[part] = (uint8_t)(own_colour_rgb(colours, under)[part] * (1 - opacity) +
                              own_colour_rgb(colours, over)[part] * opacity + 0.5);
    return own_colour_nearest(colours, rgb);
}

/* The layer is drawn whole, and each pixel that it changed then gets the colour nearest the mix. */
static void draw_translucent(const MapView *view, int place, double opacity) {
    const Canvas *canvas = &view->canvas;
    Canvas under = *canvas;
    size_t size = (size_t)canvas->stride * (size_t)canvas->clip.bottom;
    under.pixels = memcpy(memory_resize(NULL, size), canvas->pixels, size);
    draw_tinted(view, place);
    uint8_t mixes[CART_COLOURS][CART_COLOURS] = {0}; /* plus one, once known */
    for (int y = canvas->clip.top; y < canvas->clip.bottom; y++) {
        for (int x = canvas->clip.left; x < canvas->clip.right; x++) {
            int old = canvas_get(&under, x, y), now = canvas_get(canvas, x, y);
            if (old == now)
                continue;
            if (!mixes[old][now])
                mixes[old][now] = mix(view->colours, old, now, opacity) + 1;
            canvas_set(canvas, x, y, mixes[old][now] - 1u, 15);
        }
    }
    free(under.pixels);
}

void map_draw_layer(const MapView *view, int layer) {
    const MapLayer *drawn = &view->map->layers[layer];
    if (box_is_empty(view->canvas.clip))
        return;
    if (drawn->kind == LAYER_GROUP)
        map_draw_layers(view, layer + 1, drawn->end);
    else if (drawn->opacity == 1)
        draw_tinted(view, layer);
    else if (drawn->opacity > 0)
        draw_translucent(view, layer, drawn->opacity);
}

void map_draw_layers(const MapView *view, int first, int end) {
    for (int i = first; i < end; i = view->map->layers[i].end)
        if (showing_is_on(view->changes[i].showing, view->map->layers[i].is_visible))
            map_draw_layer(view, i);
}
