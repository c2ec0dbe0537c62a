#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "tilemap/reader.h"

/* Returns NULL after reporting. The tile is valid until the next is asked for. */
static Tile *tile_at(MapReader *reader, const Node *node, int id) {
    Map *map = reader->map;
    MapTileset *tileset = &map->tilesets[map->tileset_count - 1];
    if (id >= MAP_TILES_MAX - tileset->first) {
        reader_fail(reader, node, "this passes the limit of %d tiles in a map's tilesets",
                    MAP_TILES_MAX);
        return NULL;
    }
    tileset->count = int_max(tileset->count, id + 1);
    while (map->tile_count <= (size_t)tileset->first + (size_t)id)
        ARRAY_PUSH(map->tiles, map->tile_count)->class = "";
    map->tiles[tileset->first + id].tileset = (int)map->tileset_count - 1;
    return &map->tiles[tileset->first + id];
}

/* A picture that has grown since the map was saved must not take the next tileset's numbers. */
static void cut_picture(MapReader *reader, MapTileset *tileset, const Picture *picture, int room) {
    const Node *node = tileset->node;
    int margin = (int)read_whole(reader, node, "margin", 0, MAP_TILE_SIDE_MAX, 0);
    int spacing = (int)read_whole(reader, node, "spacing", 0, MAP_TILE_SIDE_MAX, 0);
    Point size = tileset->tile_size, pitch = {size.x + spacing, size.y + spacing};
    int columns = int_max(0, picture->colours.clip.right - margin + spacing) / pitch.x;
    int rows = int_max(0, picture->colours.clip.bottom - margin + spacing) / pitch.y;
    tileset->columns = columns;
    Tile *tile;
    for (int id = 0; id < int_min(columns * rows, room) && (tile = tile_at(reader, node, id));
         id++) {
        tile->picture = picture;
        tile->from = box_at(margin + id % columns * pitch.x, margin + id / columns * pitch.y,
                            size.x, size.y);
    }
}

static void read_own_picture(MapReader *reader, const Node *node, Tile *tile) {
    const Picture *picture = read_picture(reader, node);
    if (!picture)
        return;
    Box whole = picture->colours.clip;
    int x = (int)read_whole(reader, node, "x", 0, whole.right - 1, 0);
    int y = (int)read_whole(reader, node, "y", 0, whole.bottom - 1, 0);
    tile->picture = picture;
    tile->from = box_at(x, y, (int)read_whole(reader, node, "width", 1, whole.right, whole.right),
                        (int)read_whole(reader, node, "height", 1, whole.bottom, whole.bottom));
}

static void read_frames(MapReader *reader, const MapTileset *tileset, const Node *node,
                        Tile *tile) {
    int64_t end_ms = 0;
    bool is_json = reader->source->markup.is_json;
    EACH_ITEM(frame, is_json ? node : node_part(node, "animation"), "frame", "animation") {
        int id = (int)read_whole(reader, frame, "tileid", 0, MAP_TILES_MAX, -1);
        int64_t duration_ms = read_whole(reader, frame, "duration", 0, INT32_MAX, 0);
        if (id >= tileset->count || !reader->map->tiles[tileset->first + id].picture)
            reader_fail(reader, frame, "this frame is tile %d, which the tileset does not have",
                        id);
        if (tile->frames_stop || !reader_count_part(reader, frame))
            return;
        end_ms += duration_ms;
        tile->frames_stop = !duration_ms;
        *ARRAY_PUSH(tile->frames, tile->frame_count) = (TileFrame){id, end_ms};
    }
}

static void read_tiles(MapReader *reader, MapTileset *tileset, int room) {
    const Node *old_form = node_part(tileset->node, "tiles");
    if (old_form && old_form->kind != NODE_LIST)
        reader_fail(reader, old_form, "this is Tiled's JSON from before 1.2; save it again");
    /* Pictures come first, since a frame may name a later tile. */
    for (int is_second = 0; is_second <= 1; is_second++) {
        EACH_ITEM(node, tileset->node, "tile", "tiles") {
            int id = (int)read_whole(reader, node, "id", 0, MAP_TILES_MAX, -1);
            Tile *tile = id < room && !reader->has_failed ? tile_at(reader, node, id) : NULL;
            if (tile && !is_second) {
                read_own_picture(reader, node, tile);
            } else if (tile && !tile->properties.count && !tile->shapes.count && !tile->frames) {
                tile->class = read_class(node, "");
                tile->properties = read_properties(reader, node);
                tile->shapes = read_objects(reader, node_part(node, "objectgroup"));
                read_frames(reader, tileset, node, tile);
            }
        }
    }
}

