/* The drawing registers in RAM, and the picture that they put on the display. docs/drawing.md
   describes each register. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "gfx/canvas.h"
#include "gfx/ink.h"
#include "gfx/palette.h"
#include "machine/ram.h"

typedef struct Machine Machine;

enum {
    DRAW_PALETTE = 0x5f00,
    DRAW_SCREEN_PALETTE = 0x5f10,
    DRAW_CLIP = 0x5f20, /* left, top, right, bottom */
    DRAW_MARGIN = 0x5f24,
    DRAW_PEN = 0x5f25,
    DRAW_CURSOR = 0x5f26, /* x, y */
    DRAW_CAMERA = 0x5f28, /* x, y: two bytes each */
    DRAW_SCREEN_MODE = 0x5f2c,
    DRAW_PATTERN = 0x5f31, /* two bytes */
    DRAW_PATTERN_FLAGS = 0x5f33,
    DRAW_COLOUR_FLAGS = 0x5f34,
    DRAW_LINE_IS_NEW = 0x5f35,
    DRAW_OPTIONS = 0x5f36,
    DRAW_TEXTURE_SIZE = 0x5f38,   /* x, y */
    DRAW_TEXTURE_OFFSET = 0x5f3a, /* x, y */
    DRAW_LINE_END = 0x5f3c,       /* x, y: two bytes each */
    DRAW_SHEET_PAGE = 0x5f54,
    DRAW_SCREEN_PAGE = 0x5f55,
    DRAW_MAP_PAGE = 0x5f56,
    DRAW_MAP_WIDTH = 0x5f57,
    DRAW_TEXT_MODES = 0x5f58,
    DRAW_TEXT_SIZE = 0x5f59,
    DRAW_TEXT_WIDE_SIZE = 0x5f5a,
    DRAW_TEXT_OFFSET = 0x5f5b,
    DRAW_OUTSIDE_SHEET = 0x5f59, /* these three replace those three under OPTION_OUTSIDE_VALUES */
    DRAW_OUTSIDE_MAP = 0x5f5a,
    DRAW_OUTSIDE_SCREEN = 0x5f5b,
    DRAW_PLANES = 0x5f5e,
    DRAW_RASTER_MODE = 0x5f5f,
    DRAW_SECOND_PALETTE = 0x5f60,
    DRAW_RASTER_ROWS = 0x5f70, /* a bit for each row */
    DRAW_END = 0x5f80,
};

/* The bits of DRAW_PATTERN_FLAGS, DRAW_COLOUR_FLAGS and DRAW_OPTIONS. */
enum { PATTERN_SEE_THROUGH = 1, PATTERN_ON_SPRITES = 2, PATTERN_SECOND_PALETTE = 4 };
enum { COLOUR_SETS_PATTERN = 1, COLOUR_INVERTS = 2 };
enum {
    OPTION_EVEN_CIRCLES = 0x02, /* for PICO-8 carts */
    OPTION_NO_NEW_LINE = 0x04,  /* likewise */
    OPTION_DRAW_TILE_ZERO = 0x08,
    OPTION_OUTSIDE_VALUES = 0x10,
    OPTION_NO_SCROLL = 0x40,
    OPTION_WRAP = 0x80,
};

enum { DEFAULT_PEN = 6, DEFAULT_TEXTURE_BITS = 13, PALETTE_COUNT = 3 };

/* What drawing keeps outside RAM. All zeros is the state at power-on. */
typedef struct DrawState {
    int map_page;     /* the value that a reset gives the map register */
    bool raw_text;    /* print() takes each byte as a code, and never decodes UTF-8 */
    int texture_bits; /* of the fraction in tline()'s coordinates */
    /* Positions too large for their registers. Each counts while RAM holds its low bits. */
    Point camera, line_end, cursor;
    int margin;
    OwnColours colours;
    InkPalette palette, solid_palette; /* caches; in the second, colour 0 is drawn */
} DrawState;

/* Restores every drawing register. */
void machine_reset_drawing(Machine *machine);

/* The draw (0), screen (1) or second (2) palette: its 16 bytes, and how to restore them. */
uint8_t *machine_palette(Machine *machine, int which);
void machine_reset_palette(Machine *machine, int which);

/* Keeps the part of `box` that is on the screen. */
void machine_set_clip(Machine *machine, Box box);

/* Does what `cls()` does. */
void machine_clear_screen(Machine *machine, int colour);

/* Where the sprite sheet or the screen is: `page_register` is DRAW_SHEET_PAGE or DRAW_SCREEN_PAGE.
   PICO-8 sends a cart's reads and writes of the 8 KiB at RAM_GFX or RAM_SCREEN there too. */
int machine_video_address(const Machine *machine, int page_register);

/* Fills `colours` with what the display shows, row by row, after the screen palette and screen
   mode: colours from 0 to 15, and 16 to 31 for those that a cart calls 128 to 143. */
void machine_display(const Machine *machine, uint8_t colours[SCREEN_SIZE * SCREEN_SIZE]);
