#include "convert/sheet.h"

#include <limits.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "gfx/palette.h"

/* The weights follow the eye's sensitivity. */
static uint8_t nearest_colour(const uint8_t *rgb, int *best_distance) {
    static const int WEIGHTS[] = {3, 4, 2};
    int best = 0;
    *best_distance = INT_MAX;
    for (int colour = 0; colour < 16; colour++) {
        int distance = 0;
        for (int part = 0; part < 3; part++) {
            int gap = rgb[part] - PALETTE_RGB[colour][part];
            distance += WEIGHTS[part] * gap * gap;
        }
        if (distance < *best_distance) {
            best = colour;
            *best_distance = distance;
        }
    }
    return (uint8_t)best;
}

static void fit(const uint8_t *rgba, SheetPicture *picture) {
    for (int i = 0; i < picture->width * picture->height; i++, rgba += 4) {
        int distance = 0;
        picture->colours[i / picture->width * SHEET_SIZE + i % picture->width] =
            rgba[3] < 128 ? 0 : nearest_colour(rgba, &distance);
        picture->fitted_count += distance > 0;
    }
}

static bool refuse_size(Span png, Where where, Report *report) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_SIZE = 24 };
    if (png.size < HEADER_SIZE || memcmp(png.data + WIDTH_AT - 4, "IHDR", 4) != 0)
        return false;
    unsigned width = png_get_uint_32((png_const_bytep)png.data + WIDTH_AT);
    unsigned height = png_get_uint_32((png_const_bytep)png.data + HEIGHT_AT);
    return (width > SHEET_SIZE || height > SHEET_SIZE) &&
           !report_error(report, where,
                         "this picture is %ux%u, and the sheet is %dx%d; crop or shrink it", width,
                         height, SHEET_SIZE, SHEET_SIZE);
}

bool sheet_decode(Span png, const char *path, SheetPicture *picture, Report *report) {
    Where where = where_file(path);
    if (!span_starts_with(png, "\x89PNG"))
        return report_error(report, where, "this is not a PNG; export the picture as one");
    if (refuse_size(png, where, report))
        return false;
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t *rgba = memory_new(sizeof picture->colours, 4);
    bool ok = png_image_begin_read_from_memory(&image, png.data, png.size) &&
              image.width <= SHEET_SIZE && image.height <= SHEET_SIZE;
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    ok = ok && png_image_finish_read(&image, NULL, rgba, 0, NULL);
    if (ok) {
        *picture = (SheetPicture){.width = (int)image.width, .height = (int)image.height};
        fit(rgba, picture);
    } else {
        report_error(report, where, "this PNG is damaged (%s); export it again",
                     strcmp(image.message, "read beyond end of data") == 0 ? "it is cut short"
                                                                           : image.message);
    }
    png_image_free(&image);
    free(rgba);
    return ok;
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
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
        if (sheet_is_named(file->name) && sheet)
            return report_error(report, (Where){cart->path, file->cart_line},
                                "'%s' and '%s' are both named as the sprite sheet; rename one",
                                sheet->name, file->name);
        sheet = sheet_is_named(file->name) ? file : sheet;
    }
    SheetPicture picture = {0};
    if (sheet && !sheet_decode(buffer_span(&sheet->bytes),
                               sheet->embedded ? sheet->name : sheet->path, &picture, report))
        return false;
    if (sheet)
        sheet_pack(picture.colours, &cart->data);
    return true;
}
