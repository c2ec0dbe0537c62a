/* A map as Tiled saves it, with its tilesets and templates read in. docs/maps.md has the rules.
   Nothing here changes once it is read. */
#pragma once

#include "gfx/picture.h"
#include "tilemap/markup.h"

enum {
    MAP_SIDE_MAX = 1 << 14,  /* cells */
    MAP_CELLS_MAX = 1 << 24, /* in all its layers */
    MAP_LAYERS_MAX = 1024,
    MAP_TILE_SIDE_MAX = 1024,   /* pixels */
    MAP_TILES_MAX = 1 << 16,    /* in all its tilesets */
    MAP_DISTANCE_MAX = 1 << 24, /* pixels, for any position or size */
};

/* A cell is 0 when it is empty, or else the tile's number plus one, with Tiled's flags on top. */
enum { CELL_TILE_BITS = 0x0fffffff };

static inline int cell_flips(uint32_t cell) {
    return (cell >> 31 ? FLIP_X : 0) | (cell >> 30 & 1 ? FLIP_Y : 0) |
           (cell >> 29 & 1 ? FLIP_DIAGONAL : 0);
}

static inline uint32_t cell_with_flips(uint32_t cell, int flips) {
    return (cell & CELL_TILE_BITS) | (flips & FLIP_X ? 1u << 31 : 0) |
           (flips & FLIP_Y ? 1u << 30 : 0) | (flips & FLIP_DIAGONAL ? 1u << 29 : 0);
}

typedef enum PropertyKind {
    PROPERTY_TEXT,
    PROPERTY_INTEGER,
    PROPERTY_NUMBER,
    PROPERTY_BOOLEAN,
    PROPERTY_CLASS,
} PropertyKind;

/* Where two have the same name, the later one counts. */
typedef struct Properties {
    struct Property *items;
    size_t count;
} Properties;

typedef struct Property {
    const char *name, *text;
    PropertyKind kind;
    double number; /* 1 or 0 for a boolean */
    Properties members;
    const Node *node;
} Property;

typedef enum ObjectShape {
    OBJECT_RECTANGLE,
    OBJECT_ELLIPSE,
    OBJECT_CAPSULE,
    OBJECT_POINT,
    OBJECT_POLYGON,
    OBJECT_POLYLINE,
    OBJECT_TEXT,
    OBJECT_TILE,
    OBJECT_SHAPE_COUNT,
} ObjectShape;

extern const char *const OBJECT_SHAPE_NAMES[OBJECT_SHAPE_COUNT];

typedef struct MapObject {
    int id;
    const char *name, *class, *text;
    ObjectShape shape;
    Vertex at, size; /* `at` is the file's: the point that it turns about, within its layer */
    Vertex corner;   /* its top left corner before it turns, from `at` */
    double turns;    /* anticlockwise */
    uint32_t cell;
    bool is_visible;
    Vertex *points; /* from `at` */
    size_t point_count;
    Properties inherited, properties; /* the first are its template's */
    const Node *node;
} MapObject;

typedef struct Objects {
    MapObject *items;
    size_t count;
} Objects;

typedef struct TileFrame {
    int tile; /* within the tileset */
    int64_t end_ms;
} TileFrame;

typedef struct Tile {
    const Picture *picture; /* NULL for a number that no tileset has */
    Box from;
    int tileset;
    const char *class;
    Properties properties;
    Objects shapes;
    TileFrame *frames;
    size_t frame_count;
    bool frames_stop; /* on the last, since it has no duration */
} Tile;

typedef struct MapTileset {
    const char *name;
    const char *file;          /* in which `node` is, as the cart names it */
    int first, count, columns; /* `first` is a tile's number */
    Point tile_size, offset;
    Vertex anchor; /* of its tiles as objects, from 0, 0 at the top left to 1, 1 */
    const Node *node;
} MapTileset;

typedef enum LayerKind { LAYER_TILES, LAYER_OBJECTS, LAYER_IMAGE, LAYER_GROUP } LayerKind;

extern const char *const LAYER_KIND_NAMES[];

/* Its offset, parallax, opacity and tint take in those of the groups that it is in. */
typedef struct MapLayer {
    LayerKind kind;
    const char *name, *class;
    int parent,
        end; /* places among the layers: its group's or -1, and that after its last member */
    bool is_visible, is_locked;
    Vertex offset, parallax;
    double opacity, tint[3];
    Properties properties;

    uint32_t *cells; /* row by row, over the map's `area` */
    Objects objects;
    const MapObject **drawn; /* those that are tiles, in the order in which they are drawn */
    size_t drawn_count;
    const Picture *picture; /* or NULL */
    bool repeats_x, repeats_y;
    const Node *node;
} MapLayer;

/* A file that the map was read from. The first is its own. */
typedef struct MapSource {
    char *name;
    Markup markup;
} MapSource;

typedef struct Map {
    const char *class;
    Box area; /* in cells. Only an infinite map has its corner anywhere but at 0, 0. */
    bool is_infinite, draws_leftwards, draws_upwards;
    Point tile_size;
    Box overhang; /* the most pixels by which a tile can pass each side of its cell */
    Vertex parallax_origin;
    const char *background; /* as the file has it, or NULL */
    Properties properties;
    MapLayer *layers; /* from the bottom up, with each group before its members */
    size_t layer_count;
    MapTileset *tilesets;
    size_t tileset_count;
    Tile *tiles; /* by number */
    size_t tile_count, cell_count;
    MapSource **sources;
    size_t source_count;
} Map;

void map_free(Map *map);

/* NULL for an empty cell, or for a number that no tileset has. */
static inline const Tile *map_tile(const Map *map, uint32_t cell) {
    uint32_t number = (cell & CELL_TILE_BITS) - 1;
    return number < map->tile_count && map->tiles[number].picture ? &map->tiles[number] : NULL;
}

/* The place of a cell within the area, in a layer's `cells`. */
static inline size_t map_cell_place(const Map *map, int x, int y) {
    return (size_t)(y - map->area.top) * (size_t)(map->area.right - map->area.left) +
           (size_t)(x - map->area.left);
}

/* The cells that have any of those pixels of a layer, whether or not the map has them. */
Box map_cells_under(const Map *map, Box pixels);

/* The tile that is shown for it at that time. */
const Tile *map_animate(const Map *map, const Tile *tile, int64_t time_ms);

/* Where a point of an object is, given from its `at` as if it had not turned. */
Vertex map_object_point(const MapObject *object, Vertex layer_offset, Vertex point);

/* Changes with all that a cart can read from a map but its cells and pictures. */
uint64_t map_facts_hash(const Map *map);
