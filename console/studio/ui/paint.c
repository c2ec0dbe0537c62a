#include "studio/ui/paint.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "gfx/charset.h"
#include "gfx/glyphs.h"
#include "gfx/tiny_font.h"

static const uint8_t SHADES[COLOUR_COUNT - COLOUR_WELL][3] = {
    {0x0d, 0x11, 0x21}, {0x15, 0x1b, 0x32}, {0x1c, 0x24, 0x40}, {0x2a, 0x35, 0x59},
    {0x3b, 0x49, 0x75}, {0x5c, 0x6b, 0x99}, {0x9a, 0xa7, 0xcc}, {0xe6, 0xea, 0xf5},
    {0x24, 0x4a, 0x8c}, {0x5e, 0x1c, 0x38}, {0x12, 0x45, 0x40}, {0x6b, 0x4a, 0x14},
};

Surface surface_new(int width, int height) {
    Surface surface = {.pixels = memory_new((size_t)width, (size_t)height),
                       .width = width,
                       .height = height,
                       .clip = box_at(0, 0, width, height)};
    memcpy(surface.rgb, PALETTE_RGB, sizeof PALETTE_RGB);
    memcpy(surface.rgb + COLOUR_WELL, SHADES, sizeof SHADES);
    return surface;
}

void paint_use_palette(Surface *surface, Palette display) {
    memcpy(surface->rgb, display.rgb, sizeof display.rgb);
}

int shade_of(int colour) {
    static const uint8_t DARKER[32] = {
        [6] = 5,   [9] = 4,  [10] = 4,  [11] = 3,  [12] = 28, [13] = 21, [14] = 2,
        [15] = 22, [22] = 5, [23] = 22, [25] = 20, [26] = 3,  [30] = 24, [31] = 4};
    return colour < 32 && DARKER[colour] ? DARKER[colour] : COLOUR_EDGE;
}

Box cut_left(Box *rest, int width) {
    rest->left += width;
    return (Box){rest->left - width, rest->top, rest->left, rest->bottom};
}

Box cut_right(Box *rest, int width) {
    rest->right -= width;
    return (Box){rest->right, rest->top, rest->right + width, rest->bottom};
}

Box cut_top(Box *rest, int height) {
    rest->top += height;
    return (Box){rest->left, rest->top - height, rest->right, rest->top};
}

Box cut_bottom(Box *rest, int height) {
    rest->bottom -= height;
    return (Box){rest->left, rest->bottom, rest->right, rest->bottom + height};
}

Box paint_clip(Surface *surface, Box box) {
    Box old = surface->clip;
    surface->clip = box_overlap(old, box);
    return old;
}

void paint_fill(const Surface *surface, Box box, int colour) {
    box = box_overlap(box, surface->clip);
    for (int y = box.top; y < box.bottom && box.left < box.right; y++)
        memset(surface->pixels + y * surface->width + box.left, colour, (size_t)box_width(box));
}

void paint_dot(const Surface *surface, int x, int y, int colour) {
    if (box_holds(surface->clip, x, y))
        surface->pixels[y * surface->width + x] = (uint8_t)colour;
}

void paint_upright(const Surface *surface, int x, int y0, int y1, int colour) {
    Box box = box_overlap(box_between((Point){x, y0}, (Point){x, y1}), surface->clip);
    for (int y = box.top; y < box.bottom && box.left < box.right; y++)
        surface->pixels[y * surface->width + x] = (uint8_t)colour;
}

void paint_rounded(const Surface *surface, Box box, int colour) {
    paint_fill(surface, box_inset(box, 1, 1), colour);
    paint_outline(surface, box, colour);
}

void paint_outline(const Surface *surface, Box box, int colour) {
    paint_fill(surface, (Box){box.left + 1, box.top, box.right - 1, box.top + 1}, colour);
    paint_fill(surface, (Box){box.left + 1, box.bottom - 1, box.right - 1, box.bottom}, colour);
    paint_upright(surface, box.left, box.top + 1, box.bottom - 2, colour);
    paint_upright(surface, box.right - 1, box.top + 1, box.bottom - 2, colour);
}

void paint_shade(const Surface *surface) {
    uint8_t darker[UINT8_MAX + 1];
    memset(darker, COLOUR_EDGE, sizeof darker);
    /* A picture stays a picture, in the studio's darkest shades. */
    for (int colour = 0; colour < COLOUR_WELL; colour++) {
        const uint8_t *rgb = surface->rgb[colour];
        darker[colour] = (uint8_t)(COLOUR_BEAT + (rgb[0] + 2 * rgb[1] + rgb[2]) / 256);
    }
    memset(darker + COLOUR_WELL, COLOUR_BEAT, COLOUR_COUNT - COLOUR_WELL);
    darker[COLOUR_BLACK] = darker[COLOUR_WELL] = darker[COLOUR_BEAT] = COLOUR_WELL;
    darker[COLOUR_FAINT] = darker[COLOUR_DIM] = COLOUR_RAISED;
    darker[COLOUR_TEXT] = COLOUR_EDGE;
    Box box = surface->clip;
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *row = surface->pixels + y * surface->width;
        for (int x = box.left; x < box.right; x++)
            row[x] = darker[row[x]];
    }
}

