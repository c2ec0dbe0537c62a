#include "decode/png.h"

#include <png.h>
#include <stdlib.h>

#include "base/memory.h"

static bool encode(png_image image, const uint8_t *pixels, const void *palette, Buffer *out) {
    size_t start = out->size;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    image.version = PNG_IMAGE_VERSION;
    bool ok =
        png_image_write_to_memory(&image, buffer_extend(out, size), &size, 0, pixels, 0, palette);
    buffer_truncate(out, start + (ok ? size : 0));
    return ok;
}

bool png_encode_rgb(const uint8_t *rgb, int width, int height, Buffer *out) {
    return encode((png_image){.width = width, .height = height, .format = PNG_FORMAT_RGB}, rgb,
                  NULL, out);
}

bool png_encode_rgba(const uint8_t *rgba, int width, int height, Buffer *out) {
    return encode((png_image){.width = width, .height = height, .format = PNG_FORMAT_RGBA}, rgba,
                  NULL, out);
}

bool png_encode_indexed(const uint8_t *indices, int width, int height, const uint8_t *palette,
                        int palette_count, Buffer *out) {
    png_image image = {.width = width,
                       .height = height,
                       .format = PNG_FORMAT_RGBA_COLORMAP,
                       .colormap_entries = palette_count};
    return encode(image, indices, palette, out);
}

bool png_encode_colours(const uint8_t *colours, int width, int height, int scale,
                        const Palette *palette, Buffer *out) {
    png_image image = {.width = width * scale,
                       .height = height * scale,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = palette->count};
    uint8_t *pixels = memory_new(image.width, image.height);
    for (size_t y = 0; y < image.height; y++)
        for (size_t x = 0; x < image.width; x++)
            pixels[y * image.width + x] = colours[y / scale * width + x / scale];
    bool ok = encode(image, pixels, palette->rgb, out);
    free(pixels);
    return ok;
}
