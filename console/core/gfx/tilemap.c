#include "gfx/tilemap.h"

#include "gfx/shading.h"
#include "gfx/stepping.h"

static inline bool tile_is_drawn(const Tileset *tiles, unsigned tile) {
    return (tile || tiles->draws_zero) && (!tiles->layers || tiles->flags[tile] & tiles->layers);
}

/* A row of a tile is one word. */
static inline const uint8_t *tile_pixels(const Tileset *tiles, unsigned tile) {
    return canvas_row(&tiles->sheet, (int)(tile / SHEET_TILES * TILE_SIZE)) +
           tile % SHEET_TILES * sizeof(uint32_t);
}

/* A row of tiles, side by side: one more than a strip holds, as they need not line up with it. */
typedef struct Band {
    uint32_t rows[TILE_SIZE][STRIP_WORDS + 1];
    uint32_t drawn[STRIP_WORDS + 1];
} Band;

/* Returns whether any of the `count` tiles from `cell` is drawn. */
static bool gather_band(Band *band, Tilemap map, Tileset tiles, Point cell, int count) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        unsigned tile = tilemap_get(&map, cell.x + i, cell.y);
        bool drawn = tile_is_drawn(&tiles, tile);
        band->drawn[i] = drawn ? UINT32_MAX : 0;
        if (!drawn)
            continue;
        any = true;
        const uint8_t *pixels = tile_pixels(&tiles, tile);
#pragma GCC unroll 8
        for (int y = 0; y < TILE_SIZE; y++)
            band->rows[y][i] = word_load(pixels + y * tiles.sheet.stride);
    }
    return any;
}

/* Paints `area`, whose first block starts at pixel `skip` of the band. */
SPECIALISED void paint_band(Canvas canvas, const Band *band, Box area, Point skip, Ink ink,
                            Shading shading) {
    int word = 0;
    for (int x = block_start(area.left); x < area.right; x += BLOCK_PIXELS, word += BLOCK_WORDS) {
        PixelBlock cover = block_load_shifted(band->drawn + word, skip.x) &
                           block_between(x, area.left, area.right);
        if (!(cover[0] | cover[1] | cover[2] | cover[3]))
            continue;
        for (int y = area.top; y < area.bottom; y++) {
            PixelBlock pixels =
                block_load_shifted(band->rows[skip.y + y - area.top] + word, skip.x);
            ShadedBlock shaded = shade_block(&ink, shading, pixels, y);
            block_paint(canvas_row(&canvas, y) + (x >> 1), shaded.colours, shaded.mask & cover);
        }
    }
}

static void draw_strip(const Canvas *canvas, const Tilemap *map, const Tileset *tiles, Box strip,
                       Point first_cell, Point at, const Ink *ink) {
    Band band = {0};
    Shading shading = shading_of(ink);
    int across = block_start(strip.left) - at.x;
    int count = ((strip.right - 1 - at.x) >> 3) - (across >> 3) + 1;
    for (Box area = strip; area.top < strip.bottom; area.top = area.bottom) {
        int down = area.top - at.y;
        Point cell = {first_cell.x + (across >> 3), first_cell.y + (down >> 3)};
        Point skip = {across & 7, down & 7};
        area.bottom = int_min(area.top + TILE_SIZE - skip.y, strip.bottom);
        if (!gather_band(&band, *map, *tiles, cell, count))
            continue;
        if (shading == SHADING_PLAIN)
            paint_band(*canvas, &band, area, skip, *ink, SHADING_PLAIN);
        else if (shading == SHADING_PALETTE)
            paint_band(*canvas, &band, area, skip, *ink, SHADING_PALETTE);
        else
            paint_band(*canvas, &band, area, skip, *ink, SHADING_ANY);
    }
}

/* Where `count` tiles from `start` end, but no further than `limit`. */
static int tiles_end(int start, int count, int limit) {
    int64_t end = start + (int64_t)int_max(count, 0) * TILE_SIZE;
    return end < limit ? (int)end : limit;
}

