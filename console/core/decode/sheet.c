#include "decode/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "decode/palette_file.h"
#include "decode/picture.h"
#include "decode/png.h"
#include "decode/png_read.h"
#include "gfx/palette.h"

enum { HALF_OPAQUE = 128 };

static void keep_original(const PngPicture *decoded, SheetOriginal *original) {
    original->has_alpha = decoded->has_alpha;
    original->palette_count = decoded->palette_count;
    memcpy(original->palette, decoded->palette, sizeof original->palette);
    const uint8_t *clear = decoded->rgba,
                  *end = clear + (size_t)4 * decoded->width * decoded->height;
    while (clear < end && clear[3])
        clear += 4;
    memcpy(original->blank, clear < end ? clear : (uint8_t[]){0, 0, 0, UINT8_MAX}, 4);
    for (size_t y = 0; y < SHEET_SIZE; y++)
        for (size_t x = 0; x < SHEET_SIZE; x++)
            memcpy(original->rgba[y * SHEET_SIZE + x],
                   x < decoded->width && y < decoded->height
                       ? decoded->rgba + 4 * (y * decoded->width + x)
                       : original->blank,
                   4);
}

static void fit(const PngPicture *decoded, const OwnColours *own, SheetPicture *picture) {
    *picture =
        (SheetPicture){.own = *own, .width = (int)decoded->width, .height = (int)decoded->height};
    keep_original(decoded, &picture->original);
    const uint8_t *rgba = decoded->rgba;
    for (int i = 0; i < picture->width * picture->height; i++, rgba += 4) {
        if (rgba[3] < HALF_OPAQUE)
            continue;
        uint8_t colour = own_colour_nearest(own, rgba);
        picture->colours[i / picture->width * SHEET_SIZE + i % picture->width] = colour;
        picture->fitted_count += memcmp(rgba, own_colour_rgb(own, colour), 3) != 0;
    }
}

bool sheet_decode(Span png, const char *path, const OwnColours *own, SheetPicture *picture,
                  Report *report) {
    Where where = where_file(path);
    if (!png_has_signature(png))
        return report_error(report, where, "this is not a PNG; export the picture as one");
    PngPicture decoded;
    PngResult result = png_decode(png, PNG_AS_SHOWN, SHEET_SIZE, SHEET_SIZE, &decoded);
    if (result == PNG_DECODED)
        fit(&decoded, own, picture);
    else if (result == PNG_TOO_LARGE)
        report_error(report, where,
                     "this picture is %ux%u, and the sheet is %dx%d; crop or shrink it",
                     decoded.width, decoded.height, SHEET_SIZE, SHEET_SIZE);
    else
        report_error(report, where, "this PNG is damaged (%s); export it again", decoded.damage);
    free(decoded.rgba);
    return result == PNG_DECODED;
}

bool sheet_decode_page(Span png, const char *path, const OwnColours *own, Point page,
                       SheetPicture *picture, Report *report) {
    PngPicture decoded;
    bool ok = picture_decode(png, where_file(path), &decoded, report);
    if (ok) {
        int width = (int)decoded.width, height = (int)decoded.height;
        page = box_holds(box_at(0, 0, width, height), page.x, page.y) ? page : (Point){0, 0};
        decoded.width = (unsigned)int_min(width - page.x, SHEET_SIZE);
        decoded.height = (unsigned)int_min(height - page.y, SHEET_SIZE);
        for (size_t y = 0; y < decoded.height; y++)
            memmove(decoded.rgba + 4 * y * decoded.width,
                    decoded.rgba + 4 * ((page.y + y) * width + page.x), (size_t)4 * decoded.width);
        fit(&decoded, own, picture);
        picture->page = page;
        picture->is_part = width > SHEET_SIZE || height > SHEET_SIZE;
    }
    free(decoded.rgba);
    return ok;
}

static void drawn_pixel(const SheetPicture *picture, const uint8_t *colours, int place,
                        uint8_t rgba[4]) {
    if (colours[place] == picture->colours[place]) {
        memcpy(rgba, picture->original.rgba[place], 4);
    } else if (!colours[place]) {
        memcpy(rgba, picture->original.blank, 4);
    } else {
        memcpy(rgba, own_colour_rgb(&picture->own, colours[place]), 3);
        rgba[3] = UINT8_MAX;
    }
}

