#include "decode/picture.h"

#include <string.h>

#include "base/memory.h"

bool colour_parse(Span text, uint8_t rgb[3]) {
    text = span_skip(text, span_starts_with(text, "0x") ? 2 : span_starts_with(text, "#"));
    if (text.size != 6 && text.size != 8)
        return false;
    uint32_t value = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (hex_digit_value(text.data[i]) < 0)
            return false;
        value = value << 4 | (uint32_t)hex_digit_value(text.data[i]);
    }
    for (int part = 0; part < 3; part++)
        rgb[part] = (uint8_t)(value >> (16 - 8 * part));
    return true;
}

bool picture_decode(Span bytes, Where where, PngPicture *png, Report *report) {
    *png = (PngPicture){0};
    if (!png_has_signature(bytes))
        return report_error(report, where, "this is not a PNG; export the picture as one");
    PngResult result = png_decode(bytes, PNG_AS_SHOWN, PICTURE_SIDE_MAX, PICTURE_SIDE_MAX, png);
    if (result == PNG_TOO_LARGE)
        return report_error(report, where,
                            "this picture is %ux%u, and the limit is %dx%d; crop or shrink it",
                            png->width, png->height, PICTURE_SIDE_MAX, PICTURE_SIDE_MAX);
    return result == PNG_DECODED ||
           report_error(report, where, "this PNG is damaged (%s); export it again", png->damage);
}

Fit picture_fit(const PngPicture *png, const OwnColours *own, const uint8_t *key) {
    size_t count = (size_t)png->width * png->height;
    Fit fit = {.pixels = memory_new(count, 1)};
    /* Pixel art has few colours, so most searches are spared. */
    struct Known {
        uint32_t rgb; /* plus one, so that zero is an empty place */
        uint8_t colour;
        bool is_changed;
    } known[256] = {0};
    const uint8_t *rgba = png->rgba;
    for (size_t i = 0; i < count; i++, rgba += 4) {
        if (pixel_is_clear(rgba) || (key && memcmp(rgba, key, 3) == 0)) {
            fit.has_clear = true;
            continue;
        }
        uint32_t rgb = ((uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2]) + 1;
        struct Known *entry = &known[rgb * 0x9e3779b1u >> 24];
        if (entry->rgb != rgb) {
            uint8_t colour = own_colour_nearest(own, rgba);
            *entry = (struct Known){rgb, colour ? colour : SOLID_ZERO,
                                    memcmp(rgba, own_colour_rgb(own, colour), 3) != 0};
        }
        fit.pixels[i] = entry->colour;
        fit.changed_count += entry->is_changed;
    }
    return fit;
}
