#include "gfx/polygon.h"

#include <stdlib.h>

#include "gfx/shapes.h"

/* The first pixel from `low` to `high` whose centre is not before `edge`. */
static int first_pixel_from(double edge, int low, int high) {
    edge -= 0.5;
    if (!(edge > low))
        return low;
    return edge >= high ? high : (int)edge + ((int)edge < edge);
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

void polygon_spans(Box clip, const Vertex *corners, int count, SpanPainter *paint, void *context) {
    if (box_is_empty(clip))
        return;
    int top = clip.bottom, bottom = clip.top, crossings[POLYGON_CORNERS_MAX];
    for (int i = 0; i < count; i++) {
        int y = first_pixel_from(corners[i].y, clip.top, clip.bottom);
        top = int_min(top, y);
        bottom = int_max(bottom, y);
    }
    for (int y = top; y < bottom; y++) {
        double centre = y + 0.5;
        size_t found = 0;
        for (int i = 0, last = count - 1; i < count; last = i++) {
            if ((corners[i].y <= centre) == (corners[last].y <= centre))
                continue;
            /* Always from the top, so that an edge rounds alike in both polygons that have it. */
            bool rises = corners[i].y <= centre;
            Vertex upper = corners[rises ? i : last], lower = corners[rises ? last : i];
            double x = upper.x + (centre - upper.y) * (lower.x - upper.x) / (lower.y - upper.y);
            crossings[found++] = first_pixel_from(x, clip.left, clip.right);
        }
        if (found > 2)
            qsort(crossings, found, sizeof *crossings, compare_ints);
        for (size_t i = 0; i + 1 < found; i += 2)
            if (crossings[i] != crossings[i + 1])
                paint(context, y, int_min(crossings[i], crossings[i + 1]),
                      int_max(crossings[i], crossings[i + 1]));
    }
}

typedef struct Filling {
    const Canvas *canvas;
    Brush brush;
} Filling;

static void fill_span(void *context, int y, int left, int right) {
    const Filling *filling = context;
    gfx_fill(filling->canvas, (Box){left, y, right, y + 1}, filling->brush);
}

void gfx_polygon(const Canvas *canvas, const Vertex *corners, int count, Brush brush) {
    polygon_spans(canvas->clip, corners, count, fill_span, &(Filling){canvas, brush});
}
