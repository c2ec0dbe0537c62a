/* Where the parts of the shelf are, for drawing and for the pointer alike. */
#pragma once

#include "shelf/shelf.h"

extern const char *const TAB_NAMES[TAB_COUNT];

typedef struct ShelfLayout {
    int unit; /* a pixel of text; a label is 64 of them */
    Box tabs[TAB_COUNT], query, letters, tiles, footer;
    int columns, pitch_x, pitch_y;
} ShelfLayout;

ShelfLayout shelf_layout(const Shelf *shelf);
Box layout_letter(const ShelfLayout *layout, int letter);
/* The label of the tile at that place in the list. */
Box layout_tile(const ShelfLayout *layout, int index, int scroll);
/* The places in the list of the first tile that shows, and of the one after the last. */
int layout_first_shown(const ShelfLayout *layout, const Shelf *shelf);
int layout_end_shown(const ShelfLayout *layout, const Shelf *shelf);
