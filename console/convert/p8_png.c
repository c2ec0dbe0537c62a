#include "convert/p8_png.h"

#include <limits.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "gfx/palette.h"
#include "project/p8.h"

enum { WIDTH = 160, HEIGHT = 205, LABEL_LEFT = 16, LABEL_TOP = 24, LABEL_SIZE = 128 };

typedef struct Picture {
    Span unread;
    char problem[200];
    uint8_t rgba[HEIGHT][WIDTH][4];
    uint8_t image[WIDTH * HEIGHT], label[LABEL_SIZE * LABEL_SIZE];
} Picture;

bool p8_png_is_picture(Span bytes) {
    return span_starts_with(bytes, "\x89PNG");
}

static void on_error(png_structp png, png_const_charp message) {
    Picture *picture = png_get_error_ptr(png);
    snprintf(picture->problem, sizeof picture->problem, "this PNG is damaged (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void on_read(png_structp png, png_bytep out, size_t size) {
    Picture *picture = png_get_io_ptr(png);
    if (size > picture->unread.size)
        png_error(png, "it is cut short");
    memcpy(out, picture->unread.data, size);
    picture->unread = span_skip(picture->unread, size);
}

/* libpng's simple reader would apply the file's gamma, which changes the bits that matter. */
static void read_pixels(png_structp png, png_infop info, Picture *picture) {
    if (setjmp(png_jmpbuf(png)))
        return;
    png_set_read_fn(png, picture, on_read);
    png_read_info(png, info);
    unsigned width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width != WIDTH || height != HEIGHT) {
        snprintf(picture->problem, sizeof picture->problem,
                 "this picture is %ux%u, and a PICO-8 cart is %dx%d", width, height, WIDTH, HEIGHT);
        return;
    }
    if (!(png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) &&
        !png_get_valid(png, info, PNG_INFO_tRNS)) {
        snprintf(picture->problem, sizeof picture->problem,
                 "this picture has lost its alpha channel, which holds a quarter of the cart");
        return;
    }
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (int y = 0; y < HEIGHT; y++)
            png_read_row(png, picture->rgba[y][0], NULL);
}

static uint8_t nearest_colour(const uint8_t *rgb) {
    int best = 0, best_distance = INT_MAX;
    for (int i = 0; i < (int)COUNT_OF(PALETTE_RGB) && best_distance; i++) {
        int distance = 0;
        for (int part = 0; part < 3; part++)
            distance += abs(rgb[part] / 4 - PALETTE_RGB[i][part] / 4);
        if (distance < best_distance) {
            best = i;
            best_distance = distance;
        }
    }
    return (uint8_t)best;
}

static void take_cart(Picture *picture) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *pixel = picture->rgba[i / WIDTH][i % WIDTH];
        picture->image[i] = (uint8_t)((pixel[3] & 3) << 6 | (pixel[0] & 3) << 4 |
                                      (pixel[1] & 3) << 2 | (pixel[2] & 3));
    }
    for (int i = 0; i < LABEL_SIZE * LABEL_SIZE; i++)
        picture->label[i] =
            nearest_colour(picture->rgba[LABEL_TOP + i / LABEL_SIZE][LABEL_LEFT + i % LABEL_SIZE]);
    /* An ordinary picture is opaque or clear, which makes a version that PICO-8 never had. */
    if (picture->image[P8_IMAGE_SIZE] >= 0xc0)
        snprintf(picture->problem, sizeof picture->problem, "this picture holds no cart");
}

bool p8_png_to_text(Span bytes, Buffer *out, const char *path, Report *report) {
    Picture *picture = memory_new(1, sizeof *picture);
    picture->unread = bytes;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, picture, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    read_pixels(png, info, picture);
    png_destroy_read_struct(&png, &info, NULL);
    if (!*picture->problem)
        take_cart(picture);
    bool ok = *picture->problem
                  ? report_error(report, where_file(path),
                                 "%s; use the .p8.png just as PICO-8 saved it", picture->problem)
                  : p8_image_to_text(picture->image, picture->label, picture->image[P8_IMAGE_SIZE],
                                     out, path, report);
    free(picture);
    return ok;
}
