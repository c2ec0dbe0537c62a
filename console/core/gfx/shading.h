/* Private to gfx/: applying an Ink to packed pixels. */
#pragma once

#include "gfx/ink.h"
#include "gfx/packed.h"

/* Each is a special case of the next, and faster. */
typedef enum Shading { SHADING_PLAIN, SHADING_PALETTE, SHADING_ANY } Shading;

static inline Shading shading_of(const Ink *ink) {
    if (ink->colour_pairs || ink->planes != 0xff)
        return SHADING_ANY;
    return ink->palette->plain ? SHADING_PLAIN : SHADING_PALETTE;
}

typedef struct ShadedWord {
    uint32_t colours, mask;
} ShadedWord;

typedef struct ShadedBlock {
    PixelBlock colours, mask;
} ShadedBlock;

ShadedWord shade_any_word(const Ink *ink, uint32_t pixels, int x, int y);

/* `x` and `y` are where the word goes on the canvas. */
SPECIALISED ShadedWord shade_word(const Ink *ink, Shading shading, uint32_t pixels, int x, int y) {
    if (shading == SHADING_ANY)
        return shade_any_word(ink, pixels, x, y);
    if (shading == SHADING_PLAIN) {
        uint32_t any = pixels | pixels >> 1;
        return (ShadedWord){pixels, ((any | any >> 2) & EVERY_PIXEL) * 15};
    }
    const uint64_t *pairs = ink->palette->pairs;
    uint64_t both = pairs[pixels & 0xff] | pairs[pixels >> 8 & 0xff] << 8 |
                    pairs[pixels >> 16 & 0xff] << 16 | pairs[pixels >> 24] << 24;
    return (ShadedWord){(uint32_t)both, ~(uint32_t)(both >> 32)};
}

SPECIALISED ShadedBlock shade_block(const Ink *ink, Shading shading, PixelBlock pixels, int y) {
    if (shading == SHADING_PLAIN) {
        PixelBlock any = pixels | pixels >> 1;
        any = (any | any >> 2) & EVERY_PIXEL;
        return (ShadedBlock){pixels, (any << 4) - any};
    }
    ShadedWord a = shade_word(ink, shading, pixels[0], 0, y);
    ShadedWord b = shade_word(ink, shading, pixels[1], 0, y);
    ShadedWord c = shade_word(ink, shading, pixels[2], 0, y);
    ShadedWord d = shade_word(ink, shading, pixels[3], 0, y);
    return (ShadedBlock){{a.colours, b.colours, c.colours, d.colours},
                         {a.mask, b.mask, c.mask, d.mask}};
}
