#include "gfx/sprites.h"

#include "gfx/shading.h"
#include "gfx/stepping.h"

/* Where the sheet lands when a blit does not stretch it. */
static Box sheet_on_canvas(Box sheet, const Blit *blit) {
    Box from = blit->from, to = blit->to;
    int left = sheet.left - from.left, right = from.right - sheet.right;
    int top = sheet.top - from.top, bottom = from.bottom - sheet.bottom;
    return (Box){to.left + int_max(blit->flip_x ? right : left, 0),
                 to.top + int_max(blit->flip_y ? bottom : top, 0),
                 to.right - int_max(blit->flip_x ? left : right, 0),
                 to.bottom - int_max(blit->flip_y ? top : bottom, 0)};
}

/* Copies a column of words at a time, so that shifts and masks are worked out once for each. */
SPECIALISED void copy_columns(const Canvas *canvas, const Canvas *sheet, const Blit *blit,
                              Box visible, Ink ink, Shading shading, bool flip_x) {
    int down = visible.top - blit->to.top;
    const uint8_t *first_source =
        canvas_row(sheet, blit->flip_y ? blit->from.bottom - 1 - down : blit->from.top + down);
    int source_step = blit->flip_y ? -sheet->stride : sheet->stride, step = canvas->stride;
    for (int x = visible.left; x < visible.right; x += WORD_PIXELS) {
        int along = x - blit->to.left;
        WordPlace source = word_place_at(sheet, flip_x ? blit->from.right - WORD_PIXELS - along
                                                       : blit->from.left + along);
        WordPlace target = word_place_at(canvas, x);
        uint32_t cover = word_between(x, x, visible.right);
        uint8_t *row = canvas_row(canvas, visible.top);
        for (int i = 0; i < visible.bottom - visible.top; i++, row += step) {
            uint32_t pixels = window_read(source, first_source + i * source_step);
            ShadedWord word = shade_word(&ink, shading, flip_x ? word_mirror(pixels) : pixels, x,
                                         visible.top + i);
            window_paint(target, row, word.colours, word.mask & cover);
        }
    }
}

static void copy(const Canvas *canvas, const Canvas *sheet, const Blit *blit, const Ink *ink) {
    Box visible = box_overlap(sheet_on_canvas(sheet->clip, blit), canvas->clip);
    if (box_is_empty(visible))
        return;
    Shading shading = shading_of(ink);
    if (shading == SHADING_PLAIN && !blit->flip_x)
        copy_columns(canvas, sheet, blit, visible, *ink, SHADING_PLAIN, false);
    else if (shading == SHADING_PLAIN)
        copy_columns(canvas, sheet, blit, visible, *ink, SHADING_PLAIN, true);
    else if (shading == SHADING_PALETTE && !blit->flip_x)
        copy_columns(canvas, sheet, blit, visible, *ink, SHADING_PALETTE, false);
    else if (shading == SHADING_PALETTE)
        copy_columns(canvas, sheet, blit, visible, *ink, SHADING_PALETTE, true);
    else
        copy_columns(canvas, sheet, blit, visible, *ink, SHADING_ANY, blit->flip_x);
}

/* Along one axis: the place on the sheet under the centre of each pixel of the canvas in turn. */
typedef struct Sampler {
    int64_t place, step;
} Sampler;

/* Starts `skip` pixels into the `size` that are drawn. */
static Sampler sampler_of(int from, int from_end, int size, int skip, bool flip) {
    int64_t step = step_size(from_end - from, size);
    int64_t place = from * STEP_ONE + step / 2 + (flip ? size - 1 - skip : skip) * step;
    return (Sampler){place, flip ? -step : step};
}

static inline int sampler_next(Sampler *sampler) {
    int place = (int)(sampler->place >> 32);
    sampler->place += sampler->step;
    return place;
}

/* Which column of the sheet each column of a strip shows. */
typedef struct Columns {
    int left, right; /* counted from the strip's start: those that show any */
    int sources[STRIP_PIXELS];
} Columns;

static void choose_columns(Columns *columns, Box sheet, const Blit *blit, Box strip) {
    Sampler sampler = sampler_of(blit->from.left, blit->from.right, blit->to.right - blit->to.left,
                                 strip.left - blit->to.left, blit->flip_x);
    int start = block_start(strip.left);
    columns->left = STRIP_PIXELS;
    columns->right = 0;
    for (int i = strip.left - start; i < strip.right - start; i++) {
        int source = sampler_next(&sampler);
        if (source >= sheet.left && source < sheet.right) {
            columns->sources[i] = source;
            columns->left = int_min(columns->left, i);
            columns->right = i + 1;
        }
    }
}

static void gather_row(uint32_t words[STRIP_WORDS], const uint8_t *row, const Columns *columns) {
    for (int i = columns->left; i < columns->right;) {
        int end = int_min((i | (WORD_PIXELS - 1)) + 1, columns->right);
        uint32_t word = 0;
        for (; i < end; i++) {
            int x = columns->sources[i];
            word = word >> 4 | (uint32_t)(row[x >> 1] >> (x & 1) * 4) << 28;
        }
        words[(end - 1) / WORD_PIXELS] = word >> 4 * (-end & (WORD_PIXELS - 1));
    }
}

static void stretch_strip(const Canvas *canvas, const Canvas *sheet, const Blit *blit, Box strip,
                          const Ink *ink) {
    Columns columns;
    choose_columns(&columns, sheet->clip, blit, strip);
    if (columns.left >= columns.right)
        return;
    int first = columns.left / BLOCK_PIXELS, last = (columns.right - 1) / BLOCK_PIXELS;
    Sampler rows = sampler_of(blit->from.top, blit->from.bottom, blit->to.bottom - blit->to.top,
                              strip.top - blit->to.top, blit->flip_y);
    Shading shading = shading_of(ink);
    uint32_t words[STRIP_WORDS] = {0};
    ShadedBlock shaded[STRIP_BLOCKS] = {0};
    int gathered = -1;
    for (int y = strip.top; y < strip.bottom; y++) {
        int source = sampler_next(&rows);
        if (source < sheet->clip.top || source >= sheet->clip.bottom)
            continue;
        bool new_row = source != gathered;
        if (new_row)
            gather_row(words, canvas_row(sheet, source), &columns);
        gathered = source;
        uint8_t *row = canvas_row(canvas, y) + block_start(strip.left) / 2;
        for (int i = first; i <= last; i++) {
            if (new_row || ink->colour_pairs) {
                shaded[i] = shade_block(ink, shading, block_load(words + i * BLOCK_WORDS), y);
                shaded[i].mask &= block_between(i * BLOCK_PIXELS, columns.left, columns.right);
            }
            block_paint(row + i * sizeof(PixelBlock), shaded[i].colours, shaded[i].mask);
        }
    }
}

void gfx_blit(const Canvas *canvas, const Canvas *sheet, const Blit *blit, const Ink *ink) {
    Box from = blit->from, to = blit->to, visible = box_overlap(to, canvas->clip);
    if (box_is_empty(visible) || box_is_empty(box_overlap(from, sheet->clip)))
        return;
    if (from.right - from.left == to.right - to.left &&
        from.bottom - from.top == to.bottom - to.top && sheet->pixels != canvas->pixels) {
        copy(canvas, sheet, blit, ink);
        return;
    }
    for (int x = block_start(visible.left); x < visible.right; x += STRIP_PIXELS)
        stretch_strip(canvas, sheet, blit, strip_at(x, visible), ink);
}
