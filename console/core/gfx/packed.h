/* Private to gfx/: changing many packed pixels at once.

   A word is 8 pixels, at any x. A block is 32 pixels that start at a multiple of 32; compilers turn
   its operations into SSE2 or NEON. Neither ever reaches outside its row of the canvas. */
#pragma once

#include <string.h>

#include "base/specialised.h"
#include "gfx/brush.h"
#include "gfx/canvas.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the low bits are the left pixel");

/* A colour times this is a word of that colour. */
#define EVERY_PIXEL 0x11111111u

enum { WORD_PIXELS = 8, BLOCK_WORDS = 4, BLOCK_PIXELS = 32 };

typedef uint32_t PixelBlock __attribute__((vector_size(16)));

static inline PixelBlock block_of(uint32_t word) {
    return (PixelBlock){word, word, word, word};
}

static inline PixelBlock block_load(const void *from) {
    PixelBlock block;
    memcpy(&block, from, sizeof block);
    return block;
}

static inline void block_store(void *to, PixelBlock block) {
    memcpy(to, &block, sizeof block);
}

static inline void block_paint(uint8_t *to, PixelBlock colours, PixelBlock mask) {
    PixelBlock old = block_load(to);
    block_store(to, old ^ ((old ^ colours) & mask));
}

/* Paints the pixels in `mask` of a block on row `y`. `solid` may be set if brush_is_solid(). */
SPECIALISED void brush_block(uint8_t *to, int y, PixelBlock mask, bool solid, Brush brush) {
    block_paint(to, block_of(solid ? (uint32_t)brush.colours : brush_row(brush.colours, y)),
                solid ? mask : mask & brush_row(brush.mask, y));
}

/* The block that starts `skip` pixels, from 0 to 7, into five words. */
static inline PixelBlock block_load_shifted(const uint32_t *words, int skip) {
    return block_load(words) >> 4 * skip | block_load(words + 1) << 4 << (28 - 4 * skip);
}

/* A mask of the first `count` pixels, from 0 to 32. */
static inline PixelBlock block_prefix(int count) {
    static const uint64_t edges[2][4] = {{UINT64_MAX, UINT64_MAX, 0, 0},
                                         {UINT64_MAX, UINT64_MAX, 15, 0}};
    return block_load((const uint8_t *)edges[count & 1] + 16 - (count >> 1));
}

static inline int block_start(int x) {
    return x & -BLOCK_PIXELS;
}

/* A mask of the pixels from `left` to just before `right` in the block at `x`, which has some. */
static inline PixelBlock block_between(int x, int left, int right) {
    return block_prefix(int_min(right - x, BLOCK_PIXELS)) & ~block_prefix(int_max(left - x, 0));
}

/* The same for the word at `x`. */
static inline uint32_t word_between(int x, int left, int right) {
    return UINT32_MAX >> 4 * int_max(x + WORD_PIXELS - right, 0) & UINT32_MAX
                                                                       << 4 * int_max(left - x, 0);
}

static inline uint32_t word_load(const uint8_t *from) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

static inline uint32_t word_mirror(uint32_t word) {
    word = __builtin_bswap32(word);
    return (word & 0x0f0f0f0fu) << 4 | (word >> 4 & 0x0f0f0f0fu);
}

/* Turns bit n of a byte into a mask of pixel n. */
static inline uint32_t word_from_bits(uint32_t bits) {
    bits = (bits | bits << 12) & 0x000f000fu;
    bits = (bits | bits << 6) & 0x03030303u;
    return ((bits | bits << 3) & EVERY_PIXEL) * 15;
}

/* Where the word at some x lies in a row: within the eight bytes from `byte`, rotated left by
   `turn` bits. Pixels of the word that are outside the row wrap round, and must be masked. */
typedef struct WordPlace {
    int byte;
    unsigned turn;
} WordPlace;

static inline WordPlace word_place_at(const Canvas *canvas, int x) {
    int byte = int_clamp(x >> 1, 0, canvas->stride - 8);
    return (WordPlace){byte, (unsigned)(x - 2 * byte) * 4 & 63};
}

static inline uint64_t rotate_left(uint64_t bits, unsigned turn) {
    return bits << (turn & 63) | bits >> (-turn & 63);
}

static inline uint32_t window_read(WordPlace place, const uint8_t *row) {
    uint64_t pixels;
    memcpy(&pixels, row + place.byte, sizeof pixels);
    return (uint32_t)rotate_left(pixels, -place.turn);
}

static inline void window_paint(WordPlace place, uint8_t *row, uint32_t colours, uint32_t mask) {
    uint64_t pixels;
    memcpy(&pixels, row + place.byte, sizeof pixels);
    pixels ^= (pixels ^ rotate_left(colours, place.turn)) & rotate_left(mask, place.turn);
    memcpy(row + place.byte, &pixels, sizeof pixels);
}

/* A strip is up to STRIP_PIXELS columns of the canvas, from the start of a block: as much of a row
   as is put together in a buffer before it is painted. */
enum { STRIP_PIXELS = 128, STRIP_BLOCKS = 4, STRIP_WORDS = 16 };

/* The part of `visible` in the strip that starts at column `x`. */
static inline Box strip_at(int x, Box visible) {
    return (Box){int_max(x, visible.left), visible.top, int_min(x + STRIP_PIXELS, visible.right),
                 visible.bottom};
}
