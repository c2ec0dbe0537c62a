#include "export/plot.h"

#include <ctype.h>

#include "base/maths.h"
#include "gfx/charset.h"
#include "gfx/glyphs.h"
#include "gfx/tiny_font.h"

enum { DOT = PLOT_GLYPH_HEIGHT / FONT_ROWS };

void plot_fill(const Plot *plot, int x, int y, int width, int height, uint32_t colour) {
    for (int row = int_max(y, 0); row < int_min(y + height, plot->height); row++)
        for (int column = int_max(x, 0); column < int_min(x + width, plot->width); column++)
            for (int i = 0; i < 3; i++)
                plot->rgb[3 * (row * plot->width + column) + i] = colour >> (16 - 8 * i) & 255;
}

int plot_text(const Plot *plot, int x, int y, const char *text, uint32_t colour) {
    for (Span rest = span_of(text); rest.size;) {
        uint8_t codes[CHARSET_CODES_MAX];
        if (!charset_take(&rest, codes))
            continue;
        /* The font's full-height letters are at the lower-case codes. */
        uint8_t code = codes[0] < FONT_FIRST_WIDE ? (uint8_t)tolower(codes[0]) : '?';
        for (int row = 0; row < FONT_ROWS; row++)
            for (int column = 0; column < FONT_ADVANCE; column++)
                if (glyph_bits(code, row) >> column & 1)
                    plot_fill(plot, x + DOT * column, y + DOT * row, DOT, DOT, colour);
        x += PLOT_GLYPH_WIDTH;
    }
    return x;
}

uint32_t plot_blend(uint32_t from, uint32_t to, double share) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |=
            (uint32_t)((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share + 0.5)
            << shift;
    return colour;
}
