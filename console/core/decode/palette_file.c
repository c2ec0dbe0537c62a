#include "decode/palette_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "decode/picture.h"

bool palette_file_is_text(const char *name) {
    return file_ending_is_among(name, ".hex .gpl");
}

static bool add_colour(OwnColours *own, const uint8_t rgb[3], Where where, Report *report) {
    if (own->count == CART_COLOURS)
        return report_error(report, where,
                            "this is more than the %d colours that a cart has; choose a smaller "
                            "palette",
                            CART_COLOURS);
    memcpy(own->rgb[own->count++], rgb, 3);
    return true;
}

static bool has_colour(const OwnColours *own, const uint8_t rgb[3]) {
    for (int i = 0; i < own->count; i++)
        if (memcmp(own->rgb[i], rgb, 3) == 0)
            return true;
    return false;
}

/* A small indexed picture has an order of its own. Otherwise it is that of reading. */
static bool read_png(Span bytes, Where where, OwnColours *own, Report *report) {
    PngPicture png;
    bool ok = picture_decode(bytes, where, &png, report);
    bool is_listed = png.palette_count && png.palette_count <= CART_COLOURS;
    const uint8_t *rgba = is_listed ? png.palette[0] : png.rgba;
    size_t count = is_listed ? (size_t)png.palette_count : (size_t)png.width * png.height;
    for (size_t i = 0; ok && i < count; i++, rgba += 4)
        if (is_listed || (!pixel_is_clear(rgba) && !has_colour(own, rgba)))
            ok = add_colour(own, rgba, where, report);
    free(png.rgba);
    return ok;
}

static bool read_hex_line(Span line, Where where, OwnColours *own, Report *report) {
    for (Span word; (word = span_take_word(&line)).size && word.data[0] != ';';) {
        uint8_t rgb[3];
        word.size -= span_ends_with(word, ",");
        if (!colour_parse(word, rgb))
            return report_error(report, where,
                                "'%.*s' is not a colour; write six hex digits, as in 1d2b53",
                                SPAN_QUOTE(word));
        if (!add_colour(own, rgb, where, report))
            return false;
    }
    return true;
}

static bool read_gimp_line(Span line, Where where, OwnColours *own, Report *report) {
    static const char *const SKIPPED[] = {"#", "GIMP Palette", "Name:", "Columns:", "Channels:"};
    for (size_t i = 0; i < sizeof SKIPPED / sizeof *SKIPPED; i++)
        if (span_starts_with(line, SKIPPED[i]))
            return true;
    uint8_t rgb[3];
    Span rest = line;
    for (int part = 0; part < 3; part++) {
        int64_t value;
        if (!span_to_int(span_take_word(&rest), &value) || value < 0 || value > UINT8_MAX)
            return report_error(report, where,
                                "'%.*s' is not a colour; write red, green and blue from 0 to 255",
                                SPAN_QUOTE(line));
        rgb[part] = (uint8_t)value;
    }
    return add_colour(own, rgb, where, report);
}

static bool read_text(Span text, bool is_hex, Where start, OwnColours *own, Report *report) {
    if (memchr(text.data, '\0', text.size))
        return report_error(report, (Where){start.file, start.line + 1},
                            "this is not plain text; save it as UTF-8");
    Lines lines = lines_of(text, start);
    for (Span line; lines_next(&lines, &line);)
        if (span_trim(line).size &&
            !(is_hex ? read_hex_line : read_gimp_line)(span_trim(line), lines.where, own, report))
            return false;
    return true;
}

bool palette_file_read(Span bytes, const char *name, Where start, OwnColours *own, Report *report) {
    OwnColours read = {0};
    if (!file_ending_is_among(name, ".png .hex .gpl"))
        return report_error(report, start, "this is no palette; use a .png, .hex or .gpl file");
    if (!(palette_file_is_text(name)
              ? read_text(bytes, file_ending_is_among(name, ".hex"), start, &read, report)
              : read_png(bytes, start, &read, report)))
        return false;
    if (!read.count)
        return report_error(report, start, "this palette has no colours; give it 1 to %d",
                            CART_COLOURS);
    own_colours_complete(&read);
    *own = read;
    return true;
}

bool palette_file_apply(Cart *cart, Report *report) {
    cart->colours = (OwnColours){0};
    if (!cart->palette)
        return true;
    char *name = file_tidy_path(cart->palette);
    const CartFile *file = cart_find_file(cart, span_of(name));
    free(name);
    if (!file)
        return report_error(report, (Where){cart->path, cart->palette_line},
                            "the palette '%s' is not among the cart's files", cart->palette);
    return palette_file_read(buffer_span(&file->bytes), file->name, cart_file_start(file),
                             &cart->colours, report);
}
