#include "menu/overlay.h"

#include <string.h>

#include "gfx/charset.h"
#include "gfx/tiny_font.h"
#include "machine/draw/registers.h"

void overlay_fill(uint8_t *colours, int x0, int y0, int x1, int y1, int colour) {
    Box box = box_overlap(box_between((Point){x0, y0}, (Point){x1, y1}), WHOLE_SCREEN);
    if (box_is_empty(box))
        return;
    for (int y = box.top; y < box.bottom; y++)
        memset(colours + y * SCREEN_SIZE + box.left, colour, (size_t)(box.right - box.left));
}

static void overlay_glyph(uint8_t *colours, uint8_t code, int left, int top, int colour) {
    Box box = box_overlap(box_at(left, top, font_advance(code), FONT_ROWS), WHOLE_SCREEN);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            if (FONT_GLYPHS[code][y - top] >> 4 * (x - left) & 1)
                colours[y * SCREEN_SIZE + x] = (uint8_t)colour;
}

int overlay_text(uint8_t *colours, Span utf8, int x, int y, int colour) {
    while (utf8.size && x < GFX_RANGE) {
        uint8_t codes[CHARSET_CODES_MAX];
        int count = charset_take(&utf8, codes);
        for (int i = 0; i < count; x += font_advance(codes[i++]))
            if (colours)
                overlay_glyph(colours, codes[i], x, y, colour);
    }
    return x;
}
