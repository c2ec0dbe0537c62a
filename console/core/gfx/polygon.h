/* Filled polygons, whose corners may lie between pixels. */
#pragma once

#include "gfx/brush.h"
#include "gfx/canvas.h"

/* Pixel 0, 0 covers from 0, 0 to 1, 1. */
typedef struct Vertex {
    double x, y;
} Vertex;

enum { POLYGON_CORNERS_MAX = 1024 };

/* Is given a run of pixels on one row, from `left` to just before `right`. */
typedef void SpanPainter(void *context, int y, int left, int right);

/* Finds the pixels within `clip` whose centres are inside, by the even-odd rule. A centre on an
   edge belongs to the polygon to its right or below it, so two that share an edge leave no gap and
   never overlap. Corners must be within GFX_RANGE. */
void polygon_spans(Box clip, const Vertex *corners, int count, SpanPainter *paint, void *context);

void gfx_polygon(const Canvas *canvas, const Vertex *corners, int count, Brush brush);
