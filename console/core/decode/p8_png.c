#include "decode/p8_png.h"

#include <stdlib.h>

#include "base/memory.h"
#include "cart/p8/p8.h"
#include "decode/png_read.h"
#include "gfx/palette.h"

#define ADVICE "; use the .p8.png just as PICO-8 saved it"

enum { LABEL_SIZE = 128 };

bool p8_png_is_picture(Span bytes) {
    return png_has_signature(bytes);
}

static bool decode(Span bytes, PngPicture *picture, Where where, Report *report) {
    if (png_decode(bytes, PNG_AS_STORED, P8_PNG_WIDTH, P8_PNG_HEIGHT, picture) == PNG_DAMAGED)
        return report_error(report, where, "this PNG is damaged (%s)" ADVICE, picture->damage);
    if (picture->width != P8_PNG_WIDTH || picture->height != P8_PNG_HEIGHT)
        return report_error(report, where,
                            "this picture is %ux%u, and a PICO-8 cart is %dx%d" ADVICE,
                            picture->width, picture->height, P8_PNG_WIDTH, P8_PNG_HEIGHT);
    return picture->has_alpha ||
           report_error(
               report, where,
               "this picture has lost its alpha channel, which holds a quarter of the cart" ADVICE);
}

static bool take_cart(const uint8_t *rgba, Buffer *out, const char *path, Report *report) {
    uint8_t image[P8_PNG_WIDTH * P8_PNG_HEIGHT], label[LABEL_SIZE * LABEL_SIZE];
    for (int i = 0; i < P8_PNG_WIDTH * P8_PNG_HEIGHT; i++) {
        const uint8_t *pixel = rgba + 4 * i;
        image[i] = (uint8_t)((pixel[3] & 3) << 6 | (pixel[0] & 3) << 4 | (pixel[1] & 3) << 2 |
                             (pixel[2] & 3));
    }
    /* An ordinary picture is opaque or clear, which makes a version that PICO-8 never had. */
    int version = image[P8_IMAGE_SIZE];
    if (version >= 0xc0)
        return report_error(report, where_file(path), "this picture holds no cart" ADVICE);
    for (int y = 0; y < LABEL_SIZE; y++)
        for (int x = 0; x < LABEL_SIZE; x++)
            label[y * LABEL_SIZE + x] = colour_nearest(
                PALETTE_RGB, STANDARD_COLOURS,
                rgba + 4 * ((P8_PNG_LABEL_TOP + y) * P8_PNG_WIDTH + P8_PNG_LABEL_LEFT + x));
    return p8_image_to_text(image, label, version, out, path, report);
}

bool p8_png_to_text(Span bytes, Buffer *out, const char *path, Report *report) {
    PngPicture picture;
    bool ok = decode(bytes, &picture, where_file(path), report) &&
              take_cart(picture.rgba, out, path, report);
    free(picture.rgba);
    return ok;
}
