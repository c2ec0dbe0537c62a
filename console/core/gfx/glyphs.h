/* Text in the built-in font, and single glyphs of any font. */
#pragma once

#include "base/span.h"
#include "gfx/brush.h"
#include "gfx/canvas.h"

/* Draws a line of P8SCII codes with its top left corner at `at`, and returns the x after it, which
   must be within GFX_RANGE. Control codes are blank. */
int gfx_text(const Canvas *canvas, Span codes, Point at, Brush brush);

enum { BITMAP_WIDTH = 32 };

/* Paints a pixel for each bit that is set in `rows`. The lowest bit is the leftmost. */
void gfx_bitmap(const Canvas *canvas, const uint32_t *rows, int row_count, Point at, Brush brush);

/* Row `y` of a glyph of the built-in font, as gfx_bitmap() takes it. */
uint8_t glyph_bits(uint8_t code, int y);
