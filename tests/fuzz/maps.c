/* Tiled's files and palettes. */
#include <stdlib.h>

#include "base/memory.h"
#include "decode/palette_file.h"
#include "disk/cart_file.h"
#include "fuzz.h"
#include "tilemap/art.h"
#include "tilemap/draw.h"

static void draw(const Art *art, const Map *map) {
    static const uint8_t ENTRIES[CART_COLOURS] = {0, 1, 2, 3};
    uint8_t pixels[CANVAS_STRIDE(64) * 64] = {0};
    InkPalette palette = {0};
    ink_palette_set(&palette, ENTRIES);
    LayerChanges *changes = memory_new(map->layer_count, sizeof *changes);
    MapView view = {.map = map,
                    .changes = changes,
                    .canvas = canvas_of(pixels, 64, 64),
                    .ink = {.palette = &palette, .planes = 0xff},
                    .palette = ENTRIES,
                    .colours = &art->cart->colours,
                    .at = {-3, 5},
                    .has_parallax = true,
                    .time_ms = 250};
    map_draw_layers(&view, 0, (int)map->layer_count);
    free(changes);
}

/* The input takes the place of the sample's map, and then of its tileset. */
bool fuzz_map(Span input) {
    static const char *const NAMES[] = {"level1.tmx", "tiles.tsx"};
    bool is_accepted = false;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Report report = {0};
        Cart *cart = cart_open("tests/frozen/v1-maps/maps.cart", &report);
        Buffer *bytes = &cart->files[cart_find_file(cart, span_of(NAMES[i])) - cart->files].bytes;
        buffer_truncate(bytes, 0);
        buffer_append_span(bytes, input);
        Art art = {.cart = cart};
        if (judged(art_open_map(&art, art_find_file(cart, NAMES[0]), &report) == 0, &report)) {
            draw(&art, art.maps[0]);
            is_accepted = true;
        }
        art_free(&art);
        cart_free(cart);
    }
    return is_accepted;
}

bool fuzz_palette(Span input) {
    static const char *const NAMES[] = {"a.hex", "a.gpl", "a.png"};
    bool is_accepted = false;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Report report = {0};
        is_accepted |= judged(
            palette_file_read(input, NAMES[i], where_file(NAMES[i]), &(OwnColours){0}, &report),
            &report);
    }
    return is_accepted;
}
