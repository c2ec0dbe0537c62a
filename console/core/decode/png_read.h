/* Decodes a PNG of any colour type, depth and interlacing. */
#pragma once

#include "base/span.h"

typedef enum PngColours {
    PNG_AS_SHOWN,  /* in sRGB, whatever the file's gamma */
    PNG_AS_STORED, /* with every bit as it is */
} PngColours;

typedef enum PngResult { PNG_DECODED, PNG_TOO_LARGE, PNG_DAMAGED } PngResult;

typedef struct PngPicture {
    unsigned width, height;
    bool has_alpha;
    int palette_count; /* 0 unless it is indexed */
    uint8_t palette[256][4];
    uint8_t *rgba; /* four bytes a pixel, row by row. Release with free(), whatever the result. */
    char damage[200]; /* what is wrong with a damaged one */
} PngPicture;

bool png_has_signature(Span bytes);
/* A picture that is too large gives its size, and is not unpacked. */
PngResult png_decode(Span bytes, PngColours colours, unsigned width_max, unsigned height_max,
                     PngPicture *picture);
