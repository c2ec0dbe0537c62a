/* A PNG of any reasonable size, fitted to a cart's colours. */
#pragma once

#include "base/report.h"
#include "decode/png_read.h"
#include "gfx/palette.h"

enum {
    PICTURE_SIDE_MAX = 4096,
    /* A fitted pixel is a colour from 1 to 15, 0 if it is clear, or this if it is colour 0. */
    SOLID_ZERO = 16,
};

static inline bool pixel_is_clear(const uint8_t rgba[4]) {
    return rgba[3] < 128;
}

/* Reads RRGGBB, or AARRGGBB without its first part, with or without `#` or `0x`. */
bool colour_parse(Span text, uint8_t rgb[3]);

/* Returns false after reporting. One that is too large is refused before it is unpacked. Release
   `png->rgba` with free(), whatever the result. */
bool picture_decode(Span bytes, Where where, PngPicture *png, Report *report);

typedef struct Fit {
    uint8_t *pixels;   /* row by row; release with free() */
    int changed_count; /* of pixels whose colour the cart lacks */
    bool has_clear;
} Fit;

/* Gives each pixel the nearest colour. `key` is a colour that counts as clear, or NULL. */
Fit picture_fit(const PngPicture *png, const OwnColours *own, const uint8_t *key);
