/* Pictures as PNG. */
#pragma once

#include "base/buffer.h"
#include "gfx/palette.h"

/* `rgb` has three bytes a pixel, row by row. */
bool png_encode_rgb(const uint8_t *rgb, int width, int height, Buffer *out);

/* The same with four bytes a pixel. */
bool png_encode_rgba(const uint8_t *rgba, int width, int height, Buffer *out);
/* `palette` has four bytes an entry. */
bool png_encode_indexed(const uint8_t *indices, int width, int height, const uint8_t *palette,
                        int palette_count, Buffer *out);

/* `colours` has an index into `palette` for each pixel, which is drawn `scale` times as large. */
bool png_encode_colours(const uint8_t *colours, int width, int height, int scale,
                        const Palette *palette, Buffer *out);
