#include "gfx/glyphs.h"

#include "gfx/packed.h"
#include "gfx/tiny_font.h"

/* Glyphs side by side, from up to a word before the strip to a word after it. */
typedef uint32_t TextRows[FONT_ROWS][STRIP_WORDS + 3];

SPECIALISED void paint_text(Canvas canvas, TextRows rows, Box area, int top, int skip, bool solid,
                            Brush brush) {
    int word = 1;
    for (int x = block_start(area.left); x < area.right; x += BLOCK_PIXELS, word += BLOCK_WORDS) {
        PixelBlock cover = block_between(x, area.left, area.right);
        for (int y = area.top; y < area.bottom; y++)
            brush_block(canvas_row(&canvas, y) + (x >> 1), y,
                        block_load_shifted(rows[y - top] + word, skip) & cover, solid, brush);
    }
}

static void draw_strip(const Canvas *canvas, Span codes, Point at, Box strip, Brush brush) {
    const uint8_t *code = (const uint8_t *)codes.data;
    int x = at.x;
    while (x + font_advance(*code) <= strip.left)
        x += font_advance(*code++);
    /* Glyphs are an even number of pixels wide, so each starts on a byte of `rows`. */
    int skip = x & 1;
    int origin = block_start(strip.left) - WORD_PIXELS - skip;
    TextRows rows = {0};
    for (; x < strip.right; code++) {
        const uint32_t *glyph = FONT_GLYPHS[*code];
        int byte = (x - origin) >> 1;
        x += font_advance(*code);
#pragma GCC unroll 5
        for (int y = 0; y < FONT_ROWS; y++)
            memcpy((uint8_t *)rows[y] + byte, &glyph[y], sizeof glyph[y]);
    }
    if (brush_is_solid(brush))
        paint_text(*canvas, rows, strip, at.y, skip, true, brush);
    else
        paint_text(*canvas, rows, strip, at.y, skip, false, brush);
}

int gfx_text(const Canvas *canvas, Span codes, Point at, Brush brush) {
    int end = at.x;
    for (size_t i = 0; i < codes.size; i++)
        end += font_advance((uint8_t)codes.data[i]);
    Box visible = box_overlap((Box){at.x, at.y, end, at.y + FONT_ROWS}, canvas->clip);
    if (!box_is_empty(visible))
        for (int x = block_start(visible.left); x < visible.right; x += STRIP_PIXELS)
            draw_strip(canvas, codes, at, strip_at(x, visible), brush);
    return end;
}

void gfx_bitmap(const Canvas *canvas, const uint32_t *rows, int row_count, Point at, Brush brush) {
    Box visible = box_overlap(box_at(at.x, at.y, BITMAP_WIDTH, row_count), canvas->clip);
    if (box_is_empty(visible))
        return;
    int start = visible.left & -WORD_PIXELS, width = visible.right - visible.left;
    for (int y = visible.top; y < visible.bottom; y++) {
        uint64_t bits =
            rows[y - at.y] >> (visible.left - at.x) & UINT32_MAX >> (BITMAP_WIDTH - width);
        uint32_t colours = brush_row(brush.colours, y), mask = brush_row(brush.mask, y);
        uint8_t *to = canvas_row(canvas, y) + start / 2;
        for (bits <<= visible.left - start; bits; bits >>= WORD_PIXELS, to += sizeof(uint32_t)) {
            uint32_t word = word_load(to);
            word ^= (word ^ colours) & mask & word_from_bits(bits & 0xff);
            memcpy(to, &word, sizeof word);
        }
    }
}

uint8_t glyph_bits(uint8_t code, int y) {
    uint32_t bits = y < FONT_ROWS ? FONT_GLYPHS[code][y] & EVERY_PIXEL : 0;
    bits = (bits | bits >> 3) & 0x03030303u;
    bits = (bits | bits >> 6) & 0x000f000fu;
    return (uint8_t)(bits | bits >> 12);
}
