/* Seeded random calls, each drawn by gfx/ and by a plain per-pixel reference, then compared. */
#pragma once

#include "gfx/brush.h"
#include "gfx/canvas.h"
#include "gfx/ink.h"

typedef struct Scene {
    uint64_t seed;
    int width, height;
    /* Each is allocated at its exact size, so that the sanitizer sees any stray access. */
    Canvas actual, expected, sheet;

    /* What `brush` and `ink` were made from, for the reference. */
    uint8_t colour_pair, planes, palette[16], colour_pairs[16];
    uint16_t pattern;
    bool see_through;

    Brush brush;
    InkPalette prepared;
    Ink ink;
} Scene;

/* Calls `draw` many times on canvases of several sizes, each time with a new clipping box, brush
   and ink. It must make one call on `actual` and paint what that should do with expect_*(). */
void scene_check(void (*draw)(Scene *scene));

/* Includes both ends. */
int scene_random(Scene *scene, int low, int high);
bool scene_one_in(Scene *scene, int count);
/* Usually on or near the canvas, and sometimes very far from it. */
Point scene_point(Scene *scene);

int pixel_of(const Canvas *canvas, int x, int y);

/* Both clip. */
void expect_brush(Scene *scene, int x, int y);
void expect_ink(Scene *scene, int x, int y, int colour);

/* If the line has a pixel at `at`, returns how many steps that is from `from`; otherwise -1. */
int reference_line_step(Point from, Point to, Point at);

#define EACH_PIXEL(scene, x, y)                                                                    \
    for (int(y) = (scene)->actual.clip.top; (y) < (scene)->actual.clip.bottom; (y)++)              \
        for (int(x) = (scene)->actual.clip.left; (x) < (scene)->actual.clip.right; (x)++)
