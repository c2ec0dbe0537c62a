/* Draws a layout within its box. */
#pragma once

#include "gfx/brush.h"
#include "text/layout.h"

enum { PAINT_BANDS_MAX = 16 };

/* Twice the part of the spare room that goes before the text. */
typedef enum TextAlign { TEXT_AT_LOW, TEXT_AT_MIDDLE, TEXT_AT_HIGH } TextAlign;

/* A box of no width or height is a line on which the text is aligned. */
typedef struct TextBox {
    int x, y, width, height;
    TextAlign across, down;
    int line_height, ascent;
} TextBox;

typedef struct TextPaint {
    Brush bands[PAINT_BANDS_MAX]; /* from the top of a line to its foot */
    int band_count;
    bool has_outline, has_shadow;
    Brush outline, shadow;
} TextPaint;

/* The top left corner of that line. */
Point layout_line_corner(const TextLayout *layout, const TextBox *box, int line);
/* All the pixels that layout_paint() would touch. */
Box layout_bounds(const TextLayout *layout, const TextBox *box, const TextPaint *paint);
void layout_paint(const Canvas *canvas, const TextLayout *layout, const TextBox *box,
                  const TextPaint *paint);
