#include "gfx/shapes.h"

#include <math.h>

#include "gfx/packed.h"

/* Paints `count` blocks, `step` bytes apart. */
static inline void fill_column(uint8_t *at, int count, int step, PixelBlock colours,
                               PixelBlock mask) {
    for (int i = 0; i < count; i++)
        block_paint(at + i * step, colours, mask);
}

void gfx_fill(const Canvas *canvas, Box box, Brush brush) {
    box = box_overlap(box, canvas->clip);
    if (box_is_empty(box))
        return;
    bool rows_differ = rotate_left(brush.colours, 16) != brush.colours ||
                       rotate_left(brush.mask, 16) != brush.mask;
    int period_bits = rows_differ ? 2 : 0, step = canvas->stride << period_bits;
    for (int y = box.top; y < int_min(box.top + (1 << period_bits), box.bottom); y++) {
        PixelBlock colours = block_of(brush_row(brush.colours, y));
        PixelBlock mask = block_of(brush_row(brush.mask, y));
        uint8_t *row = canvas_row(canvas, y);
        int count = ((box.bottom - 1 - y) >> period_bits) + 1;
        for (int x = block_start(box.left); x < box.right; x += BLOCK_PIXELS)
            fill_column(row + (x >> 1), count, step, colours,
                        mask & block_between(x, box.left, box.right));
    }
}

/* Two rows inside the clipping box that are painted alike. They may be the same row. */
typedef struct RowPair {
    int upper, lower;
} RowPair;

/* Paints from `left` to just before `right`. */
SPECIALISED void fill_spans(const Canvas *canvas, RowPair rows, int left, int right, bool solid,
                            Brush brush) {
    left = int_max(left, canvas->clip.left);
    right = int_min(right, canvas->clip.right);
    if (left >= right)
        return;
    uint8_t *upper = canvas_row(canvas, rows.upper), *lower = canvas_row(canvas, rows.lower);
    PixelBlock edge = ~block_prefix(left - block_start(left));
    for (int x = block_start(left); x < right; x += BLOCK_PIXELS, edge = block_of(UINT32_MAX)) {
        edge &= block_prefix(int_min(right - x, BLOCK_PIXELS));
        brush_block(upper + (x >> 1), rows.upper, edge, solid, brush);
        brush_block(lower + (x >> 1), rows.lower, edge, solid, brush);
    }
}

/* How far a quarter ellipse reaches along the row `rise` rows from its centre. The curve has the
   nearest pixel on each row and the nearest on each column, and either may be the further. */
static inline int corner_reach(int radius_x, int radius_y, int rise) {
    if (rise <= 0)
        return radius_x;
    double near = radius_y - rise, far = radius_y + rise;
    double on_row = sqrt(near * far), on_column = sqrt((near + 0.5) * (far - 0.5));
    if (radius_x != radius_y) {
        on_row = on_row * radius_x / radius_y;
        on_column = on_column * radius_x / radius_y;
    }
    return int_max((int)(on_row + 0.5), (int)on_column);
}

typedef struct Rounded {
    Box box;
    int radius_x, radius_y;
} Rounded;

/* The pixels left out at each end of the row `depth` rows in from the top or the bottom. */
static inline int rounded_inset(const Rounded *shape, int depth) {
    return shape->radius_x -
           corner_reach(shape->radius_x, shape->radius_y, shape->radius_y - depth);
}

/* The outline is what a row has beyond `outer_inset`, which is its outer neighbour's. */
SPECIALISED void rounded_rows(const Canvas *canvas, Box box, RowPair rows, int inset,
                              int outer_inset, ShapePart part, bool solid, Brush brush) {
    int left = box.left + inset, right = box.right - inset;
    if (part == SHAPE_INSIDE) {
        fill_spans(canvas, rows, left, right, solid, brush);
    } else if (part == SHAPE_OUTSIDE) {
        fill_spans(canvas, rows, canvas->clip.left, left, solid, brush);
        fill_spans(canvas, rows, right, canvas->clip.right, solid, brush);
    } else {
        int width = int_max(outer_inset - inset, 1);
        fill_spans(canvas, rows, left, left + width, solid, brush);
        fill_spans(canvas, rows, right - width, right, solid, brush);
    }
}

