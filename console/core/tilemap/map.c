#include "tilemap/map.h"

#include <stdlib.h>

#include "base/hash.h"

const char *const OBJECT_SHAPE_NAMES[OBJECT_SHAPE_COUNT] = {
    "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"};

const char *const LAYER_KIND_NAMES[] = {"tiles", "objects", "image", "group"};

static void free_properties(Properties properties) {
    for (size_t i = 0; i < properties.count; i++)
        free_properties(properties.items[i].members);
    free(properties.items);
}

static void free_objects(Objects objects) {
    for (size_t i = 0; i < objects.count; i++) {
        free_properties(objects.items[i].inherited);
        free_properties(objects.items[i].properties);
        free(objects.items[i].points);
    }
    free(objects.items);
}

void map_free(Map *map) {
    if (!map)
        return;
    for (size_t i = 0; i < map->layer_count; i++) {
        free_properties(map->layers[i].properties);
        free_objects(map->layers[i].objects);
        free(map->layers[i].drawn);
        free(map->layers[i].cells);
    }
    for (size_t i = 0; i < map->tile_count; i++) {
        free_properties(map->tiles[i].properties);
        free_objects(map->tiles[i].shapes);
        free(map->tiles[i].frames);
    }
    for (size_t i = 0; i < map->source_count; i++) {
        markup_free(&map->sources[i]->markup);
        free(map->sources[i]->name);
        free(map->sources[i]);
    }
    free_properties(map->properties);
    free(map->sources);
    free(map->tiles);
    free(map->tilesets);
    free(map->layers);
    free(map);
}

Box map_cells_under(const Map *map, Box pixels) {
    Point size = map->tile_size;
    return (Box){int_divide_down(pixels.left, size.x), int_divide_down(pixels.top, size.y),
                 int_divide_down(pixels.right - 1, size.x) + 1,
                 int_divide_down(pixels.bottom - 1, size.y) + 1};
}

/* As in Tiled, a frame is still on show at the very moment of its end. */
const Tile *map_animate(const Map *map, const Tile *tile, int64_t time_ms) {
    if (!tile->frame_count)
        return tile;
    size_t low = 0, high = tile->frame_count - 1;
    if (!tile->frames_stop && time_ms)
        time_ms = (time_ms - 1) % tile->frames[high].end_ms + 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (time_ms > tile->frames[middle].end_ms)
            low = middle + 1;
        else
            high = middle;
    }
    return &map->tiles[map->tilesets[tile->tileset].first + tile->frames[low].tile];
}

Vertex map_object_point(const MapObject *object, Vertex layer_offset, Vertex point) {
    Vertex at = {object->at.x + layer_offset.x, object->at.y + layer_offset.y};
    return pose_turned((Pose){.corner = point}, object->turns, at).corner;
}

static uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    return hash_bytes(hash, (Span){(const char *)numbers, count * sizeof *numbers});
}

#define HASH_NUMBERS(hash, ...)                                                                    \
    hash_numbers(hash, (double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__} / sizeof(double))

static uint64_t hash_texts(uint64_t hash, const char *a, const char *b) {
    return hash_bytes(hash_bytes(hash, span_of(a ? a : "")), span_of(b ? b : ""));
}

static uint64_t hash_properties(uint64_t hash, Properties properties) {
    for (size_t i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        hash = hash_texts(HASH_NUMBERS(hash, property->kind), property->name, property->text);
        hash = hash_properties(hash, property->members);
    }
    return hash;
}

static uint64_t hash_objects(uint64_t hash, Objects objects) {
    for (size_t i = 0; i < objects.count; i++) {
        const MapObject *object = &objects.items[i];
        hash = HASH_NUMBERS(hash, object->id, object->shape, object->at.x, object->at.y,
                            object->size.x, object->size.y, object->corner.x, object->corner.y,
                            object->turns, object->cell, object->is_visible);
        for (size_t j = 0; j < object->point_count; j++)
            hash = HASH_NUMBERS(hash, object->points[j].x, object->points[j].y);
        hash = hash_texts(hash_texts(hash, object->name, object->class), object->text, NULL);
        hash = hash_properties(hash_properties(hash, object->inherited), object->properties);
    }
    return hash;
}

uint64_t map_facts_hash(const Map *map) {
    uint64_t hash = HASH_NUMBERS(0, map->area.left, map->area.top, map->area.right,
                                 map->area.bottom, map->tile_size.x, map->tile_size.y);
    hash = hash_properties(hash_texts(hash, map->class, map->background), map->properties);
    for (size_t i = 0; i < map->layer_count; i++) {
        const MapLayer *layer = &map->layers[i];
        hash = HASH_NUMBERS(hash, layer->kind, layer->parent, layer->offset.x, layer->offset.y);
        hash = hash_properties(hash_texts(hash, layer->name, layer->class), layer->properties);
        hash = hash_objects(hash, layer->objects);
    }
    for (size_t i = 0; i < map->tile_count; i++) {
        const Tile *tile = &map->tiles[i];
        hash = hash_texts(HASH_NUMBERS(hash, tile->picture != NULL), tile->class, NULL);
        hash = hash_objects(hash_properties(hash, tile->properties), tile->shapes);
    }
    return hash;
}
