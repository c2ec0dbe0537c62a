#include "studio/ui/composition.h"

#include <utf8proc.h>

#include "base/maths.h"

/* Returns the x after it. With an empty clip it only measures. */
static int paint_line(const Surface *surface, Span text, Point at) {
    const Face *face = surface->caret.face;
    for (utf8proc_ssize_t size; text.size; text = span_skip(text, (size_t)size)) {
        utf8proc_int32_t code;
        size = utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.size, &code);
        size = size > 0 ? size : 1;
        const FontGlyph *glyph = NULL;
        for (int i = 0; face && code > '~' && !glyph && i < face->count; i++)
            glyph = font_find(face->fonts[i], (uint32_t)code);
        if (glyph)
            paint_glyph(surface, glyph, (Point){at.x, at.y + TEXT_HEIGHT}, COLOUR_WHITE);
        at.x = glyph ? at.x + glyph->advance
                     : paint_text(surface, (Span){text.data, (size_t)size}, at, COLOUR_WHITE);
    }
    return at.x;
}

void composition_paint(Surface *surface, Span text) {
    Box clip = paint_clip(surface, (Box){0}), caret = surface->caret.box;
    int width = paint_line(surface, text, (Point){0}) + 1;
    surface->clip = clip;
    Point at = box_is_empty(caret) ? (Point){1, surface->height - LINE_HEIGHT}
                                   : (Point){caret.left + 1, caret.top + 1};
    at.x = int_min(at.x, surface->width - width);
    paint_fill(surface, box_at(at.x - 1, at.y - 2, width, LINE_HEIGHT + 2), COLOUR_SELECTED);
    paint_fill(surface, box_at(at.x - 1, at.y + LINE_HEIGHT - 1, width, 1), COLOUR_ACCENT);
    paint_line(surface, text, at);
}
