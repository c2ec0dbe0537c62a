#include "machine/draw/glyph.h"

#include <string.h>

#include "gfx/glyphs.h"
#include "gfx/shapes.h"
#include "gfx/tiny_font.h"

static Glyph built_in_glyph(uint8_t code) {
    Glyph glyph = {.width = font_advance(code), .height = FONT_LINE_HEIGHT};
    for (int y = 0; y < FONT_ROWS; y++)
        glyph.rows[y] = glyph_bits(code, y);
    return glyph;
}

static Glyph custom_glyph(const uint8_t *ram, uint8_t code) {
    Glyph glyph = {
        .width = ram[code < FONT_FIRST_WIDE ? CUSTOM_FONT_WIDTH : CUSTOM_FONT_WIDE_WIDTH],
        .height = ram[CUSTOM_FONT_HEIGHT],
        .offset = {(int8_t)ram[CUSTOM_FONT_OFFSET_X], (int8_t)ram[CUSTOM_FONT_OFFSET_Y]},
    };
    if (code >= FONT_FIRST_GLYPH)
        memcpy(glyph.rows, ram + RAM_FONT + code * GLYPH_SIZE, GLYPH_SIZE);
    return glyph;
}

/* A nibble for each glyph: three bits of signed width, and one that raises it. */
static void adjust_custom_glyph(Glyph *glyph, const uint8_t *ram, uint8_t code) {
    int index = code - FONT_FIRST_GLYPH;
    if (index < 0 || !(ram[CUSTOM_FONT_FLAGS] & CUSTOM_FONT_ADJUSTED))
        return;
    int nibble = ram[CUSTOM_FONT_ADJUSTMENTS + index / 2] >> index % 2 * 4 & 15;
    glyph->width = int_max(glyph->width + (nibble & 3) - (nibble & 4), 0);
    glyph->offset.y -= nibble >> 3;
}

Glyph glyph_of(const Machine *machine, const TextStyle *style, uint8_t code) {
    bool custom = style->modes & TEXT_CUSTOM_FONT;
    Glyph glyph = custom ? custom_glyph(machine->ram, code) : built_in_glyph(code);
    int width = code < FONT_FIRST_WIDE ? style->width : style->wide_width;
    if (width)
        glyph.width = width;
    if (style->height)
        glyph.height = style->height;
    if (custom)
        adjust_custom_glyph(&glyph, machine->ram, code);
    return glyph;
}

/* A glyph at its drawn size, within a margin of one pixel for padding or an outline. */
enum { STAMP_SIZE = 2 * GLYPH_SIZE + 2 };
typedef struct Stamp {
    uint32_t rows[STAMP_SIZE];
    int row_count;
    Point at;
} Stamp;

/* Moves bit n to bit 2n. */
static uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 4) & 0x0f0f;
    bits = (bits | bits << 2) & 0x3333;
    return (bits | bits << 1) & 0x5555;
}

static Stamp stamp_of(const Glyph *glyph, const TextStyle *style, Point at) {
    int scale_y = style->modes & TEXT_TALL ? 2 : 1, height = int_min(glyph->height, GLYPH_SIZE);
    bool striped = style->modes & TEXT_STRIPES;
    Stamp stamp = {
        .row_count = height * scale_y + 2,
        .at = {at.x + glyph->offset.x + style->offset.x - 1,
               at.y + glyph->offset.y + style->offset.y - 1},
    };
    for (int y = 0; y < height; y++) {
        uint32_t bits = glyph->rows[y] & ((1u << int_min(glyph->width, GLYPH_SIZE)) - 1);
        if (style->modes & TEXT_WIDE)
            bits = spread_bits(bits) * (striped ? 1 : 3);
        stamp.rows[1 + y * scale_y] = bits << 1;
        if (!striped)
            stamp.rows[(y + 1) * scale_y] = bits << 1;
    }
    return stamp;
}

static Box cell_of(const Glyph *glyph, const TextStyle *style, Point at) {
    int padding = style->modes & TEXT_PADDING ? 1 : 0;
    return box_at(at.x + style->offset.x - padding, at.y + style->offset.y - padding,
                  glyph_width(glyph, style) + padding, glyph_height(glyph, style) + padding);
}

static Stamp outline_of(const Stamp *stamp, int neighbours) {
    /* With the centre put back, three bits describe each row of the 3×3 square. */
    int square = (neighbours & 0x0f) | (neighbours & 0xf0) << 1;
    Stamp outline = {.row_count = stamp->row_count, .at = stamp->at};
    for (int i = 0; i < 9; i++)
        if (square >> i & 1)
            for (int y = 1; y < stamp->row_count - 1; y++)
                outline.rows[y - 1 + i / 3] |= stamp->rows[y] >> 1 << i % 3;
    for (int y = 0; y < stamp->row_count; y++)
        outline.rows[y] &= ~stamp->rows[y];
    return outline;
}

static void draw_outline(const Machine *machine, const Canvas *screen, const Stamp *stamp,
                         const TextStyle *style) {
    Stamp outline = outline_of(stamp, style->outline);
    int colour =
        style->outline_colour == OUTLINE_IN_PEN ? machine->ram[DRAW_PEN] : style->outline_colour;
    gfx_bitmap(screen, outline.rows, outline.row_count, outline.at,
               draw_solid_brush(machine, colour));
}

/* Paints all of `cell` but the stamp's pixels. */
static void draw_inverse(Canvas screen, Stamp stamp, Box cell, Brush brush) {
    screen.clip = box_overlap(screen.clip, cell);
    if (box_is_empty(screen.clip))
        return;
    gfx_shape(&screen, box_at(stamp.at.x, stamp.at.y, BITMAP_WIDTH, stamp.row_count), 0, 0,
              SHAPE_OUTSIDE, brush);
    for (int y = 0; y < stamp.row_count; y++)
        stamp.rows[y] = ~stamp.rows[y];
    gfx_bitmap(&screen, stamp.rows, stamp.row_count, stamp.at, brush);
}

void glyph_draw(Machine *machine, const Glyph *glyph, const TextStyle *style, Point at) {
    Canvas screen = draw_screen(machine);
    Brush brush = draw_solid_brush(machine, machine->ram[DRAW_PEN]);
    Stamp stamp = stamp_of(glyph, style, at);
    Box cell = cell_of(glyph, style, at);
    if (style->modes & TEXT_BACKGROUND)
        gfx_fill(&screen, cell, draw_solid_brush(machine, style->background));
    if (style->outline)
        draw_outline(machine, &screen, &stamp, style);
    if (style->modes & TEXT_INVERT)
        draw_inverse(screen, stamp, cell, brush);
    else if (!(style->modes & TEXT_HOLLOW))
        gfx_bitmap(&screen, stamp.rows, stamp.row_count, stamp.at, brush);
    if (style->modes & TEXT_UNDERLINE)
        gfx_fill(&screen, (Box){cell.left, cell.bottom, cell.right, cell.bottom + 1}, brush);
}