void paint_stretched(const Surface *surface, const uint8_t *colours, int stride, Point size,
                     Box box, int first_colour) {
    Box shown = box_overlap(box, surface->clip);
    if (box_is_empty(shown))
        return;
    /* Rounded up, it gives the same column as a division would. */
    uint64_t step = (((uint64_t)size.x << 32) - 1) / (uint64_t)box_width(box) + 1;
    for (int y = shown.top, last = -1; y < shown.bottom; y++) {
        int source = (y - box.top) * size.y / box_height(box);
        const uint8_t *from = colours + source * stride;
        uint8_t *row = surface->pixels + y * surface->width;
        uint64_t column = (uint64_t)(shown.left - box.left) * step;
        if (source == last)
            memcpy(row + shown.left, row + shown.left - surface->width, (size_t)box_width(shown));
        else
            for (int x = shown.left; x < shown.right; x++, column += step)
                row[x] = (uint8_t)(first_colour + from[column >> 32]);
        last = source;
    }
}

void paint_picture(const Surface *surface, const uint8_t *colours, Point size, Point at,
                   int scale) {
    paint_stretched(surface, colours, size.x, size,
                    box_at(at.x, at.y, size.x * scale, size.y * scale), 0);
}

static int art_width(const char *art) {
    int width = 0;
    while (art[width] > ' ')
        width++;
    return width;
}

void paint_art(const Surface *surface, const char *art, Point at, int scale, int colour) {
    if (box_is_empty(surface->clip))
        return;
    for (Point pen = at; *art; art++) {
        if (*art == '#' && scale == 1)
            paint_dot(surface, pen.x, pen.y, colour);
        else if (*art == '#')
            paint_fill(surface, box_at(pen.x, pen.y, scale, scale), colour);
        pen = *art == ' ' ? (Point){at.x, pen.y + scale} : (Point){pen.x + scale, pen.y};
    }
}

/* Text is most of what the studio paints, so each row goes in as one word. Of the bytes in a
   drawing, only `#` is odd. */
void paint_letter_art(const Surface *surface, const LetterArt art, Point at, int colour) {
    static const uint8_t ONES[2 * LETTER_WIDTH_MAX] = {1, 1, 1, 1, 1, 1, 1, 1};
    if (!box_holds(surface->clip, at.x, at.y) ||
        !box_holds(surface->clip, at.x + LETTER_WIDTH_MAX - 1, at.y + LINE_HEIGHT - 1)) {
        paint_art(surface, art, at, 1, colour);
        return;
    }
    int width = art_width(art), stride = surface->width;
    uint64_t columns, ink, pixels, paint = (uint8_t)colour * UINT64_C(0x0101010101010101);
    memcpy(&columns, ONES + LETTER_WIDTH_MAX - width, sizeof columns);
    uint8_t *corner = surface->pixels + at.y * stride + at.x;
    for (int y = 0; *art; y++, art += width + 1) {
        memcpy(&ink, art, sizeof ink);
        memcpy(&pixels, corner + y * stride, sizeof pixels);
        pixels ^= (pixels ^ paint) & (ink & columns) * UINT8_MAX;
        memcpy(corner + y * stride, &pixels, sizeof pixels);
    }
}

int icon_width(Icon icon) {
    return art_width(art_icon(icon));
}

void paint_icon(const Surface *surface, Icon icon, Point at, int scale, int colour) {
    paint_art(surface, art_icon(icon), at, scale, colour);
}

/* A character as the studio draws it: in its own letters, or else in the machine's. */
typedef struct Letter {
    const char *art;
    uint8_t code;
    int width;
} Letter;

static Letter take_any_letter(Span *text) {
    utf8proc_int32_t character = (unsigned char)text->data[0];
    utf8proc_ssize_t size = 1;
    if (character >= 128)
        size =
            utf8proc_iterate((const uint8_t *)text->data, (utf8proc_ssize_t)text->size, &character);
    Letter letter = {.art = size > 0 ? art_letter((uint32_t)character) : NULL};
    if (letter.art) {
        *text = span_skip(*text, (size_t)size);
    } else {
        uint8_t codes[CHARSET_CODES_MAX];
        if (!charset_take(text, codes))
            return (Letter){.art = "", .width = -1};
        letter.code = codes[0];
        letter.art = art_letter(letter.code < 16 ? ' ' : letter.code < 128 ? letter.code : 0);
    }
    letter.width = letter.art ? art_width(letter.art) : font_advance(letter.code) - 1;
    return letter;
}

