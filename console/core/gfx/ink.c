#include "gfx/ink.h"

#include "gfx/brush.h"
#include "gfx/shading.h"

void ink_palette_set(InkPalette *palette, const uint8_t entries[16]) {
    static const uint8_t PLAIN[16] = {0x10, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    /* The table outlives a spell of the plain palette, since carts swap back and forth. */
    palette->plain = memcmp(entries, PLAIN, sizeof PLAIN) == 0;
    if (palette->plain || memcmp(entries, palette->entries, sizeof palette->entries) == 0)
        return;
    memcpy(palette->entries, entries, sizeof palette->entries);
    uint64_t single[16];
    for (int i = 0; i < 16; i++)
        single[i] = entries[i] & INK_TRANSPARENT_BITS ? UINT64_C(15) << 32 : entries[i];
    for (int right = 0; right < 16; right++)
#pragma GCC unroll 16
        for (int left = 0; left < 16; left++)
            palette->pairs[right * 16 + left] = single[left] | single[right] << 4;
}

static ShadedWord apply_pattern(const Ink *ink, ShadedWord word, int x, int y) {
    uint32_t first = 0, second = 0;
    for (int shift = 0; shift < 32; shift += 4) {
        uint32_t pair = ink->colour_pairs[word.colours >> shift & 15];
        first |= (pair & 15) << shift;
        second |= (pair >> 4) << shift;
    }
    uint32_t row = brush_row(brush_tile(ink->pattern), y);
    uint32_t set = (uint32_t)(((uint64_t)row << 32 | row) >> (x & 3) * 4);
    return (ShadedWord){(first & ~set) | (second & set),
                        ink->see_through ? word.mask & ~set : word.mask};
}

ShadedWord shade_any_word(const Ink *ink, uint32_t pixels, int x, int y) {
    ShadedWord word = ink->palette->plain ? shade_word(ink, SHADING_PLAIN, pixels, x, y)
                                          : shade_word(ink, SHADING_PALETTE, pixels, x, y);
    if (ink->colour_pairs)
        word = apply_pattern(ink, word, x, y);
    return (ShadedWord){word.colours & (ink->planes >> 4) * EVERY_PIXEL,
                        word.mask & (ink->planes & 15) * EVERY_PIXEL};
}
