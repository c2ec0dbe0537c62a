/* The map itself and its layers. */
#include "tilemap/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "decode/picture.h"

/* Returns -1 for a node that is no layer. */
static int layer_kind_of(const MapReader *reader, const Node *node) {
    static const char *const NAMES[][2] = {[LAYER_TILES] = {"layer", "tilelayer"},
                                           [LAYER_OBJECTS] = {"objectgroup", "objectgroup"},
                                           [LAYER_IMAGE] = {"imagelayer", "imagelayer"},
                                           [LAYER_GROUP] = {"group", "group"}};
    bool is_json = reader->source->markup.is_json;
    const char *name = is_json ? node_text(node, "type", "") : node->name;
    for (size_t kind = 0; kind < COUNT_OF(NAMES) && node->kind == NODE_ELEMENT; kind++)
        if (strcmp(name, NAMES[kind][is_json]) == 0)
            return (int)kind;
    return -1;
}

static void read_look(MapReader *reader, const Node *node, MapLayer *layer) {
    const Node *tint = node_field(node, "tintcolor"), *mode = node_field(node, "mode");
    uint8_t rgb[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    if (tint && !colour_parse(span_of(tint->text), rgb))
        reader_fail(reader, tint, "'%.*s' is not a colour; write six hex digits",
                    SPAN_QUOTE(span_of(tint->text)));
    else if (tint && tint->text[0] == '#' && strlen(tint->text) == strlen("#aarrggbb"))
        layer->opacity *=
            (hex_digit_value(tint->text[1]) * 16 + hex_digit_value(tint->text[2])) / 255.0;
    if (mode && strcmp(mode->text, "normal") != 0)
        reader_fail(reader, mode,
                    "the blend mode '%.*s' is not supported; choose 'Normal' in Tiled",
                    SPAN_QUOTE(span_of(mode->text)));
    for (int part = 0; part < 3; part++)
        layer->tint[part] *= rgb[part] / 255.0;
    layer->opacity *= fmin(fmax(read_number(reader, node, "opacity", 1), 0), 1);
    /* An image layer had a position before layers had offsets. */
    const Node *placed = layer->kind == LAYER_IMAGE && !node_field(node, "offsetx") ? node : NULL;
    layer->offset.x += read_number(reader, node, "offsetx", read_number(reader, placed, "x", 0));
    layer->offset.y += read_number(reader, node, "offsety", read_number(reader, placed, "y", 0));
    layer->parallax.x *= read_number(reader, node, "parallaxx", 1);
    layer->parallax.y *= read_number(reader, node, "parallaxy", 1);
    layer->is_visible = read_flag(reader, node, "visible", true);
    layer->is_locked = read_flag(reader, node, "locked", false);
}

static void list_layers(MapReader *reader, const Node *group, int parent) {
    static const MapLayer PLAIN = {.parallax = {1, 1}, .opacity = 1, .tint = {1, 1, 1}};
    Map *map = reader->map;
    const Node *list = reader->source->markup.is_json ? node_part(group, "layers") : group;
    for (const Node *node = list ? list->first : NULL; node && !reader->has_failed;
         node = node->next) {
        int kind = layer_kind_of(reader, node), place = (int)map->layer_count;
        if (kind < 0 && list != group)
            reader_fail(reader, node, "a layer of the type '%.*s' is not supported",
                        SPAN_QUOTE(span_of(node_text(node, "type", ""))));
        if (kind < 0)
            continue;
        if (place == MAP_LAYERS_MAX)
            reader_fail(reader, node, "this passes the limit of %d layers", MAP_LAYERS_MAX);
        MapLayer layer = parent < 0 ? PLAIN : map->layers[parent];
        layer.kind = (LayerKind)kind;
        layer.name = node_text(node, "name", "");
        layer.class = node_text(node, "class", "");
        layer.parent = parent;
        layer.node = node;
        read_look(reader, node, &layer);
        *ARRAY_PUSH(map->layers, map->layer_count) = layer;
        if (kind == LAYER_GROUP)
            list_layers(reader, node, place);
        map->layers[place].end = (int)map->layer_count;
    }
}

/* An infinite map is as large as its chunks and its stated size together. */
static void measure(MapReader *reader, const Node *root) {
    Map *map = reader->map;
    Box *area = &map->area;
    area->right = (int)read_whole(reader, root, "width", !map->is_infinite, MAP_SIDE_MAX, -1);
    area->bottom = (int)read_whole(reader, root, "height", !map->is_infinite, MAP_SIDE_MAX, -1);
    *area = box_at(0, 0, int_max(area->right, 1), int_max(area->bottom, 1));
    uint64_t layer_count = 0;
    for (size_t i = 0; i < map->layer_count; i++) {
        layer_count += map->layers[i].kind == LAYER_TILES;
        for (const Node *chunk = layer_first_chunk(map->layers[i].node); chunk && map->is_infinite;
             chunk = node_next_item(chunk))
            *area = box_union(*area, read_chunk_area(reader, chunk));
    }
    int width = area->right - area->left, height = area->bottom - area->top;
    uint64_t count = layer_count * (uint64_t)width * (uint64_t)height;
    if (count > MAP_CELLS_MAX)
        reader_fail(reader, root,
                    "%d layers of %dx%d pass the limit of %d cells in a map; split it",
                    (int)layer_count, width, height, MAP_CELLS_MAX);
    else if (reader->art->cell_count + count > ART_CELLS_MAX)
        reader_fail(reader, root, "with this, the cart's open maps pass the limit of %d cells",
                    ART_CELLS_MAX);
    map->cell_count = (size_t)count;
}

static int compare_depths(const void *a, const void *b) {
    const MapObject *first = *(const MapObject *const *)a, *second = *(const MapObject *const *)b;
    if (first->at.y != second->at.y)
        return first->at.y < second->at.y ? -1 : 1;
    return (first > second) - (first < second);
}

static void read_contents(MapReader *reader, MapLayer *layer) {
    const Node *node = layer->node;
    layer->properties = read_properties(reader, node);
    if (layer->kind == LAYER_TILES) {
        read_cells(reader, layer);
    } else if (layer->kind == LAYER_IMAGE) {
        layer->picture = read_picture(reader, node);
        layer->repeats_x = read_flag(reader, node, "repeatx", false);
        layer->repeats_y = read_flag(reader, node, "repeaty", false);
    } else if (layer->kind == LAYER_OBJECTS) {
        layer->objects = read_objects(reader, node);
        for (size_t i = 0; i < layer->objects.count; i++)
            if (layer->objects.items[i].shape == OBJECT_TILE)
                *ARRAY_PUSH(layer->drawn, layer->drawn_count) = &layer->objects.items[i];
        if (layer->drawn_count && strcmp(node_text(node, "draworder", ""), "index") != 0)
            qsort(layer->drawn, layer->drawn_count, sizeof(const MapObject *), compare_depths);
    }
}

static void read_root(MapReader *reader, const Node *root) {
    Map *map = reader->map;
    const char *kind = reader->source->markup.is_json ? node_text(root, "type", "map") : root->name;
    const Node *orientation = node_field(root, "orientation");
    if (strcmp(kind, "map") != 0)
        reader_fail(reader, root, "this is a %.*s, not a map", SPAN_QUOTE(span_of(kind)));
    if (orientation && strcmp(orientation->text, "orthogonal") != 0)
        reader_fail(reader, orientation,
                    "%.*s maps are not supported; choose 'Orthogonal' in Tiled",
                    SPAN_QUOTE(span_of(orientation->text)));
    Span order = span_of(node_text(root, "renderorder", ""));
    map->draws_leftwards = span_starts_with(order, "left");
    map->draws_upwards = span_ends_with(order, "up");
    map->class = node_text(root, "class", "");
    map->background = node_text(root, "backgroundcolor", NULL);
    map->is_infinite = read_flag(reader, root, "infinite", false);
    map->tile_size.x = (int)read_whole(reader, root, "tilewidth", 1, MAP_TILE_SIDE_MAX, 0);
    map->tile_size.y = (int)read_whole(reader, root, "tileheight", 1, MAP_TILE_SIDE_MAX, 0);
    map->parallax_origin.x = read_number(reader, root, "parallaxoriginx", 0);
    map->parallax_origin.y = read_number(reader, root, "parallaxoriginy", 0);
    map->properties = read_properties(reader, root);
    list_layers(reader, root, -1);
    measure(reader, root);
    read_tilesets(reader, root);
    for (size_t i = 0; i < map->layer_count && !reader->has_failed; i++)
        read_contents(reader, &map->layers[i]);
}

Map *map_read(Art *art, const CartFile *file, Report *report) {
    MapReader reader = {.art = art, .map = memory_new(1, sizeof(Map)), .report = report};
    if ((reader.source = reader_open(&reader, file)))
        read_root(&reader, reader.source->markup.root);
    if (!reader.has_failed)
        return reader.map;
    map_free(reader.map);
    return NULL;
}
