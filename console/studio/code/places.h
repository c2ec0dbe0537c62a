/* From the places that a cart's messages name to lines of the project's documents. */
#pragma once

#include "studio/shell/shell.h"

/* A line of the project, from 0. */
typedef struct Place {
    Document *document; /* NULL if it is in nothing that the code tab shows */
    int line;
} Place;

/* `cart` is the one that was made from the project. */
Place place_in(Studio *studio, const Cart *cart, Where where);
/* Appends "main.lua:12". */
void place_write(Studio *studio, Place place, Buffer *out);
/* Takes `file:line:` off a line of a report. */
bool take_where(const Cart *cart, Span *message, Where *where);
