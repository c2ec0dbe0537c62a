/* What a gesture does to cells and objects, from a press to its release. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "studio/pixels/tiled/tiled.h"

enum { COLLECTION_COLUMNS = 8 };

static const Point SIDES[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

int tiled_columns(const TiledEditor *editor) {
    int columns = editor->map->tileset_count ? editor->map->tilesets[editor->tileset].columns : 0;
    return columns ? columns : COLLECTION_COLUMNS;
}

uint32_t tiled_tile_at(const TiledEditor *editor, int x, int y) {
    if (!editor->map->tileset_count || x < 0 || y < 0 || x >= tiled_columns(editor))
        return 0;
    const MapTileset *tileset = &editor->map->tilesets[editor->tileset];
    int id = y * tiled_columns(editor) + x;
    uint32_t cell = (uint32_t)(tileset->first + id + 1);
    return id < tileset->count && map_tile(editor->map, cell) ? cell : 0;
}

/* Where a cell's tile is on the chosen tileset. It is off that for any other tile. */
static Point place_of(const TiledEditor *editor, uint32_t cell) {
    const Tile *tile = map_tile(editor->map, cell);
    if (!tile || tile->tileset != editor->tileset)
        return (Point){-1, -1};
    int id = (int)(tile - editor->map->tiles) - editor->map->tilesets[tile->tileset].first;
    return (Point){id % tiled_columns(editor), id / tiled_columns(editor)};
}

static uint32_t *cell_at(const TiledEditor *editor, int x, int y) {
    return box_holds(editor->map->area, x, y)
               ? &tiled_layer(editor)->cells[map_cell_place(editor->map, x, y)]
               : NULL;
}

/* The ground is taken to go on beyond the map's edges. */
static bool is_terrain(const TiledEditor *editor, int x, int y) {
    const uint32_t *cell = cell_at(editor, x, y);
    Point place = cell ? place_of(editor, *cell) : box_corner(editor->chosen);
    return box_holds(editor->chosen, place.x, place.y);
}

/* Along one axis of the chosen block: an end, the middle, the other end, and a strip on its own. */
static int edge_index(bool has_before, bool has_after, int size) {
    return int_min(has_before ? (has_after ? 1 : 2) : has_after || size < 4 ? 0 : 3, size - 1);
}

static void mend_edge(const TiledEditor *editor, int x, int y) {
    Box block = editor->chosen;
    if (!cell_at(editor, x, y) || !is_terrain(editor, x, y))
        return;
    int column =
        edge_index(is_terrain(editor, x - 1, y), is_terrain(editor, x + 1, y), box_width(block));
    int row =
        edge_index(is_terrain(editor, x, y - 1), is_terrain(editor, x, y + 1), box_height(block));
    *cell_at(editor, x, y) = tiled_tile_at(editor, block.left + column, block.top + row);
}

static int wrap(int value, int size) {
    return value - int_divide_down(value, size) * size;
}

static void put(const TiledEditor *editor, int x, int y) {
    Box block = editor->chosen;
    uint32_t *cell = cell_at(editor, x, y);
    uint32_t tile = tiled_tile_at(editor, block.left + wrap(x - editor->start.x, box_width(block)),
                                  block.top + wrap(y - editor->start.y, box_height(block)));
    if (!cell)
        return;
    *cell = tile && editor->tool != TILED_ERASER ? cell_with_flips(tile, editor->flips) : 0;
    for (size_t side = 0; editor->makes_edges && side < COUNT_OF(SIDES); side++)
        mend_edge(editor, x + SIDES[side].x, y + SIDES[side].y);
    if (editor->makes_edges)
        mend_edge(editor, x, y);
}

static void put_box(const TiledEditor *editor, Box box) {
    box = box_overlap(box, editor->map->area);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            put(editor, x, y);
}

static size_t cell_count(const Map *map) {
    return (size_t)box_width(map->area) * (size_t)box_height(map->area);
}

static void fill(const TiledEditor *editor) {
    const Map *map = editor->map;
    uint32_t target = editor->before[map_cell_place(map, editor->start.x, editor->start.y)];
    bool *is_found = memory_new(cell_count(map), sizeof *is_found);
    Point *found = memory_new(cell_count(map) + 1, sizeof *found);
    found[0] = editor->start;
    for (size_t i = 0, count = 1; i < count; i++) {
        put(editor, found[i].x, found[i].y);
        for (size_t side = 0; side < COUNT_OF(SIDES); side++) {
            Point next = {found[i].x + SIDES[side].x, found[i].y + SIDES[side].y};
            size_t place = map_cell_place(map, next.x, next.y);
            if (box_holds(map->area, next.x, next.y) && !is_found[place] &&
                editor->before[place] == target) {
                is_found[place] = true;
                found[count++] = next;
            }
        }
    }
    free(found);
    free(is_found);
}

static void stroke_to(const TiledEditor *editor, Point to) {
    Point from = editor->last, size = {box_width(editor->chosen), box_height(editor->chosen)};
    bool is_one = editor->makes_edges || editor->tool == TILED_ERASER;
    int steps = int_max(1, int_max(abs(to.x - from.x), abs(to.y - from.y)));
    for (int i = 1; i <= steps; i++)
        put_box(editor,
                box_at(from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps,
                       is_one ? 1 : size.x, is_one ? 1 : size.y));
}

Box tiled_object_box(const MapObject *object) {
    Point at = {(int)floor(object->at.x + object->corner.x),
                (int)floor(object->at.y + object->corner.y)};
    Box box = box_at(at.x, at.y, int_max(1, (int)object->size.x), int_max(1, (int)object->size.y));
    for (size_t i = 0; i < object->point_count; i++)
        box = box_union(
            box, box_at(at.x + (int)object->points[i].x, at.y + (int)object->points[i].y, 1, 1));
    return box;
}

