#include "studio/edits/raster.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "gfx/shapes.h"

static int wrap(int value, int size) {
    return (value % size + size) % size;
}

void raster_cut(Raster *patch, const Raster *from, Box box) {
    patch->width = box.right - box.left;
    patch->height = box.bottom - box.top;
    for (int y = 0; y < patch->height; y++)
        for (int x = 0; x < patch->width; x++)
            raster_set(patch, x, y, raster_get(from, box.left + x, box.top + y));
}

void raster_clear(Raster *raster, Box box) {
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            raster_set(raster, x, y, 0);
}

void raster_paste(Raster *raster, const Raster *patch, Point at, Box clip, bool skips_zeros) {
    Box box = box_overlap(clip, box_at(at.x, at.y, patch->width, patch->height));
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            if (!skips_zeros || raster_get(patch, x - at.x, y - at.y))
                raster_set(raster, x, y, raster_get(patch, x - at.x, y - at.y));
}

void raster_flip(Raster *patch, bool is_upside_down) {
    Raster old = *patch;
    for (int y = 0; y < old.height; y++)
        for (int x = 0; x < old.width; x++)
            raster_set(patch, is_upside_down ? x : old.width - 1 - x,
                       is_upside_down ? old.height - 1 - y : y, raster_get(&old, x, y));
}

void raster_turn(Raster *patch) {
    Raster old = *patch;
    patch->width = old.height;
    patch->height = old.width;
    for (int y = 0; y < old.height; y++)
        for (int x = 0; x < old.width; x++)
            raster_set(patch, old.height - 1 - y, x, raster_get(&old, x, y));
}

void raster_shift(Raster *patch, Point by) {
    Raster old = *patch;
    for (int y = 0; y < old.height; y++)
        for (int x = 0; x < old.width; x++)
            raster_set(patch, wrap(x + by.x, old.width), wrap(y + by.y, old.height),
                       raster_get(&old, x, y));
}

static void put(Raster *raster, const Nib *nib, int x, int y) {
    const Raster *pattern = nib->pattern;
    int value = raster_get(pattern, wrap(x - nib->origin.x, pattern->width),
                           wrap(y - nib->origin.y, pattern->height));
    int xs[] = {x, nib->mirror.left + nib->mirror.right - 1 - x};
    int ys[] = {y, nib->mirror.top + nib->mirror.bottom - 1 - y};
    for (int j = 0; j <= nib->mirrors_y; j++)
        for (int i = 0; i <= nib->mirrors_x; i++)
            if (box_holds(nib->clip, xs[i], ys[j]))
                raster_set(raster, xs[i], ys[j], value);
}

static void dab(Raster *raster, const Nib *nib, int x, int y) {
    for (int j = nib->footprint.top; j < nib->footprint.bottom; j++)
        for (int i = nib->footprint.left; i < nib->footprint.right; i++)
            put(raster, nib, x + i, y + j);
}

void raster_draw(Raster *raster, Nib nib, Figure figure, bool is_solid, Point from, Point to) {
    uint8_t pixels[CANVAS_STRIDE(RASTER_SIDE_MAX) * RASTER_SIDE_MAX] = {0};
    Canvas mask = canvas_of(pixels, raster->width, raster->height);
    Box box = box_between(from, to);
    int radius = figure == FIGURE_OVAL ? GFX_RANGE : 0;
    if (figure == FIGURE_LINE)
        gfx_line(&mask, from, to, brush_solid(1));
    else
        gfx_shape(&mask, box, radius, radius, is_solid ? SHAPE_INSIDE : SHAPE_OUTLINE,
                  brush_solid(1));
    box = box_overlap(box, mask.clip);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            if (canvas_get(&mask, x, y))
                dab(raster, &nib, x, y);
}

void raster_fill(Raster *raster, Nib nib, Point from, bool only_joined) {
    static const Point SIDES[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    if (!box_holds(nib.clip, from.x, from.y))
        return;
    int target = raster_get(raster, from.x, from.y);
    Raster is_found = {.width = raster->width, .height = raster->height};
    Point *found = memory_new(RASTER_CELLS_MAX, sizeof *found);
    size_t count = 0;
    for (int y = nib.clip.top; y < nib.clip.bottom; y++)
        for (int x = nib.clip.left; x < nib.clip.right; x++)
            if (only_joined ? x == from.x && y == from.y : raster_get(raster, x, y) == target)
                found[count++] = (Point){x, y};
    raster_set(&is_found, from.x, from.y, true);
    for (size_t i = 0; only_joined && i < count; i++) {
        for (size_t side = 0; side < COUNT_OF(SIDES); side++) {
            Point next = {found[i].x + SIDES[side].x, found[i].y + SIDES[side].y};
            if (!box_holds(nib.clip, next.x, next.y) || raster_get(&is_found, next.x, next.y) ||
                raster_get(raster, next.x, next.y) != target)
                continue;
            raster_set(&is_found, next.x, next.y, true);
            found[count++] = next;
        }
    }
    for (size_t i = 0; i < count; i++)
        put(raster, &nib, found[i].x, found[i].y);
    free(found);
}

void raster_write(const Raster *patch, bool is_map, Buffer *out) {
    buffer_printf(out, is_map ? "[map]%03x%03x" : "[gfx]%02x%02x", patch->width, patch->height);
    for (int i = 0; i < patch->width * patch->height; i++)
        buffer_printf(out, "%0*x", 1 + is_map, patch->cells[i]);
    buffer_append_text(out, is_map ? "[/map]" : "[/gfx]");
}

/* Returns -1 unless that many hex digits come next. */
static int take_hex(Span *text, int digit_count) {
    int value = 0;
    for (; digit_count; digit_count--, *text = span_skip(*text, 1)) {
        int digit = text->size ? hex_digit_value(text->data[0]) : -1;
        if (digit < 0)
            return -1;
        value = value * 16 + digit;
    }
    return value;
}

bool raster_read(Span text, bool is_map, Raster *patch) {
    text = span_trim(text);
    if (!span_starts_with(text, is_map ? "[map]" : "[gfx]"))
        return false;
    text = span_skip(text, strlen("[map]"));
    Raster read = {.width = take_hex(&text, 2 + is_map)};
    read.height = take_hex(&text, 2 + is_map);
    if (read.width < 1 || read.height < 1 || read.width * read.height > RASTER_CELLS_MAX)
        return false;
    for (int i = 0; i < read.width * read.height; i++) {
        int value = take_hex(&text, 1 + is_map);
        if (value < 0)
            return false;
        read.cells[i] = (uint8_t)value;
    }
    *patch = read;
    return true;
}
