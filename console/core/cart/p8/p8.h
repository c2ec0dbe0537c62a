/* What is particular to PICO-8's carts, which cart_parse() and cart_write() otherwise treat as any
   other. docs/pico8.md describes the files. */
#pragma once

#include "audio/numbered/data.h"
#include "cart/cart.h"
#include "dialect/dialect.h"

#define P8_SIGNATURE "pico-8 cartridge"
/* It takes the version. */
#define P8_FIRST_LINES P8_SIGNATURE " // http://www.pico-8.com\nversion %d\n"

enum {
    P8_VERSION = 43,  /* of PICO-8 0.2.7 */
    P8_MAP_ROWS = 32, /* in CartData's map; the other 32 are the lower half of its sprites */
    P8_ROM_SIZE = 0x4300,
    P8_IMAGE_SIZE = 0x8000, /* the ROM, then the code */
    P8_PACKED_SIZE_MAX = P8_IMAGE_SIZE - P8_ROM_SIZE,
};

/* Gives the sounds and patterns the values that they have where a .p8 leaves them out. */
void p8_clear_data(CartData *data);
/* Between the data sections and the start of RAM. The label has no place there. */
void p8_data_to_rom(const CartData *data, uint8_t rom[P8_ROM_SIZE]);
void p8_data_from_rom(CartData *data, const uint8_t rom[P8_ROM_SIZE]);

/* The numbered patterns and sounds, for numbered_to_song() and the classic voices. */
const NumberedData *p8_sound_data(const CartData *data);

/* Between P8SCII and its spelling in a file. In old files, a byte that is not UTF-8, or a
   character below U+0100, is the code of that value. */
void p8_text_to_codes(Span text, Buffer *out);
void p8_codes_to_text(Span codes, Buffer *out);
/* Copies `text`, spelling each byte that is not UTF-8. */
void p8_text_to_utf8(Span text, Buffer *out);

/* Of the file that it was read from, or else the newest. PICO-8 keeps some old ways by it. */
int p8_version(const Cart *cart);

/* Makes a cart that was read from a .p8 or .p8.png one that cart_write() writes as a .cart. */
void p8_convert_to_cart(Cart *cart);

/* image.c: appends the .p8 text of the memory image in a .p8.png, with its label. */
bool p8_image_to_text(const uint8_t image[P8_IMAGE_SIZE], const uint8_t label[128 * 128],
                      int version, Buffer *out, const char *path, Report *report);

/* The same for a .p8.rom, which is that image alone, or with `export -t` just its code. */
bool p8_rom_to_text(Span bytes, Buffer *out, const char *path, Report *report);

/* pack_code.c: appends P8SCII code as a .p8.png stores it. It has no zero byte, and at most
   PICO8_CHARACTERS_MAX. */
void p8_pack_code(Span codes, Buffer *out);

/* code.c */

typedef struct P8Include {
    char *name; /* as a CartFile's. Release with free(). */
    int tab;    /* from 0, or -1 for all */
    int line;   /* of the cart */
} P8Include;

/* Start with p8_includes_of(), and call until it returns false. */
Lexer p8_includes_of(const Cart *cart);
bool p8_next_include(Lexer *lexer, P8Include *include);

/* Gathers the cart's code with all that it includes, in P8SCII. The listing borrows the cart's
   paths. Free it even after a failure. */
bool p8_list_code(const Cart *cart, Listing *listing, Report *report);

typedef struct P8Weight {
    int tokens, characters;
    int packed_size; /* 0 past the limit on characters */
} P8Weight;

/* What counts against PICO8_TOKENS_MAX and PICO8_CHARACTERS_MAX, with the includes that can be
   found. Sprat runs carts past either. */
P8Weight p8_weigh_code(const Cart *cart);