/* The smallest wins, so that what lies within a large region can be reached. */
static int object_under(const TiledEditor *editor, Point cell) {
    Objects objects = tiled_layer(editor)->objects;
    int best = -1, best_size = INT32_MAX;
    for (size_t i = 0; i < objects.count; i++) {
        Box cells = map_cells_under(editor->map, tiled_object_box(&objects.items[i]));
        if (box_holds(cells, cell.x, cell.y) && box_width(cells) + box_height(cells) <= best_size) {
            best = (int)i;
            best_size = box_width(cells) + box_height(cells);
        }
    }
    return best;
}

void tiled_drag(Studio *studio, Point cell) {
    TiledEditor *editor = tiled_of(studio);
    MapObject *object = tiled_object(editor);
    studio->spot.pixels.x = cell.x;
    studio->spot.pixels.y = cell.y;
    if (!editor->is_held)
        return;
    if (object) {
        object->at.x += (cell.x - editor->last.x) * editor->map->tile_size.x;
        object->at.y += (cell.y - editor->last.y) * editor->map->tile_size.y;
    } else if (editor->before && editor->tool == TILED_BOX) {
        memcpy(tiled_layer(editor)->cells, editor->before,
               cell_count(editor->map) * sizeof(uint32_t));
        put_box(editor, box_between(editor->start, cell));
    } else if (editor->before && editor->tool <= TILED_ERASER) {
        stroke_to(editor, cell);
    }
    editor->last = cell;
}

void tiled_press(Studio *studio, Point cell) {
    TiledEditor *editor = tiled_of(studio);
    const MapLayer *layer = tiled_layer(editor);
    if (!layer || editor->is_held || !box_holds(editor->map->area, cell.x, cell.y))
        return;
    if (layer->kind > LAYER_OBJECTS || layer->is_locked) {
        studio_warn(studio, layer->is_locked ? "This layer is locked in Tiled"
                                             : "Choose a layer of tiles or objects to draw on");
        return;
    }
    editor->is_held = true;
    editor->is_held_by_key = false;
    editor->start = editor->last = cell;
    editor->object = editor->tool == TILED_SELECT || editor->tool == TILED_ERASER
                         ? object_under(editor, cell)
                         : -1;
    if (layer->kind == LAYER_TILES)
        editor->before = array_copy(layer->cells, cell_count(editor->map), sizeof(uint32_t));
    if (editor->before && editor->tool == TILED_FILL)
        fill(editor);
    tiled_drag(studio, cell);
}

static void patch_objects(TiledEditor *editor, Patch *patch) {
    const MapObject *object = tiled_object(editor);
    Point size = editor->map->tile_size;
    Box cells = box_between(editor->start, editor->last);
    Box box = {cells.left * size.x, cells.top * size.y, cells.right * size.x,
               cells.bottom * size.y};
    bool has_moved = box_width(cells) > 1 || box_height(cells) > 1;
    uint32_t cell = editor->tool == TILED_PENCIL
                        ? tiled_tile_at(editor, editor->chosen.left, editor->chosen.top)
                        : 0;
    if (object && editor->tool == TILED_ERASER) {
        patch_remove(patch, object->node);
        editor->object = -1;
    } else if (object && has_moved) {
        patch_set_number(patch, object->node, "x", object->at.x);
        patch_set_number(patch, object->node, "y", object->at.y);
    } else if (editor->tool != TILED_SELECT && editor->tool != TILED_ERASER) {
        if (cell) {
            Box from = map_tile(editor->map, cell)->from;
            Vertex anchor = editor->map->tilesets[editor->tileset].anchor;
            box = box_at(box.left + (int)(anchor.x * box_width(from)),
                         box.bottom - (int)((1 - anchor.y) * box_height(from)), box_width(from),
                         box_height(from));
            cell = cell_with_flips(cell, editor->flips & ~FLIP_DIAGONAL);
        } else if (editor->tool != TILED_BOX) {
            box = box_at(box.left + size.x / 2, box.top + size.y / 2, 0, 0);
        }
        patch_add_object(patch, editor->map, tiled_layer(editor), box, cell);
        editor->object = (int)tiled_layer(editor)->objects.count;
    }
}

void tiled_lift(Studio *studio) {
    TiledEditor *editor = tiled_of(studio);
    if (!editor->is_held)
        return;
    const MapLayer *layer = tiled_layer(editor);
    Patch patch = tiled_begin(studio);
    if (!editor->before)
        patch_objects(editor, &patch);
    else if (memcmp(editor->before, layer->cells, cell_count(editor->map) * sizeof(uint32_t)) != 0)
        patch_set_cells(&patch, editor->map, layer, layer->cells, editor->map->area);
    tiled_store(studio, &patch, editor->before ? "tiles" : "object");
}

void tiled_cancel(Studio *studio) {
    if (!tiled_of(studio)->is_held)
        return;
    tiled_of(studio)->read_at = -1;
    tiled_settle(studio);
}

void tiled_pick(TiledEditor *editor, Point cell) {
    const uint32_t *found =
        tiled_layer(editor) && tiled_layer(editor)->cells ? cell_at(editor, cell.x, cell.y) : NULL;
    if (!found || !*found)
        return;
    editor->tileset = map_tile(editor->map, *found)->tileset;
    editor->chosen = box_between(place_of(editor, *found), place_of(editor, *found));
    editor->flips = cell_flips(*found);
    editor->makes_edges = false;
}
