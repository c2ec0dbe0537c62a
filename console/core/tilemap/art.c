#include "tilemap/art.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "decode/picture.h"
#include "tilemap/reader.h"
#include "tilemap/references.h"

void art_free(Art *art) {
    for (size_t i = 0; i < art->map_count; i++)
        map_free(art->maps[i]);
    for (size_t i = 0; i < art->picture_count; i++) {
        free(art->pictures[i]->picture.colours.pixels);
        free(art->pictures[i]->picture.solid);
        free(art->pictures[i]->name);
        free(art->pictures[i]);
    }
    free(art->maps);
    free(art->pictures);
    names_free(&art->read_as_data);
    report_free(&art->faults);
    *art = (Art){.cart = art->cart};
}

const CartFile *art_find_file(const Cart *cart, const char *name) {
    const CartFile *file = cart_find_file(cart, span_of(name));
    for (size_t i = 0; !file && i < cart->file_count; i++)
        if (span_is(span_of(name), cart->files[i].name))
            file = &cart->files[i];
    /* Code and sounds are never readable as data, and a message about one could quote it. */
    return file && !file_kind_is_source(file->kind) ? file : NULL;
}

static Picture pack(const Fit *fit, int width, int height) {
    size_t stride = CANVAS_STRIDE((size_t)width);
    Canvas colours = canvas_of(memory_new((size_t)height, stride), width, height);
    Canvas solid =
        canvas_of(fit->has_clear ? memory_new((size_t)height, stride) : NULL, width, height);
    const uint8_t *pixel = fit->pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, pixel++) {
            canvas_set(&colours, x, y, *pixel % CART_COLOURS, 15);
            if (solid.pixels && *pixel)
                canvas_set(&solid, x, y, 15, 15);
        }
    }
    return (Picture){colours, solid.pixels};
}

int art_open_picture(Art *art, const CartFile *file, const uint8_t *key, Report *report) {
    int32_t packed_key = key ? key[0] << 16 | key[1] << 8 | key[2] : -1;
    for (size_t i = 0; i < art->picture_count; i++)
        if (art->pictures[i]->key == packed_key && strcmp(art->pictures[i]->name, file->name) == 0)
            return (int)i;
    PngPicture png;
    bool ok = picture_decode(buffer_span(&file->bytes), where_file(file->path), &png, report);
    size_t pixel_count = (size_t)png.width * png.height;
    if (ok && art->pixel_count + pixel_count > ART_PIXELS_MAX)
        ok = report_error(report, where_file(file->path),
                          "with this, the cart's pictures pass the limit of %d pixels",
                          ART_PIXELS_MAX);
    if (ok) {
        Fit fit = picture_fit(&png, &art->cart->colours, key);
        ArtPicture *added = memory_new(1, sizeof *added);
        *added = (ArtPicture){span_copy(span_of(file->name)), packed_key, fit.changed_count,
                              pack(&fit, (int)png.width, (int)png.height)};
        *ARRAY_PUSH(art->pictures, art->picture_count) = added;
        art->pixel_count += pixel_count;
        free(fit.pixels);
    }
    free(png.rgba);
    return ok ? (int)art->picture_count - 1 : -1;
}

int art_open_map(Art *art, const CartFile *file, Report *report) {
    for (size_t i = 0; i < art->map_count; i++)
        if (strcmp(art->maps[i]->sources[0]->name, file->name) == 0)
            return (int)i;
    Map *map = map_read(art, file, report);
    if (!map)
        return -1;
    art->cell_count += map->cell_count;
    *ARRAY_PUSH(art->maps, art->map_count) = map;
    return (int)art->map_count - 1;
}

static bool code_mentions(const Cart *cart, const char *word) {
    bool is_found = strstr(buffer_text(&cart->code), word) != NULL;
    for (size_t i = 0; i < cart->file_count && !is_found; i++)
        is_found =
            cart->files[i].kind == FILE_LUA && strstr(buffer_text(&cart->files[i].bytes), word);
    return is_found;
}

