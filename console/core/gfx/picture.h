/* Pictures of any size that may have clear pixels, drawn upright, turned or on a triangle. */
#pragma once

#include "gfx/canvas.h"
#include "gfx/ink.h"
#include "gfx/polygon.h"

typedef struct Picture {
    Canvas colours; /* read only inside its clipping box */
    /* Laid out as the colours are, with 0 for each clear pixel and 15 for the rest. NULL if none is
       clear. */
    uint8_t *solid;
} Picture;

/* Returns -1 for a clear pixel, or one outside the picture. */
int picture_get(const Picture *picture, int x, int y);

enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4 /* swaps x and y, before the other two */ };

/* Copies `from` at its own size, with its top left corner at `at` once it has been flipped. */
void gfx_picture(const Canvas *canvas, const Picture *picture, Box from, Point at, int flips,
                 const Ink *ink);

/* Where a box of a picture goes: its corner, and what a step right and a step down in it add. */
typedef struct Pose {
    Vertex corner, across, down;
} Pose;

/* Fits a box of `size` pixels, flipped, to the upright rectangle at `corner`. */
Pose pose_fitted(Point size, int flips, Vertex corner, Vertex extent);
/* Turns it anticlockwise about 0, 0, and then moves it by `to`. */
Pose pose_turned(Pose pose, double turns, Vertex to);

/* A pixel's centre that falls within this of a picture's next pixel counts as being on that one,
   so that rounding never decides between the two. */
#define SAMPLE_BIAS 0x1p-20

/* Each pixel shows what lies under its centre. Any numbers are safe. */
void gfx_picture_posed(const Canvas *canvas, const Picture *picture, Box from, const Pose *pose,
                       const Ink *ink);

typedef struct TexturedVertex {
    Vertex at, texture; /* the second counts from the corner of the picture's clipping box */
    double depth;       /* above 0; equal depths give no perspective */
} TexturedVertex;

/* Covers the pixels of gfx_polygon(). The picture repeats in every direction. */
void gfx_textured_triangle(const Canvas *canvas, const Picture *picture,
                           const TexturedVertex corners[3], const Ink *ink);
