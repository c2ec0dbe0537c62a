/* Drawing over a frame from machine_display(), whatever the cart's registers hold. Colours are
   indices from 0 to 31 into PALETTE_RGB. */
#pragma once

#include <stdint.h>

#include "base/span.h"

/* Includes both corners. */
void overlay_fill(uint8_t *colours, int x0, int y0, int x1, int y1, int colour);

/* Draws one line in the built-in font and returns the x after it. With `colours` NULL it only
   measures. Control codes are blanks. */
int overlay_text(uint8_t *colours, Span utf8, int x, int y, int colour);