static int grown_to_hold(int size, int position) {
    return position < size ? size : (position / SPRITE_SIZE + 1) * SPRITE_SIZE;
}

/* The file's palette keeps its order, and gains what it lacks. Returns false if it has no room. */
static bool encode_indexed(const SheetOriginal *original, const uint8_t *rgba, int width,
                           int height, Buffer *out) {
    uint8_t palette[COUNT_OF(original->palette)][4];
    uint8_t *indices = memory_new((size_t)width, (size_t)height);
    int count = original->palette_count;
    memcpy(palette, original->palette, sizeof palette);
    for (int i = 0; i < width * height; i++, rgba += 4) {
        int entry = 0;
        while (entry < count && memcmp(palette[entry], rgba, 4) != 0)
            entry++;
        if (entry == COUNT_OF(palette)) {
            free(indices);
            return false;
        }
        if (entry == count)
            memcpy(palette[count++], rgba, 4);
        indices[i] = (uint8_t)entry;
    }
    bool ok = png_encode_indexed(indices, width, height, palette[0], count, out);
    free(indices);
    return ok;
}

void sheet_encode(const SheetPicture *picture, const uint8_t *colours, Span whole, Buffer *out) {
    const SheetOriginal *original = &picture->original;
    int width = picture->width, height = picture->height;
    for (int place = 0; place < SHEET_SIZE * SHEET_SIZE && !picture->is_part; place++) {
        uint8_t pixel[4];
        drawn_pixel(picture, colours, place, pixel);
        if (memcmp(pixel, original->blank, sizeof pixel) != 0) {
            width = grown_to_hold(width, place % SHEET_SIZE);
            height = grown_to_hold(height, place / SHEET_SIZE);
        }
    }
    PngPicture png = {.width = (unsigned)width, .height = (unsigned)height};
    if (picture->is_part)
        png_decode(whole, PNG_AS_SHOWN, PICTURE_SIDE_MAX, PICTURE_SIDE_MAX, &png);
    size_t count = (size_t)png.width * png.height;
    uint8_t *pixels = png.rgba ? png.rgba : memory_new(count, 4);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            drawn_pixel(picture, colours, y * SHEET_SIZE + x,
                        pixels +
                            4 * ((size_t)(picture->page.y + y) * png.width + picture->page.x + x));
    width = (int)png.width;
    height = (int)png.height;
    bool is_done = original->palette_count && encode_indexed(original, pixels, width, height, out);
    if (!is_done && original->has_alpha) {
        png_encode_rgba(pixels, width, height, out);
    } else if (!is_done) {
        for (size_t i = 0; i < count; i++)
            memmove(pixels + 3 * i, pixels + 4 * i, 3);
        png_encode_rgb(pixels, width, height, out);
    }
    free(pixels);
}

void sheet_pack(const uint8_t *colours, CartData *data) {
    for (size_t i = 0; i < sizeof data->gfx; i++)
        data->gfx[i] = (uint8_t)(colours[2 * i] | colours[2 * i + 1] << 4);
}

void sheet_unpack(const CartData *data, uint8_t *colours) {
    for (size_t i = 0; i < 2 * sizeof data->gfx; i++)
        colours[i] = data->gfx[i / 2] >> i % 2 * 4 & 15;
}

bool sheet_is_named(const char *name) {
    Span base = span_of(file_base_name(name));
    return span_is(base, "sprites.png") || span_ends_with(base, ".sprites.png");
}

bool sheet_apply(Cart *cart, Report *report) {
    const CartFile *sheet = NULL;
    if (!palette_file_apply(cart, report))
        return false;
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
        if (file->is_for_maps)
            continue;
        if (sheet_is_named(file->name) && sheet)
            return report_error(report, (Where){cart->path, file->cart_line},
                                "'%s' and '%s' are both named as the sprite sheet; rename one",
                                sheet->name, file->name);
        sheet = sheet_is_named(file->name) ? file : sheet;
    }
    if (!sheet)
        return true;
    SheetPicture *picture = memory_new(1, sizeof *picture);
    bool ok = sheet_decode(buffer_span(&sheet->bytes), sheet->embedded ? sheet->name : sheet->path,
                           &cart->colours, picture, report);
    if (ok)
        sheet_pack(picture->colours, &cart->data);
    free(picture);
    return ok;
}
