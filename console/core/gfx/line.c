#include <stdlib.h>

#include "gfx/packed.h"
#include "gfx/shapes.h"
#include "gfx/stepping.h"

static void skip_steps(LineWalk *walk, int64_t steps) {
    int skipped = steps < walk->count ? (int)steps : walk->count;
    walk->along += skipped;
    walk->across += skipped * walk->slope;
    walk->count -= skipped;
}

/* Keeps the steps whose place across the line is from `low` to just before `high`. */
static void clip_across(LineWalk *walk, int low, int high) {
    int64_t least = low * STEP_ONE, most = high * STEP_ONE - 1, speed = llabs(walk->slope);
    int64_t to_entry = walk->slope < 0 ? walk->across - most : least - walk->across;
    if (to_entry > 0)
        skip_steps(walk, speed ? (to_entry + speed - 1) / speed : walk->count);
    int64_t to_exit = walk->slope < 0 ? walk->across - least : most - walk->across;
    if (to_exit < 0)
        walk->count = 0;
    else if (speed && to_exit < (walk->count - 1) * speed)
        walk->count = (int)(to_exit / speed) + 1;
}

LineWalk line_walk(Box clip, Point from, Point to) {
    if (box_is_empty(box_overlap(clip, box_between(from, to))))
        return (LineWalk){0};
    bool steep = abs(to.y - from.y) > abs(to.x - from.x);
    if (steep) {
        from = (Point){from.y, from.x};
        to = (Point){to.y, to.x};
        clip = (Box){clip.top, clip.left, clip.bottom, clip.right};
    }
    Point start = from.x <= to.x ? from : to, end = from.x <= to.x ? to : from;
    LineWalk walk = {
        .steep = steep,
        .along = start.x,
        .count = int_min(end.x + 1, clip.right) - start.x,
        .across = start.y * STEP_ONE + STEP_ONE / 2,
        .slope = step_size(end.y - start.y, int_max(end.x - start.x, 1)),
    };
    skip_steps(&walk, int_max(clip.left - start.x, 0));
    clip_across(&walk, clip.top, clip.bottom);
    return walk;
}

SPECIALISED void paint_walk(Canvas canvas, LineWalk walk, bool steep, bool solid, Brush brush) {
    static const uint8_t HALF[2] = {0x0f, 0xf0};
    for (int along = walk.along; along < walk.along + walk.count; along++) {
        int across = (int)(walk.across >> 32);
        int x = steep ? across : along, y = steep ? along : across;
        walk.across += walk.slope;
        if (solid) {
            uint8_t *pair = canvas_row(&canvas, y) + (x >> 1);
            *pair ^= (*pair ^ brush.colours) & HALF[x & 1];
        } else {
            canvas_set(&canvas, x, y, brush_pixel(brush.colours, x, y),
                       brush_pixel(brush.mask, x, y));
        }
    }
}

void gfx_line(const Canvas *canvas, Point from, Point to, Brush brush) {
    if (from.y == to.y) {
        gfx_fill(canvas, box_between(from, to), brush);
        return;
    }
    LineWalk walk = line_walk(canvas->clip, from, to);
    if (!brush_is_solid(brush))
        paint_walk(*canvas, walk, walk.steep, false, brush);
    else if (walk.steep)
        paint_walk(*canvas, walk, true, true, brush);
    else
        paint_walk(*canvas, walk, false, true, brush);
}
