/* What turns the pixels of a sprite into those that are painted. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In a palette entry, any of these bits makes the colour transparent. */
enum { INK_TRANSPARENT_BITS = 0xf0 };

/* A palette prepared for use. Zeroed, it is the palette of all zeros; keep it between calls. */
typedef struct InkPalette {
    uint8_t entries[16];
    bool plain; /* every colour is itself, and only 0 is transparent */
    /* For each two pixels: their new colours, and from bit 32 a mask of the transparent ones. */
    uint64_t pairs[256];
} InkPalette;

/* Quick when the palette is the plain one, or has not changed. */
void ink_palette_set(InkPalette *palette, const uint8_t entries[16]);

typedef struct Ink {
    const InkPalette *palette;
    uint8_t planes; /* as for brush_on_planes(); 0xff changes every bit */
    /* Unless this is NULL, each colour that leaves the palette picks one of these 16 pairs, which
       is painted as by brush_patterned(). */
    const uint8_t *colour_pairs;
    uint16_t pattern;
    bool see_through;
} Ink;