/* Draws the `depth_count` rows at the top and at the bottom, in pairs. */
SPECIALISED void rounded_ends(Canvas canvas, const Rounded *shape, int depth_count, ShapePart part,
                              bool solid, Brush brush) {
    Box box = shape->box;
    /* Depth is the distance to the nearer end, so the visible rows have one range of depths. */
    int first = int_max(0, int_min(canvas.clip.top - box.top, box.bottom - canvas.clip.bottom));
    int end =
        int_min(depth_count, int_min(canvas.clip.bottom - box.top, box.bottom - canvas.clip.top));
    if (first >= end)
        return;
    int outer_inset = first ? rounded_inset(shape, first - 1) : (box.right - box.left + 1) / 2;
    for (int depth = first; depth < end; depth++) {
        int inset = rounded_inset(shape, depth);
        int upper = box.top + depth, lower = box.bottom - 1 - depth;
        bool upper_shows = upper >= canvas.clip.top && upper < canvas.clip.bottom;
        bool lower_shows = lower >= canvas.clip.top && lower < canvas.clip.bottom;
        if (upper_shows || lower_shows)
            rounded_rows(&canvas, box,
                         (RowPair){upper_shows ? upper : lower, lower_shows ? lower : upper}, inset,
                         outer_inset, part, solid, brush);
        outer_inset = inset;
    }
}

/* The usual filled circle: one colour, and clear of the clipping box's edges. */
static void fill_plain_ends(Canvas canvas, Box box, int radius, PixelBlock colours) {
    uint8_t *upper = canvas_row(&canvas, box.top), *lower = canvas_row(&canvas, box.bottom - 1);
    for (int rise = radius; rise > 0; rise--, upper += canvas.stride, lower -= canvas.stride) {
        int inset = radius - corner_reach(radius, radius, rise);
        int left = box.left + inset, last = box.right - 1 - inset;
        int byte = block_start(left) >> 1, last_byte = block_start(last) >> 1;
        PixelBlock edge = ~block_prefix(left & (BLOCK_PIXELS - 1));
        for (; byte < last_byte; byte += sizeof(PixelBlock), edge = block_of(UINT32_MAX)) {
            block_paint(upper + byte, colours, edge);
            block_paint(lower + byte, colours, edge);
        }
        edge &= block_prefix((last & (BLOCK_PIXELS - 1)) + 1);
        block_paint(upper + byte, colours, edge);
        block_paint(lower + byte, colours, edge);
    }
}

static void fill_around(const Canvas *canvas, Box hole, Brush brush) {
    Box all = canvas->clip;
    gfx_fill(canvas, (Box){all.left, all.top, all.right, hole.top}, brush);
    gfx_fill(canvas, (Box){all.left, hole.top, hole.left, hole.bottom}, brush);
    gfx_fill(canvas, (Box){hole.right, hole.top, all.right, hole.bottom}, brush);
    gfx_fill(canvas, (Box){all.left, hole.bottom, all.right, all.bottom}, brush);
}

void gfx_shape(const Canvas *canvas, Box box, int radius_x, int radius_y, ShapePart part,
               Brush brush) {
    if (box_is_empty(box_overlap(box, canvas->clip))) {
        if (part == SHAPE_OUTSIDE)
            gfx_fill(canvas, canvas->clip, brush);
        return;
    }
    Rounded shape = {box, int_clamp(radius_x, 0, (box.right - box.left - 1) / 2),
                     int_clamp(radius_y, 0, (box.bottom - box.top - 1) / 2)};
    int curved = shape.radius_y;
    if (part == SHAPE_INSIDE) {
        if (brush_is_solid(brush) && shape.radius_x == curved && box_is_within(box, canvas->clip))
            fill_plain_ends(*canvas, box, curved, block_of((uint32_t)brush.colours));
        else if (brush_is_solid(brush))
            rounded_ends(*canvas, &shape, curved, SHAPE_INSIDE, true, brush);
        else
            rounded_ends(*canvas, &shape, curved, SHAPE_INSIDE, false, brush);
        gfx_fill(canvas, (Box){box.left, box.top + curved, box.right, box.bottom - curved}, brush);
    } else if (part == SHAPE_OUTSIDE) {
        rounded_ends(*canvas, &shape, curved, SHAPE_OUTSIDE, false, brush);
        fill_around(canvas, box, brush);
    } else {
        int top = box.top + curved + 1, bottom = box.bottom - curved - 1;
        rounded_ends(*canvas, &shape, curved + 1, SHAPE_OUTLINE, false, brush);
        gfx_fill(canvas, (Box){box.left, top, box.left + 1, bottom}, brush);
        gfx_fill(canvas, (Box){box.right - 1, top, box.right, bottom}, brush);
    }
}
