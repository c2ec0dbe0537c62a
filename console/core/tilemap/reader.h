/* Private to tilemap/: turning the trees of a map's files into a Map. Reading goes on after a fault
   with harmless values, and only the first fault is reported. */
#pragma once

#include "tilemap/art.h"

/* Returns NULL after reporting. The map's pictures stay the art's. */
Map *map_read(Art *art, const CartFile *file, Report *report);

typedef struct MapReader {
    Art *art;
    Map *map;
    const MapSource *source; /* the file in hand */
    Report *report;
    size_t part_count; /* of properties and points, which templates can multiply */
    bool has_failed;
} MapReader;

/* fields.c */
bool reader_fail(MapReader *reader, const Node *node, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Returns false after reporting that the map has too many parts. */
bool reader_count_part(MapReader *reader, const Node *node);
/* Each reports a value that is not of its kind, or out of range. */
double read_number(MapReader *reader, const Node *node, const char *name, double fallback);
int64_t read_whole(MapReader *reader, const Node *node, const char *name, int64_t low, int64_t high,
                   int64_t fallback);
bool read_flag(MapReader *reader, const Node *node, const char *name, bool fallback);
const char *read_class(const Node *node, const char *fallback);
Properties read_properties(MapReader *reader, const Node *owner);
/* Parses the file, once for each map. Returns NULL after reporting. */
const MapSource *reader_open(MapReader *reader, const CartFile *file);
/* The same for the file that a field names. */
const MapSource *reader_follow(MapReader *reader, const Node *field);
/* The picture of a tileset, tile or image layer. NULL if it has none, and after reporting. */
const Picture *read_picture(MapReader *reader, const Node *owner);

/* tilesets.c */
void read_tilesets(MapReader *reader, const Node *root);
/* Reports a cell whose tile no tileset has. */
bool check_cell(MapReader *reader, const Node *node, uint32_t cell);

/* objects.c */
Objects read_objects(MapReader *reader, const Node *group);

/* cells.c */
/* Where the cells of a tile layer are, in one piece or several. */
const Node *layer_first_chunk(const Node *layer);
Box read_chunk_area(MapReader *reader, const Node *chunk);
void read_cells(MapReader *reader, MapLayer *layer);
