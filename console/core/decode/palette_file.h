/* A cart's own colours, from a PNG, a .hex list or a GIMP .gpl palette. */
#pragma once

#include "cart/cart.h"

/* Whether the name ends in .hex or .gpl. A PNG is a palette only where a cart says so. */
bool palette_file_is_text(const char *name);

/* `name` gives the format, and `start` is as for lines_of(). Returns false after reporting. */
bool palette_file_read(Span bytes, const char *name, Where start, OwnColours *own, Report *report);

/* Sets the cart's `colours` from the file that its `palette:` setting names. */
bool palette_file_apply(Cart *cart, Report *report);
