/* One glyph of print(), in either font and with any effect. */
#pragma once

#include "machine/draw/registers.h"

/* Up to TEXT_CUSTOM_FONT, these are the bits of DRAW_TEXT_MODES. */
enum {
    TEXT_MODES_APPLY = 0x01,
    TEXT_PADDING = 0x02,
    TEXT_WIDE = 0x04,
    TEXT_TALL = 0x08,
    TEXT_BACKGROUND = 0x10,
    TEXT_INVERT = 0x20,
    TEXT_STRIPES = 0x40,
    TEXT_CUSTOM_FONT = 0x80,
    TEXT_UNDERLINE = 0x100,
    TEXT_WRAP = 0x200,
    TEXT_HOLLOW = 0x400, /* only the outline is drawn */
};

/* The header of the font at RAM_FONT. */
enum {
    CUSTOM_FONT_WIDTH = RAM_FONT,
    CUSTOM_FONT_WIDE_WIDTH,
    CUSTOM_FONT_HEIGHT,
    CUSTOM_FONT_OFFSET_X,
    CUSTOM_FONT_OFFSET_Y,
    CUSTOM_FONT_FLAGS,
    CUSTOM_FONT_TAB_WIDTH,
    CUSTOM_FONT_ADJUSTMENTS = RAM_FONT + 8,
};
enum { CUSTOM_FONT_ADJUSTED = 1, CUSTOM_FONT_TABS_FROM_HOME = 2 };

enum { GLYPH_SIZE = 8, OUTLINE_IN_PEN = -1 };

typedef struct TextStyle {
    int modes;
    int width, wide_width, height; /* of a cell, or 0 for the font's own */
    Point offset;
    int background;
    int outline; /* a bit for each of the eight neighbours, in reading order */
    int outline_colour;
} TextStyle;

typedef struct Glyph {
    uint8_t rows[GLYPH_SIZE]; /* the lowest bit is the leftmost */
    int width, height;        /* of its cell, before TEXT_WIDE and TEXT_TALL double them */
    Point offset;
} Glyph;

Glyph glyph_of(const Machine *machine, const TextStyle *style, uint8_t code);

static inline int glyph_width(const Glyph *glyph, const TextStyle *style) {
    return style->modes & TEXT_WIDE ? 2 * glyph->width : glyph->width;
}

static inline int glyph_height(const Glyph *glyph, const TextStyle *style) {
    return style->modes & TEXT_TALL ? 2 * glyph->height : glyph->height;
}

/* Draws in the pen's colour, with the cell's top left corner at `at` on the screen. */
void glyph_draw(Machine *machine, const Glyph *glyph, const TextStyle *style, Point at);
