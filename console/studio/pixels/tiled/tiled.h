/* The editor of Tiled's maps, which shares the map tab. The document is the file's text: every edit
   patches that, and the map is then read again, so undo, recovery and reloading need nothing more.
 */
#pragma once

#include "studio/edits/tiled_text.h"
#include "studio/shell/shell.h"
#include "tilemap/art.h"

typedef enum TiledTool {
    TILED_PENCIL,
    TILED_ERASER,
    TILED_FILL,
    TILED_BOX,
    TILED_SELECT
} TiledTool;

typedef struct TiledEditor {
    Cart *cart;
    Art art;
    Map *map; /* NULL if it does not read. A gesture draws on its cells. */
    Report faults;
    const Document *read_from;
    int64_t read_at; /* the history's count of changes, or -1 */

    int layer, object; /* the second is -1 for none */
    int tileset, flips;
    Box chosen; /* on the tileset, in tiles */
    TiledTool tool;
    bool makes_edges;

    bool is_held, is_held_by_key;
    Point start, last; /* in cells */
    uint32_t *before;

    int zoom; /* a power of two */
    Point scroll, scroll_at_press, tiles_scroll;
    Box view;
    ListView layers;
} TiledEditor;

static inline TiledEditor *tiled_of(Studio *studio) {
    return studio_state(studio, EDITOR_TILED);
}

/* NULL without a map, or one that has layers. */
static inline MapLayer *tiled_layer(const TiledEditor *editor) {
    return editor->map && editor->map->layer_count ? &editor->map->layers[editor->layer] : NULL;
}

static inline MapObject *tiled_object(const TiledEditor *editor) {
    return editor->object < 0 ? NULL : &tiled_layer(editor)->objects.items[editor->object];
}

/* files.c */
void tiled_settle(Studio *studio);
void tiled_release(void *state);
Patch tiled_begin(Studio *studio);
/* Makes the patch an edit, unless the map would then not read. */
void tiled_store(Studio *studio, Patch *patch, const char *label);
/* Offers the cart's own map, its Tiled maps and a new one. */
void tiled_choose_map(Studio *studio, int unused);

/* tools.c */
int tiled_columns(const TiledEditor *editor);
/* The tile at that place on the tileset, or 0. */
uint32_t tiled_tile_at(const TiledEditor *editor, int x, int y);
/* In pixels of its layer, as if it had not turned. */
Box tiled_object_box(const MapObject *object);
void tiled_press(Studio *studio, Point cell);
void tiled_drag(Studio *studio, Point cell);
void tiled_lift(Studio *studio);
void tiled_cancel(Studio *studio);
void tiled_pick(TiledEditor *editor, Point cell);
