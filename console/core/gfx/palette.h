/* The display's colours: PICO-8's two palettes, which Lexaloffle Games released as CC0, and any
   that a cart has chosen in place of the first 16. */
#pragma once

#include <stdint.h>

enum {
    CART_COLOURS = 16,
    STANDARD_COLOURS = 32,
    /* Where a shown picture has a cart's own colours, and those at half their brightness. The
       standard ones stay, so that menus and messages can be read whatever the cart chose. */
    OWN_COLOURS_START = STANDARD_COLOURS,
    DIMMED_COLOURS_START = OWN_COLOURS_START + CART_COLOURS,
    PALETTE_SIZE_MAX = DIMMED_COLOURS_START + CART_COLOURS,
};

/* Red, green and blue. Entries 16 to 31 are the colours that a cart calls 128 to 143. */
extern const uint8_t PALETTE_RGB[STANDARD_COLOURS][3];

/* What a cart's colours 0 to 15 look like. Zeroed, they are the standard ones. */
typedef struct OwnColours {
    int count; /* that the cart chose; the rest repeat those */
    uint8_t rgb[CART_COLOURS][3];
} OwnColours;

/* Gives each colour past `count` whichever chosen one is nearest to its standard look. */
void own_colours_complete(OwnColours *own);
const uint8_t *own_colour_rgb(const OwnColours *own, int colour);
uint8_t own_colour_nearest(const OwnColours *own, const uint8_t rgb[3]);

/* Where colour 0 is in a shown picture. */
static inline int own_colours_start(const OwnColours *own) {
    return own->count ? OWN_COLOURS_START : 0;
}

/* What the indices of a picture stand for. */
typedef struct Palette {
    int count; /* a power of two */
    uint8_t rgb[PALETTE_SIZE_MAX][3];
} Palette;

/* For a shown picture, as session_picture() gives it. */
Palette palette_for_display(const OwnColours *own);
/* For sprites and the label, in which 0 to 15 are the cart's colours. */
Palette palette_for_art(const OwnColours *own);

/* The place of the one among `choices` that looks most like the colour. */
uint8_t colour_nearest(const uint8_t (*choices)[3], int count, const uint8_t rgb[3]);
