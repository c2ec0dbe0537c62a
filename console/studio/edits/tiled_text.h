/* Changes to the text of a Tiled file that leave every other byte as it was, so that whatever
   Tiled wrote and we do not know is kept. */
#pragma once

#include "tilemap/map.h"

/* Changes to one text, none of which may overlap. Set the first two members, and zero the rest. */
typedef struct Patch {
    Span text;
    bool is_json;
    struct Replacement *items;
    size_t count;
} Patch;

/* Appends the changed text, and releases the patch. */
void patch_finish(Patch *patch, Buffer *out);

void patch_set_text(Patch *patch, const Node *node, const char *name, const char *value);
void patch_set_number(Patch *patch, const Node *node, const char *name, double value);
void patch_set_flag(Patch *patch, const Node *node, const char *name, bool value);
void patch_remove(Patch *patch, const Node *node);
void patch_swap(Patch *patch, const Node *a, const Node *b);

/* The type follows from how the value looks, unless the property has one that it suits. An empty
   value removes it. */
void patch_set_property(Patch *patch, const Node *owner, Properties own, const char *name,
                        const char *value);
/* `cells` covers `area`. The layer keeps its encoding. */
void patch_set_cells(Patch *patch, const Map *map, const MapLayer *layer, const uint32_t *cells,
                     Box area);
/* Adds an empty one on top. */
void patch_add_layer(Patch *patch, const Map *map, LayerKind kind, const char *name);
/* A tile if `cell` is not 0, or else a rectangle, or a point if the box is empty. A tile gets the
   class and properties of the newest object that has the same tile. */
void patch_add_object(Patch *patch, const Map *map, const MapLayer *layer, Box box, uint32_t cell);

/* A .tmx of 32×16 cells, whose tiles are the 8×8 sprites of the picture at `path`. */
void tiled_write_new_map(const char *path, const uint8_t clear_rgb[3], Buffer *out);
