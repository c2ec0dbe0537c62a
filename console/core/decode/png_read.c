#include "decode/png_read.h"

#include <assert.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

bool png_has_signature(Span bytes) {
    return span_starts_with(bytes, "\x89PNG");
}

static void on_error(png_structp png, png_const_charp message) {
    PngPicture *picture = png_get_error_ptr(png);
    snprintf(picture->damage, sizeof picture->damage, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void on_read(png_structp png, png_bytep out, size_t size) {
    Span *unread = png_get_io_ptr(png);
    if (size > unread->size)
        png_error(png, "it is cut short");
    memcpy(out, unread->data, size);
    *unread = span_skip(*unread, size);
}

/* libpng would unpack every text and profile, and a small file can hold gigabytes of those. That
   rules out its simple reader, which cannot be told to skip them. */
static void read_header(png_structp png, png_infop info, PngPicture *picture) {
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "gAMA\0sRGB",
                                2);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    picture->width = png_get_image_width(png, info);
    picture->height = png_get_image_height(png, info);
    picture->has_alpha = png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA ||
                         png_get_valid(png, info, PNG_INFO_tRNS);
}

static void read_palette(png_structp png, png_infop info, PngPicture *picture) {
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    if (png_get_color_type(png, info) != PNG_COLOR_TYPE_PALETTE)
        return;
    png_get_PLTE(png, info, &colours, &picture->palette_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < picture->palette_count; i++) {
        picture->palette[i][0] = colours[i].red;
        picture->palette[i][1] = colours[i].green;
        picture->palette[i][2] = colours[i].blue;
        picture->palette[i][3] = i < alpha_count ? alphas[i] : UINT8_MAX;
    }
}

static void read_pixels(png_structp png, png_infop info, PngColours colours, PngPicture *picture) {
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    if (colours == PNG_AS_SHOWN) {
        png_set_scale_16(png);
        png_set_alpha_mode_fixed(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    } else {
        png_set_strip_16(png);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_size = 4 * (size_t)picture->width;
    assert(png_get_rowbytes(png, info) == row_size);
    picture->rgba = memory_new(picture->height, row_size);
    while (passes--)
        for (size_t y = 0; y < picture->height; y++)
            png_read_row(png, picture->rgba + y * row_size, NULL);
}

static PngResult read_picture(png_structp png, png_infop info, PngColours colours,
                              unsigned width_max, unsigned height_max, PngPicture *picture) {
    if (setjmp(png_jmpbuf(png)))
        return PNG_DAMAGED;
    read_header(png, info, picture);
    if (picture->width > width_max || picture->height > height_max)
        return PNG_TOO_LARGE;
    read_palette(png, info, picture);
    read_pixels(png, info, colours, picture);
    return PNG_DECODED;
}

PngResult png_decode(Span bytes, PngColours colours, unsigned width_max, unsigned height_max,
                     PngPicture *picture) {
    *picture = (PngPicture){0};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, picture, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    assert(info);
    png_set_read_fn(png, &bytes, on_read);
    PngResult result = read_picture(png, info, colours, width_max, height_max, picture);
    png_destroy_read_struct(&png, &info, NULL);
    return result;
}