static inline Letter take_letter(Span *text) {
    const char *art = text->data[0] & 0x80 ? NULL : art_letter((uint32_t)text->data[0]);
    if (!art)
        return take_any_letter(text);
    *text = span_skip(*text, 1);
    return (Letter){.art = art, .width = art_width(art)};
}

static void paint_letter(const Surface *surface, Letter letter, Point at, int scale, int colour) {
    if (letter.art && letter.width > 0 && scale == 1)
        paint_letter_art(surface, letter.art, at, colour);
    else if (letter.art)
        paint_art(surface, letter.art, at, scale, colour);
    for (int y = 0; y < FONT_ROWS && !letter.art; y++)
        for (int x = 0; x < letter.width; x++)
            if (glyph_bits(letter.code, y) >> x & 1)
                paint_fill(surface, box_at(at.x + x * scale, at.y + (y + 2) * scale, scale, scale),
                           colour);
}

void paint_tiny(const Surface *surface, const char *text, Point at, int colour) {
    for (at.y -= 2; *text; text++, at.x += FONT_ADVANCE) {
        /* That font has its capitals where ASCII has the small letters. */
        Letter letter = {.code = (uint8_t)tolower((unsigned char)*text), .width = FONT_ADVANCE - 1};
        paint_letter(surface, letter, at, 1, colour);
        /* Its 6 has no roof, and C6 would read as C flat. The 5 lends it one. */
        if (*text == '6')
            paint_letter(surface, (Letter){.code = '5', .width = letter.width}, at, 1, colour);
    }
}

int text_width(Span text) {
    int width = 0;
    while (text.size)
        width += take_letter(&text).width + 1;
    return int_max(0, width - 1);
}

int paint_large(const Surface *surface, Span text, Point at, int scale, int colour) {
    while (text.size) {
        Letter letter = take_letter(&text);
        paint_letter(surface, letter, at, scale, colour);
        at.x += (letter.width + 1) * scale;
    }
    return at.x;
}

int paint_text(const Surface *surface, Span text, Point at, int colour) {
    return paint_large(surface, text, at, 1, colour);
}

void paint_glyph(const Surface *surface, const FontGlyph *glyph, Point on_baseline, int colour) {
    for (int y = 0; y < glyph->height; y++)
        for (int x = 0; x < glyph->width; x++)
            if (glyph->rows[y] >> x & 1)
                paint_dot(surface, on_baseline.x + x, on_baseline.y - glyph->top + y, colour);
}

int paint_spaced(const Surface *surface, Span text, Point at, int advance, int colour) {
    for (; text.size; at.x += advance) {
        Letter letter = take_letter(&text);
        paint_letter(surface, letter, (Point){at.x + (advance - 1 - letter.width) / 2, at.y}, 1,
                     colour);
    }
    return at.x;
}

Span text_within(Span text, int width) {
    Span rest = text;
    for (Span ahead = text; ahead.size && (width -= take_letter(&ahead).width + 1) >= -1;)
        rest = ahead;
    return (Span){text.data, text.size - rest.size};
}

void paint_label(const Surface *surface, Box box, const char *text, Align align, int colour) {
    if (box_is_empty(surface->clip))
        return;
    Span whole = span_of(text), ellipsis = span_of("…");
    Point at = {box.left, box.top + (box_height(box) - TEXT_HEIGHT) / 2};
    int spare = box_width(box) - text_width(whole);
    if (spare < 0 && whole.size) {
        Span part = text_within(whole, box_width(box) - text_width(ellipsis) - 1);
        at.x = paint_text(surface, part, at, colour);
        paint_text(surface, ellipsis, at, colour);
        return;
    }
    at.x += spare * (int)align / 2;
    paint_text(surface, whole, at, colour);
}

void paint_tail(const Surface *surface, Box box, const char *text, int colour) {
    Span rest = span_of(text), ellipsis = span_of("…");
    Point at = {box.left, box.top + (box_height(box) - TEXT_HEIGHT) / 2};
    int excess = text_width(rest) - box_width(box);
    if (excess > 0) {
        at.x = paint_text(surface, ellipsis, at, colour);
        for (excess += at.x - box.left; excess > 0 && rest.size;)
            excess -= take_letter(&rest).width + 1;
    }
    paint_text(surface, rest, at, colour);
}

int paint_wrapped(const Surface *surface, Box box, const char *text, int colour) {
    int y = box.top;
    for (Span rest = span_of(text), line; rest.size;) {
        span_take_until(&rest, '\n', &line);
        do {
            Span part = text_within(line, int_max(box_width(box), 8));
            size_t end = part.size;
            while (part.size < line.size && end && line.data[end] != ' ')
                end--;
            part.size = end ? end : part.size;
            if (surface && y + TEXT_HEIGHT <= box.bottom)
                paint_text(surface, part, (Point){box.left, y}, colour);
            line = span_trim(span_skip(line, part.size));
            y += LINE_HEIGHT + 1;
        } while (line.size);
    }
    return y - box.top;
}
