/* A full-colour picture for charts. Drawing is clipped, and colours are 0xRRGGBB. */
#pragma once

#include <stdint.h>

enum { PLOT_GLYPH_WIDTH = 8, PLOT_GLYPH_HEIGHT = 10 };

typedef struct Plot {
    uint8_t *rgb; /* three bytes a pixel */
    int width, height;
} Plot;

void plot_fill(const Plot *plot, int x, int y, int width, int height, uint32_t colour);
/* Draws UTF-8 text in the console's font, in capitals. Returns the x after it. */
int plot_text(const Plot *plot, int x, int y, const char *text, uint32_t colour);
/* `share` is of `to`, from 0 to 1. */
uint32_t plot_blend(uint32_t from, uint32_t to, double share);