void gfx_map(const Canvas *canvas, const Tilemap *map, const Tileset *tiles, Box cells, Point at,
             const Ink *ink) {
    Box area = {at.x, at.y, tiles_end(at.x, cells.right - cells.left, canvas->clip.right),
                tiles_end(at.y, cells.bottom - cells.top, canvas->clip.bottom)};
    Box visible = box_overlap(area, canvas->clip);
    if (box_is_empty(visible))
        return;
    for (int x = block_start(visible.left); x < visible.right; x += STRIP_PIXELS)
        draw_strip(canvas, map, tiles, strip_at(x, visible), (Point){cells.left, cells.top}, at,
                   ink);
}

/* Reads the map along a texture. It remembers the last cell, as most steps stay in it. */
typedef struct Sampling {
    Texture texture;
    const Tilemap *map;
    const Tileset *tiles;
    unsigned cell_x, cell_y;
    const uint8_t *tile; /* NULL if it is not drawn */
} Sampling;

static inline unsigned axis_next(TextureAxis *axis, int fraction_bits) {
    unsigned pixel = (axis->start >> fraction_bits & axis->mask) + (unsigned)axis->offset;
    axis->start += axis->step;
    return pixel;
}

/* Returns the next `count` pixels, up to a word, with a mask of those whose tiles are drawn. */
SPECIALISED ShadedWord sample_word(Sampling *from, int count) {
    ShadedWord word = {0, 0};
    for (int shift = 0; shift < 4 * count; shift += 4) {
        unsigned x = axis_next(&from->texture.x, from->texture.fraction_bits);
        unsigned y = axis_next(&from->texture.y, from->texture.fraction_bits);
        if (x / TILE_SIZE != from->cell_x || y / TILE_SIZE != from->cell_y) {
            from->cell_x = x / TILE_SIZE;
            from->cell_y = y / TILE_SIZE;
            unsigned tile = tilemap_get(from->map, (int)from->cell_x, (int)from->cell_y);
            from->tile = tile_is_drawn(from->tiles, tile) ? tile_pixels(from->tiles, tile) : NULL;
        }
        if (from->tile) {
            uint32_t row = word_load(from->tile + y % TILE_SIZE * from->tiles->sheet.stride);
            word.colours |= (row >> x % TILE_SIZE * 4 & 15) << shift;
            word.mask |= 15u << shift;
        }
    }
    return word;
}

/* Moves to the sample for the first visible pixel, and turns round for a line drawn backwards. */
static void axis_align(TextureAxis *axis, int skipped, bool backwards) {
    if (backwards)
        axis->step = -axis->step;
    axis->start += (uint32_t)skipped * axis->step;
}

/* Paints the next `count` pixels of a line that is not level. */
static void paint_steps(Canvas canvas, LineWalk *walk, ShadedWord samples, int count,
                        const Ink *ink, Shading shading) {
    ShadedWord word = shade_word(ink, shading, samples.colours, 0, 0);
    for (int i = 0; i < count; i++, walk->across += walk->slope) {
        int along = walk->along + i, across = (int)(walk->across >> 32);
        int x = walk->steep ? across : along, y = walk->steep ? along : across;
        if (ink->colour_pairs)
            word = shade_any_word(ink, samples.colours, x - i, y);
        canvas_set(&canvas, x, y, word.colours >> 4 * i, (word.mask & samples.mask) >> 4 * i & 15);
    }
}

void gfx_textured_line(const Canvas *canvas, const Tilemap *map, const Tileset *tiles, Point from,
                       Point to, const Texture *texture, const Ink *ink) {
    LineWalk walk = line_walk(canvas->clip, from, to);
    int start = walk.steep ? from.y : from.x, end = walk.steep ? to.y : to.x;
    Sampling sampling = {*texture, map, tiles, UINT32_MAX, UINT32_MAX, NULL};
    axis_align(&sampling.texture.x, walk.along - start, end < start);
    axis_align(&sampling.texture.y, walk.along - start, end < start);
    Shading shading = shading_of(ink);
    for (; walk.count > 0; walk.count -= WORD_PIXELS, walk.along += WORD_PIXELS) {
        int count = int_min(walk.count, WORD_PIXELS);
        ShadedWord samples = sample_word(&sampling, count);
        if (from.y == to.y) {
            ShadedWord word = shade_word(ink, shading, samples.colours, walk.along, to.y);
            window_paint(word_place_at(canvas, walk.along), canvas_row(canvas, to.y), word.colours,
                         word.mask & samples.mask);
        } else {
            paint_steps(*canvas, &walk, samples, count, ink, shading);
        }
    }
}