static Vertex read_anchor(const Node *node) {
    Span name = span_of(node_text(node, "objectalignment", "unspecified"));
    if (span_is(name, "unspecified"))
        return (Vertex){0, 1};
    return (Vertex){span_ends_with(name, "left")    ? 0
                    : span_ends_with(name, "right") ? 1
                                                    : 0.5,
                    span_starts_with(name, "top")      ? 0
                    : span_starts_with(name, "bottom") ? 1
                                                       : 0.5};
}

static void read_tileset(MapReader *reader, const Node *node, int first, int room) {
    Map *map = reader->map;
    const Node *offset = node_part(node, "tileoffset");
    const Picture *picture = read_picture(reader, node);
    int least = picture != NULL, most = MAP_TILE_SIDE_MAX, widest = picture ? most : INT16_MAX;
    MapTileset *tileset = ARRAY_PUSH(map->tilesets, map->tileset_count);
    *tileset = (MapTileset){.name = node_text(node, "name", ""),
                            .file = reader->source->name,
                            .first = first,
                            .anchor = read_anchor(node),
                            .node = node};
    tileset->tile_size.x = (int)read_whole(reader, node, "tilewidth", least, widest, 0);
    tileset->tile_size.y = (int)read_whole(reader, node, "tileheight", least, widest, 0);
    tileset->offset.x = (int)read_whole(reader, offset, "x", -most, most, 0);
    tileset->offset.y = (int)read_whole(reader, offset, "y", -most, most, 0);
    if (span_is(span_of(node_text(node, "tilerendersize", "")), "grid"))
        reader_fail(reader, node,
                    "a tile render size of 'grid' is not supported; choose 'Tile Size' in Tiled");
    if (span_is(span_of(node_text(node, "fillmode", "")), "preserve-aspect-fit"))
        reader_fail(
            reader, node,
            "the fill mode 'preserve-aspect-fit' is not supported; choose 'Stretch' in Tiled");
    if (picture)
        cut_picture(reader, tileset, picture, room);
    read_tiles(reader, tileset, room);
}

static void measure_overhang(Map *map) {
    Box *most = &map->overhang;
    for (size_t i = 0; i < map->tile_count; i++) {
        const Tile *tile = &map->tiles[i];
        if (!tile->picture)
            continue;
        Point offset = map->tilesets[tile->tileset].offset;
        int side = int_max(tile->from.right - tile->from.left, tile->from.bottom - tile->from.top);
        *most = (Box){int_max(most->left, -offset.x),
                      int_max(most->top, side - map->tile_size.y - offset.y),
                      int_max(most->right, side - map->tile_size.x + offset.x),
                      int_max(most->bottom, offset.y)};
    }
}

void read_tilesets(MapReader *reader, const Node *root) {
    const MapSource *own = reader->source;
    EACH_ITEM(node, root, "tileset", "tilesets") {
        const Node *next = node_next_item(node), *path = node_field(node, "source");
        int first = (int)read_whole(reader, node, "firstgid", 1, MAP_TILES_MAX, 0);
        int end =
            next ? (int)read_whole(reader, next, "firstgid", first, MAP_TILES_MAX, 0) : INT32_MAX;
        const MapSource *source = path ? reader_follow(reader, path) : own;
        if (reader->has_failed)
            return;
        if (path && !node_field(source->markup.root, "tilewidth"))
            reader_fail(reader, path, "'%s' is not a tileset", source->name);
        reader->source = source;
        read_tileset(reader, path ? source->markup.root : node, first - 1, end - first);
        reader->source = own;
    }
    measure_overhang(reader->map);
}

bool check_cell(MapReader *reader, const Node *node, uint32_t cell) {
    return !(cell & CELL_TILE_BITS) || map_tile(reader->map, cell) ||
           reader_fail(reader, node,
                       "this uses tile %u, which no tileset has; its picture may have been cropped",
                       (unsigned)(cell & CELL_TILE_BITS) - 1);
}
