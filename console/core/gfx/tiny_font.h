/* The built-in font: PICO-8's, which Lexaloffle Games released as CC0. */
#pragma once

#include <stdint.h>

enum {
    FONT_FIRST_GLYPH = 16, /* lower codes are controls, and blank */
    FONT_FIRST_WIDE = 128,
    FONT_ROWS = 5,
    FONT_ADVANCE = 4, /* twice this from FONT_FIRST_WIDE up */
    FONT_LINE_HEIGHT = 6,
};

/* Rows packed like a canvas's, with 15 in each pixel that is drawn. */
extern const uint32_t FONT_GLYPHS[256][FONT_ROWS];

static inline int font_advance(uint8_t code) {
    return code < FONT_FIRST_WIDE ? FONT_ADVANCE : 2 * FONT_ADVANCE;
}
