/* The studio's canvas. It has a byte for each pixel, unlike a cart's, because it shows a cart's
   colours beside shades of its own. Everything clips. */
#pragma once

#include "base/span.h"
#include "gfx/canvas.h"
#include "gfx/palette.h"
#include "studio/ui/art.h"
#include "text/layout.h"

/* Those below PALETTE_SIZE_MAX are the display's. Those from COLOUR_COUNT up are for whichever
   dialog is open. */
typedef enum Colour {
    COLOUR_BLACK = 0,
    COLOUR_WHITE = 7,
    COLOUR_RED = 8,
    COLOUR_ORANGE = 9,
    COLOUR_YELLOW = 10,
    COLOUR_GREEN = 11,
    COLOUR_BLUE = 12,
    COLOUR_PINK = 14,
    COLOUR_PEACH = 15,
    /* From the darkest up. */
    COLOUR_WELL = PALETTE_SIZE_MAX,
    COLOUR_BEAT,
    COLOUR_PANEL,
    COLOUR_RAISED,
    COLOUR_EDGE,
    COLOUR_FAINT,
    COLOUR_DIM,
    COLOUR_TEXT,
    /* Backgrounds that text can be read on. */
    COLOUR_SELECTED,
    COLOUR_ALERT,
    COLOUR_PLAYING,
    COLOUR_CHANGED,
    COLOUR_COUNT,
    COLOUR_ACCENT = COLOUR_ORANGE,
} Colour;

/* A darker colour of the same hue, for the body under a bright edge. */
int shade_of(int colour);

/* Where typed text would go. */
typedef struct Caret {
    Box box;          /* empty if nowhere */
    const Face *face; /* for letters that the studio lacks, or NULL */
} Caret;

typedef struct Surface {
    uint8_t *pixels;
    int width, height;
    Box clip;
    uint8_t rgb[UINT8_MAX + 1][3];
    Caret caret; /* the last that was painted */
} Surface;

/* Release its `pixels` with free(). */
Surface surface_new(int width, int height);
/* Gives a cart's own colours their look. One cart's can be on show at a time. */
void paint_use_palette(Surface *surface, Palette display);

static inline int box_width(Box box) {
    return box.right - box.left;
}

static inline int box_height(Box box) {
    return box.bottom - box.top;
}

static inline Point box_corner(Box box) {
    return (Point){box.left, box.top};
}

static inline Box box_inset(Box box, int x, int y) {
    return (Box){box.left + x, box.top + y, box.right - x, box.bottom - y};
}

/* Layout is done by cutting: each takes a strip off one side of `rest`, and returns it. */
Box cut_left(Box *rest, int width);
Box cut_right(Box *rest, int width);
Box cut_top(Box *rest, int height);
Box cut_bottom(Box *rest, int height);

/* Narrows the clipping box, and returns the old one for the caller to put back. */
Box paint_clip(Surface *surface, Box box);

void paint_fill(const Surface *surface, Box box, int colour);
void paint_dot(const Surface *surface, int x, int y, int colour);
/* A column of pixels between two heights in either order, both included. */
void paint_upright(const Surface *surface, int x, int y0, int y1, int colour);
/* These two leave the four corner pixels out. */
void paint_rounded(const Surface *surface, Box box, int colour);
void paint_outline(const Surface *surface, Box box, int colour);
/* Darkens everything, for a dialog to stand on. */
void paint_shade(const Surface *surface);
/* Fits a picture of one byte a pixel, whose rows are `stride` apart, to the box. Each of its
   colours is raised by `first_colour`. */
void paint_stretched(const Surface *surface, const uint8_t *colours, int stride, Point size,
                     Box box, int first_colour);
/* Enlarges a whole one. */
void paint_picture(const Surface *surface, const uint8_t *colours, Point size, Point at, int scale);

/* `art` is a drawing as in art.h. */
void paint_art(const Surface *surface, const char *art, Point at, int scale, int colour);
/* The same at its own size, and quicker. */
void paint_letter_art(const Surface *surface, const LetterArt art, Point at, int colour);
int icon_width(Icon icon);
void paint_icon(const Surface *surface, Icon icon, Point at, int scale, int colour);

/* Text is UTF-8. The painters return the x after it. */
int text_width(Span text);
/* The start of the text that fits in `width`. */
Span text_within(Span text, int width);
int paint_text(const Surface *surface, Span text, Point at, int colour);
/* Centres each character in `advance` pixels, so that columns line up. */
int paint_spaced(const Surface *surface, Span text, Point at, int advance, int colour);
void paint_glyph(const Surface *surface, const FontGlyph *glyph, Point on_baseline, int colour);
/* In the machine's 3x5 font. */
void paint_tiny(const Surface *surface, const char *text, Point at, int colour);
int paint_large(const Surface *surface, Span text, Point at, int scale, int colour);

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

/* One line in the middle of the box's height. What does not fit ends in an ellipsis. */
void paint_label(const Surface *surface, Box box, const char *text, Align align, int colour);
/* The same for a path, whose end matters most. */
void paint_tail(const Surface *surface, Box box, const char *text, int colour);
/* Breaks text into lines at spaces and line ends, and returns their height. With `surface` NULL it
   only measures. */
int paint_wrapped(const Surface *surface, Box box, const char *text, int colour);
