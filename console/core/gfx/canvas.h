/* A picture of 16 colours, and the part of it that drawing may change.

   Every function in gfx/ clips, and accepts coordinates from -GFX_RANGE to GFX_RANGE and sizes up
   to GFX_RANGE. Its time depends on how much is visible, never on those numbers. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/maths.h"

enum { GFX_RANGE = (1 << 30) - (1 << 16) };

typedef struct Point {
    int x, y;
} Point;

/* `right` and `bottom` are just outside. */
typedef struct Box {
    int left, top, right, bottom;
} Box;

typedef struct Canvas {
    uint8_t *pixels; /* two to a byte, the left one in the low four bits */
    int stride;      /* bytes in a row: CANVAS_STRIDE(width) or a larger multiple of 16 */
    Box clip;        /* within the picture; a sprite sheet is read only inside it */
} Canvas;

#define CANVAS_STRIDE(width) (((width) + 31) / 32 * 16)

static inline Canvas canvas_of(uint8_t *pixels, int width, int height) {
    return (Canvas){pixels, CANVAS_STRIDE(width), {0, 0, width, height}};
}

static inline Box box_at(int x, int y, int width, int height) {
    return (Box){x, y, x + width, y + height};
}

/* The smallest box that holds both points. */
static inline Box box_between(Point a, Point b) {
    return (Box){int_min(a.x, b.x), int_min(a.y, b.y), int_max(a.x, b.x) + 1,
                 int_max(a.y, b.y) + 1};
}

static inline Box box_overlap(Box a, Box b) {
    return (Box){int_max(a.left, b.left), int_max(a.top, b.top), int_min(a.right, b.right),
                 int_min(a.bottom, b.bottom)};
}

static inline Box box_union(Box a, Box b) {
    return (Box){int_min(a.left, b.left), int_min(a.top, b.top), int_max(a.right, b.right),
                 int_max(a.bottom, b.bottom)};
}

static inline bool box_is_empty(Box box) {
    return box.left >= box.right || box.top >= box.bottom;
}

static inline bool box_holds(Box box, int x, int y) {
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

static inline bool box_is_within(Box box, Box outer) {
    return box.left >= outer.left && box.top >= outer.top && box.right <= outer.right &&
           box.bottom <= outer.bottom;
}

/* The next three do not clip. */
static inline uint8_t *canvas_row(const Canvas *canvas, int y) {
    return canvas->pixels + y * canvas->stride;
}

static inline int canvas_get(const Canvas *canvas, int x, int y) {
    return canvas_row(canvas, y)[x >> 1] >> (x & 1) * 4 & 15;
}

/* Changes the pixel's bits that are set in `mask`, from 0 to 15, to those of `colour`. */
static inline void canvas_set(const Canvas *canvas, int x, int y, unsigned colour, unsigned mask) {
    uint8_t *pair = canvas_row(canvas, y) + (x >> 1);
    int shift = (x & 1) * 4;
    *pair ^= (*pair ^ colour << shift) & mask << shift;
}
