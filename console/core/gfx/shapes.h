/* Points, lines, boxes and rounded shapes. */
#pragma once

#include "gfx/brush.h"
#include "gfx/canvas.h"

static inline void gfx_point(const Canvas *canvas, int x, int y, Brush brush) {
    if (box_holds(canvas->clip, x, y))
        canvas_set(canvas, x, y, brush_pixel(brush.colours, x, y), brush_pixel(brush.mask, x, y));
}

/* Includes both ends. The pixels do not depend on their order, or on the clipping box. */
void gfx_line(const Canvas *canvas, Point from, Point to, Brush brush);

void gfx_fill(const Canvas *canvas, Box box, Brush brush);

typedef enum ShapePart { SHAPE_OUTLINE, SHAPE_INSIDE, SHAPE_OUTSIDE } ShapePart;

/* Draws a box whose corners are quarters of an ellipse. The radii are limited to what fits, so 0
   gives a rectangle and GFX_RANGE an oval. The inside includes the outline. */
void gfx_shape(const Canvas *canvas, Box box, int radius_x, int radius_y, ShapePart part,
               Brush brush);