/* A cart may read its maps as plain data, and then they are its own affair. */
void art_check(const Cart *cart, Report *report) {
    if (!code_mentions(cart, "tilemap.open"))
        return;
    Art art = {.cart = cart};
    for (size_t i = 0; i < cart->file_count; i++)
        if (map_is_named(cart->files[i].name))
            map_free(map_read(&art, &cart->files[i], report));
    for (size_t i = 0; i < art.picture_count; i++)
        if (art.pictures[i]->changed_count)
            report_warning(report, where_file(art_find_file(cart, art.pictures[i]->name)->path),
                           "%d of its pixels have colours that the cart lacks, and get the "
                           "nearest; a 'palette:' setting gives the cart colours of its own",
                           art.pictures[i]->changed_count);
    art_free(&art);
}

void art_note_read(Art *art, const CartFile *file) {
    names_set(&art->read_as_data, span_of(file->name), 0);
}

bool art_swaps_file(const Art *art, const CartFile *file) {
    bool is_art = file->is_for_maps ||
                  file_ending_is_among(file->name, ".tmx .tmj .tsx .tsj .tx .tj .png .hex .gpl");
    return is_art && art->cart->dialect != DIALECT_PICO8 &&
           cart_find_file(art->cart, span_of(file->name)) &&
           names_find(&art->read_as_data, span_of(file->name)) < 0;
}

/* Opens all that `old` has open, in the same order. */
static ArtSwap open_again(Art *fresh, const Art *old, Report *report) {
    for (size_t i = 0; i < old->picture_count; i++) {
        const ArtPicture *picture = old->pictures[i];
        const CartFile *file = art_find_file(fresh->cart, picture->name);
        uint8_t key[] = {(uint8_t)(picture->key >> 16), (uint8_t)(picture->key >> 8),
                         (uint8_t)picture->key};
        if (file && art_open_picture(fresh, file, picture->key < 0 ? NULL : key, report) < 0)
            return ART_FAILED;
        if (fresh->picture_count != i + 1 ||
            memcmp(&picture->picture.colours.clip, &fresh->pictures[i]->picture.colours.clip,
                   sizeof(Box)) != 0)
            return ART_HAS_NEW_FACTS;
    }
    for (size_t i = 0; i < old->map_count; i++) {
        const CartFile *file = art_find_file(fresh->cart, old->maps[i]->sources[0]->name);
        if (file && art_open_map(fresh, file, report) < 0)
            return ART_FAILED;
        if (fresh->map_count != i + 1 ||
            map_facts_hash(fresh->maps[i]) != map_facts_hash(old->maps[i]))
            return ART_HAS_NEW_FACTS;
    }
    return ART_SWAPPED;
}

/* The edited cart's version of the file, if that is new and can be swapped in. */
static const CartFile *changed_file(const Art *art, const CartFile *own, const Cart *edited) {
    const CartFile *file = cart_find_file(edited, span_of(own->name));
    return file && art_swaps_file(art, file) &&
                   !span_equal(buffer_span(&own->bytes), buffer_span(&file->bytes))
               ? file
               : NULL;
}

ArtSwap art_swap(Art *art, Cart *cart, const Cart *edited, Report *report) {
    bool differs = memcmp(&cart->colours, &edited->colours, sizeof cart->colours) != 0;
    for (size_t i = 0; i < cart->file_count; i++)
        differs |= changed_file(art, &cart->files[i], edited) != NULL;
    if (!differs)
        return ART_SAME;
    Art fresh = {.cart = edited};
    ArtSwap swap = open_again(&fresh, art, report);
    if (swap != ART_SWAPPED) {
        art_free(&fresh);
        return swap;
    }
    for (size_t i = 0; i < cart->file_count; i++) {
        const CartFile *file = changed_file(art, &cart->files[i], edited);
        if (file) {
            buffer_truncate(&cart->files[i].bytes, 0);
            buffer_append_span(&cart->files[i].bytes, buffer_span(&file->bytes));
        }
    }
    fresh.cart = cart;
    fresh.read_as_data = art->read_as_data;
    art->read_as_data = (NameIndex){0};
    art_free(art);
    *art = fresh;
    return ART_SWAPPED;
}
