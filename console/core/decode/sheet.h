/* The sprite sheet as a PNG: any picture fitted to the palette, and a cart's included sheet. */
#pragma once

#include "cart/cart.h"
#include "gfx/canvas.h"

enum { SHEET_SIZE = 128, SPRITE_SIZE = 8 };

/* What the file holds before it is fitted to the palette. */
typedef struct SheetOriginal {
    uint8_t rgba[SHEET_SIZE * SHEET_SIZE]
                [4];  /* SHEET_SIZE to a row, and `blank` outside the picture */
    uint8_t blank[4]; /* clear if any pixel is, and otherwise black */
    bool has_alpha;
    int palette_count; /* 0 unless it is indexed */
    uint8_t palette[256][4];
} SheetOriginal;

typedef struct SheetPicture {
    int width, height;
    int fitted_count;                         /* of pixels whose colour the palette lacks */
    uint8_t colours[SHEET_SIZE * SHEET_SIZE]; /* SHEET_SIZE to a row, and 0 outside the picture */
    SheetOriginal original;
    OwnColours own;
    Point page;   /* where it is in the file's picture */
    bool is_part; /* of a picture larger than the sheet */
} SheetPicture;

/* Gives each pixel the nearest of the 16 colours, or 0 if it is mostly transparent. A picture
   larger than the sheet is refused before it is unpacked. */
bool sheet_decode(Span png, const char *path, const OwnColours *own, SheetPicture *picture,
                  Report *report);

/* The same for as much as fits the sheet, from `page` on, of a picture of any size. */
bool sheet_decode_page(Span png, const char *path, const OwnColours *own, Point page,
                       SheetPicture *picture, Report *report);

/* Appends the picture as a PNG, with `colours` drawn over it. A pixel that has the colour that it
   was fitted to stays as it was, and the picture grows only by the sprites that are drawn beyond
   it. A part is put back into `whole`, the file that it came from, which does not grow. */
void sheet_encode(const SheetPicture *picture, const uint8_t *colours, Span whole, Buffer *out);

/* Between a colour for each pixel and the packed form of CartData. */
void sheet_pack(const uint8_t *colours, CartData *data);
void sheet_unpack(const CartData *data, uint8_t *colours);

/* Whether an included file of that name is the sheet: sprites.png or NAME.sprites.png. */
bool sheet_is_named(const char *name);
/* Reads the cart's palette, and puts its included sheet, if it has one, in place of its __gfx__. */
bool sheet_apply(Cart *cart, Report *report);
