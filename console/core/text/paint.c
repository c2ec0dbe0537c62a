#include "text/paint.h"

#include "gfx/glyphs.h"

typedef enum Layer { LAYER_SHADOW, LAYER_OUTLINE, LAYER_FILL } Layer;

Point layout_line_corner(const TextLayout *layout, const TextBox *box, int line) {
    int spare_width = box->width - layout->lines[line].width;
    int spare_height = box->height - layout->line_count * box->line_height;
    return (Point){box->x + spare_width * (int)box->across / 2,
                   box->y + spare_height * (int)box->down / 2 + line * box->line_height};
}

static Box ink_of(const Placed *placed, Point corner, const TextBox *box) {
    const FontGlyph *glyph = placed->glyph;
    return glyph ? box_at(corner.x + placed->x + glyph->left, corner.y + box->ascent - glyph->top,
                          glyph->width, glyph->height)
                 : (Box){0};
}

Box layout_bounds(const TextLayout *layout, const TextBox *box, const TextPaint *paint) {
    Box all = {GFX_RANGE, GFX_RANGE, -GFX_RANGE, -GFX_RANGE};
    int rim = paint->has_outline;
    for (int line = 0; line < layout->line_count; line++) {
        Point corner = layout_line_corner(layout, box, line);
        for (int i = layout->lines[line].start; i < layout->lines[line].end; i++) {
            Box ink = ink_of(&layout->placed[i], corner, box);
            if (!box_is_empty(ink))
                all = (Box){int_min(all.left, ink.left - rim), int_min(all.top, ink.top - rim),
                            int_max(all.right, ink.right + rim),
                            int_max(all.bottom, ink.bottom + rim + paint->has_shadow)};
        }
    }
    return all;
}

static void stamp(const Canvas *canvas, const uint64_t *rows, int count, int width, Point at,
                  Brush brush) {
    uint32_t half[FONT_GLYPH_SIZE_MAX + 2];
    for (int x = 0; x < width; x += BITMAP_WIDTH) {
        for (int y = 0; y < count; y++)
            half[y] = (uint32_t)(rows[y] >> x);
        gfx_bitmap(canvas, half, count, (Point){at.x + x, at.y}, brush);
    }
}

static void stamp_grown(const Canvas *canvas, const FontGlyph *glyph, Point at, Brush brush) {
    uint64_t rows[FONT_GLYPH_SIZE_MAX + 2];
    rows[0] = rows[1] = 0;
    for (int y = 0; y < glyph->height; y++) {
        rows[y + 2] = glyph->rows[y] | glyph->rows[y] << 1 | glyph->rows[y] << 2;
        rows[y + 1] |= rows[y + 2];
        rows[y] |= rows[y + 2];
    }
    stamp(canvas, rows, glyph->height + 2, glyph->width + 2, (Point){at.x - 1, at.y - 1}, brush);
}

static void paint_glyph(const Canvas *canvas, const FontGlyph *glyph, Point at, const TextBox *box,
                        const TextPaint *paint, Layer layer) {
    Point below = {at.x, at.y + 1};
    if (layer == LAYER_SHADOW && paint->has_outline)
        stamp_grown(canvas, glyph, below, paint->shadow);
    else if (layer == LAYER_SHADOW)
        stamp(canvas, glyph->rows, glyph->height, glyph->width, below, paint->shadow);
    else if (layer == LAYER_OUTLINE)
        stamp_grown(canvas, glyph, at, paint->outline);
    else if (paint->band_count == 1)
        stamp(canvas, glyph->rows, glyph->height, glyph->width, at, paint->bands[0]);
    else
        for (int y = 0; y < glyph->height; y++) {
            int band = (box->ascent - glyph->top + y) * paint->band_count / box->line_height;
            stamp(canvas, glyph->rows + y, 1, glyph->width, (Point){at.x, at.y + y},
                  paint->bands[int_clamp(band, 0, paint->band_count - 1)]);
        }
}

void layout_paint(const Canvas *canvas, const TextLayout *layout, const TextBox *box,
                  const TextPaint *paint) {
    for (Layer layer = LAYER_SHADOW; layer <= LAYER_FILL; layer++) {
        if ((layer == LAYER_SHADOW && !paint->has_shadow) ||
            (layer == LAYER_OUTLINE && !paint->has_outline))
            continue;
        for (int line = 0; line < layout->line_count; line++) {
            Point corner = layout_line_corner(layout, box, line);
            for (int i = layout->lines[line].start; i < layout->lines[line].end; i++) {
                Box ink = ink_of(&layout->placed[i], corner, box);
                if (!box_is_empty(ink))
                    paint_glyph(canvas, layout->placed[i].glyph, (Point){ink.left, ink.top}, box,
                                paint, layer);
            }
        }
    }
}
