#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "tilemap/reader.h"
#include "tilemap/references.h"

static void read_points(MapReader *reader, const Node *node, const char *shape, MapObject *object) {
    object->point_count = 0;
    EACH_ITEM(point, node, "", shape) {
        Vertex at = {read_number(reader, point, "x", 0), read_number(reader, point, "y", 0)};
        if (reader_count_part(reader, point))
            *ARRAY_PUSH(object->points, object->point_count) = at;
    }
    Span rest = span_of(node_text(node_part(node, shape), "points", ""));
    for (Span pair, x; (pair = span_take_word(&rest)).size && reader_count_part(reader, node);) {
        Vertex *at = ARRAY_PUSH(object->points, object->point_count);
        if (!span_take_until(&pair, ',', &x) || !span_to_double(x, &at->x) ||
            !span_to_double(pair, &at->y) || fmax(fabs(at->x), fabs(at->y)) > MAP_DISTANCE_MAX)
            reader_fail(reader, node, "a point of this %s is not two numbers, such as 8,16", shape);
    }
}

static void read_shape(MapReader *reader, const Node *node, MapObject *object) {
    for (ObjectShape shape = OBJECT_ELLIPSE; shape < OBJECT_TILE; shape++) {
        const char *name = OBJECT_SHAPE_NAMES[shape];
        const Node *part = node_part(node, name);
        if (!part && !read_flag(reader, node, name, false))
            continue;
        object->shape = shape;
        if (part && shape == OBJECT_TEXT)
            object->text = node_text(part, "text", part->text);
        if (shape == OBJECT_POLYGON || shape == OBJECT_POLYLINE)
            read_points(reader, node, name, object);
    }
}

/* What the node leaves out stays as its template had it. */
static void read_fields(MapReader *reader, const Node *node, MapObject *object) {
    object->name = node_text(node, "name", object->name);
    object->class = read_class(node, object->class);
    object->size.x = read_number(reader, node, "width", object->size.x);
    object->size.y = read_number(reader, node, "height", object->size.y);
    if (node_field(node, "rotation"))
        object->turns = 0 - read_number(reader, node, "rotation", 0) / 360;
    object->cell = (uint32_t)read_whole(reader, node, "gid", 0, UINT32_MAX, object->cell);
    object->is_visible = read_flag(reader, node, "visible", object->is_visible);
    read_shape(reader, node, object);
}

/* A template numbers its tile by a tileset of its own, which the map has too. */
static uint32_t renumbered(MapReader *reader, const Node *template, uint32_t cell) {
    const Node *own = node_part(template, "tileset");
    char *file = map_resolve_path(reader->source->name, node_text(own, "source", ""));
    const MapTileset *tileset = NULL;
    for (size_t i = 0; i < reader->map->tileset_count; i++)
        if (span_is(span_of(file), reader->map->tilesets[i].file))
            tileset = &reader->map->tilesets[i];
    if (!tileset)
        reader_fail(reader, template, "this template's tileset '%s' is not in the map; add it",
                    file);
    free(file);
    if (!tileset)
        return 0;
    return cell + (uint32_t)(tileset->first + 1 -
                             read_whole(reader, own, "firstgid", 1, MAP_TILES_MAX, 1));
}

static void read_template(MapReader *reader, const Node *path, MapObject *object) {
    const MapSource *own = reader->source, *template = reader_follow(reader, path);
    const Node *node = template ? node_part(template->markup.root, "object") : NULL;
    if (!node) {
        reader_fail(reader, path, "'%s' is not an object template", path->text);
        return;
    }
    reader->source = template;
    read_fields(reader, node, object);
    object->inherited = read_properties(reader, node);
    if (object->cell)
        object->cell = renumbered(reader, template->markup.root, object->cell);
    reader->source = own;
}

static void take_from_tile(const Map *map, const Tile *tile, MapObject *object) {
    Vertex anchor = map->tilesets[tile->tileset].anchor;
    object->shape = OBJECT_TILE;
    object->class = *object->class ? object->class : tile->class;
    object->size.x = object->size.x ? object->size.x : tile->from.right - tile->from.left;
    object->size.y = object->size.y ? object->size.y : tile->from.bottom - tile->from.top;
    object->corner = (Vertex){-anchor.x * object->size.x, -anchor.y * object->size.y};
}

Objects read_objects(MapReader *reader, const Node *group) {
    Objects objects = {0};
    EACH_ITEM(node, group, "object", "objects") {
        if (reader->has_failed)
            break;
        MapObject *object = ARRAY_PUSH(objects.items, objects.count);
        *object = (MapObject){.name = "", .class = "", .is_visible = true, .node = node};
        if (node_field(node, "template"))
            read_template(reader, node_field(node, "template"), object);
        read_fields(reader, node, object);
        object->id = (int)read_whole(reader, node, "id", 0, INT32_MAX - 1, 0);
        object->at.x = read_number(reader, node, "x", 0);
        object->at.y = read_number(reader, node, "y", 0);
        object->properties = read_properties(reader, node);
        if (check_cell(reader, node, object->cell) && object->cell & CELL_TILE_BITS)
            take_from_tile(reader->map, map_tile(reader->map, object->cell), object);
    }
    return objects;
}
