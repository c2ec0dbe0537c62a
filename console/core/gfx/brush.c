#include "gfx/brush.h"

#include "gfx/packed.h"

uint64_t brush_tile(uint16_t pattern) {
    return word_mirror(word_from_bits(pattern >> 8)) |
           (uint64_t)word_mirror(word_from_bits(pattern & 0xff)) << 32;
}

Brush brush_patterned(int colour_pair, uint16_t pattern, bool see_through) {
    uint64_t second = brush_tile(pattern);
    return (Brush){(brush_solid(colour_pair).colours & ~second) |
                       (brush_solid(colour_pair >> 4).colours & second),
                   see_through ? ~second : UINT64_MAX};
}
