/* The carts in a folder. Only their names are read at first, so that any number opens at once. */
#pragma once

#include "convert/cartridge/label.h"
#include "shelf/marks.h"

enum { TILE_NAMES_MAX = 100000 };

typedef struct Label {
    uint8_t colours[LABEL_SIZE * LABEL_SIZE];
    Palette palette;
} Label;

typedef struct Tile {
    char *path;
    const char *name; /* the end of that, from the shelf's folder on */
    char *title;      /* the cart's own once it has been read, and until then its file's */
    char *fault;      /* why it does not open, or NULL */
    bool was_read;
    int ranks[MARK_COUNT]; /* its place in each list of marks, from 1, or 0 */
    Label *label;          /* only while it is on show, or lately was */
    int64_t shown_frame;
} Tile;

typedef struct Tiles {
    Tile *items; /* by name */
    size_t count;
} Tiles;

/* Looks in every folder inside too, leaving out what is hidden. `folder` ends with a slash.
   Returns false after reporting that it cannot be read, or holds more than TILE_NAMES_MAX names. */
bool tiles_find(Tiles *tiles, const char *folder, Report *report);
/* Reads its title, or finds its fault. */
void tile_read(Tile *tile, bool keeps_label);
/* Takes the first of the report's errors. */
void tile_set_fault(Tile *tile, const Report *report);
/* Whether each word is in its title or its name, in any letter case. */
bool tile_matches(const Tile *tile, Span words);
void tiles_free(Tiles *tiles);
