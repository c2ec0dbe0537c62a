/* A .cart.png: a picture that holds a cart's text. The text goes in the low bits of its pixels,
   which outlast a site that strips metadata, and only what they have no room for goes in a chunk.
   docs/sharing.md has the layout. */
#pragma once

#include "base/report.h"

enum { CART_PNG_WIDTH = 640, CART_PNG_HEIGHT = 800 };

/* Appends the PNG. `rgba` is the picture, row by row, and is changed. */
bool cart_png_encode(uint8_t *rgba, Span text, Buffer *out);

/* Whether a file is meant as one: a PNG of that size, or anything but text under that ending. */
bool cart_png_is_meant(Span bytes, const char *path);
/* Appends the cart's text. Returns false after reporting. */
bool cart_png_to_text(Span bytes, Buffer *out, const char *path, Report *report);
