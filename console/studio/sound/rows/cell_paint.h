/* One cell of the rows, as it is painted. */
#pragma once

#include "studio/sound/composer.h"

typedef struct CellLook {
    const Studio *studio;
    const Song *song;
    MusicalKey key;
    bool is_numbered;
    int widths[FIELD_COUNT];
} CellLook;

/* Instruments get the room for their whole names, as far as that leaves as much for effects. */
CellLook cell_look(const Studio *studio, int channel_width);
/* Where the last of the fields that have anything in them ends. */
int cell_ink_end(const CellLook *look, const Cell *cell, Box box);
Box cell_field_box(const CellLook *look, Box cell, Field field);
/* `instrument` is the one that the channel has. `ink` is 0 for each field's own colour. */
void cell_paint(const CellLook *look, const Cell *cell, int instrument, Box box, int ink);
