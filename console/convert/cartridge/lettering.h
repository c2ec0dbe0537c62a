/* Sets a title or a name in the cart's own fonts and the console's, as a mask of pixels. */
#pragma once

#include "cart/cart.h"
#include "text/catalog.h"

enum { LETTERING_SIZE = 256 };

typedef struct Lettering {
    Catalog own, builtin;
    TextLayout layout;
    /* The text that was set last. */
    int width, height, line_count;
    uint8_t pixels[CANVAS_STRIDE(LETTERING_SIZE) * LETTERING_SIZE];
} Lettering;

/* The cart must outlive it. */
Lettering *lettering_new(const Cart *cart);
void lettering_free(Lettering *lettering);

/* Wraps at `width`, which is at most LETTERING_SIZE. Lines are centred on the widest. */
void lettering_set(Lettering *lettering, const char *text, int width);
bool lettering_has_ink(Lettering *lettering, int x, int y);
