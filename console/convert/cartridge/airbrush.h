/* Smooth shapes in full colour, for the cartridge's plastic. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Tint {
    float red, green, blue; /* from 0 to 255 */
} Tint;

Tint tint_of(uint32_t rgb);
Tint tint_mix(Tint from, Tint to, float share);
/* Towards white for a positive share, and towards black for a negative one. */
Tint tint_lit(Tint tint, float share);
/* Whether dark writing reads better on it than light. */
bool tint_is_pale(Tint tint);

typedef struct Picture {
    uint8_t *rgba;
    int width, height;
} Picture;

/* A rectangle with round corners. Its top right corner may be cut off at a slant. */
typedef struct Slab {
    float left, top, right, bottom, radius, cut;
} Slab;

/* Paints over one pixel. `cover` is from 0 to 1. */
void airbrush_dab(const Picture *picture, int x, int y, Tint tint, float cover);
/* Paints the slab, shading from `upper` to `lower`. A positive `relief` is the width of a rim that
   is lit as if the slab stood out; a negative one sinks it. */
void airbrush_slab(const Picture *picture, Slab slab, Tint upper, Tint lower, float relief);
