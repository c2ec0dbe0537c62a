#include "decode/cart_png.h"

#include <stdlib.h>
#include <string.h>

#include "cart/cart.h"
#include "decode/deflate.h"
#include "decode/png.h"
#include "decode/png_read.h"

#define MAGIC "sprat"
#define CHUNK_TYPE "spRt"
#define ADVICE                                                                                     \
    "; a site or an editor has probably recompressed it, so get the original file, or have it "    \
    "sent in a zip"

enum {
    FORMAT_VERSION = 1,
    /* The pixels that hold the cart. They are all opaque, since editors discard the others. */
    AREA_LEFT = 32,
    AREA_TOP = 96,
    AREA_WIDTH = 576,
    AREA_HEIGHT = 640,
    COLOUR_PARTS = 3,
    PARTS_PER_BYTE = 4,
    AREA_BYTES = AREA_WIDTH * AREA_HEIGHT * COLOUR_PARTS / PARTS_PER_BYTE,

    WORD_SIZE = 4,
    VERSION_AT = sizeof MAGIC - 1,
    TEXT_SIZE_AT = VERSION_AT + 1,
    HEADER_SIZE = TEXT_SIZE_AT + WORD_SIZE,

    PNG_SIGNATURE_SIZE = 8,
    PNG_WIDTH_AT = 16,
    CHUNK_OVERHEAD = 3 * WORD_SIZE,
};

static uint32_t word_at(const char *bytes) {
    uint32_t word = 0;
    for (int i = 0; i < WORD_SIZE; i++)
        word = word << 8 | (uint8_t)bytes[i];
    return word;
}

static void append_word(Buffer *out, size_t word) {
    for (int i = WORD_SIZE; i--;)
        *buffer_extend(out, 1) = (char)(word >> 8 * i);
}

/* Counts the reds, greens and blues of the area in reading order. */
static uint8_t *colour_part(uint8_t *rgba, size_t index) {
    size_t pixel = index / COLOUR_PARTS;
    size_t x = AREA_LEFT + pixel % AREA_WIDTH, y = AREA_TOP + pixel / AREA_WIDTH;
    return rgba + 4 * (y * CART_PNG_WIDTH + x) + index % COLOUR_PARTS;
}

static void hide(uint8_t *rgba, Span bytes) {
    for (size_t i = 0; i < bytes.size * PARTS_PER_BYTE; i++) {
        uint8_t *part = colour_part(rgba, i), byte = (uint8_t)bytes.data[i / PARTS_PER_BYTE];
        *part = (*part & ~3) | (byte >> 2 * (i % PARTS_PER_BYTE) & 3);
    }
}

static void reveal(uint8_t *rgba, Buffer *out) {
    uint8_t *bytes = memset(buffer_extend(out, AREA_BYTES), 0, AREA_BYTES);
    for (size_t i = 0; i < (size_t)AREA_BYTES * PARTS_PER_BYTE; i++)
        bytes[i / PARTS_PER_BYTE] |= (*colour_part(rgba, i) & 3) << 2 * (i % PARTS_PER_BYTE);
}

/* It goes before the last chunk, which is empty. */
static void add_chunk(Buffer *png, Span bytes) {
    char last[CHUNK_OVERHEAD];
    memcpy(last, png->data + png->size - sizeof last, sizeof last);
    buffer_truncate(png, png->size - sizeof last);
    append_word(png, bytes.size);
    size_t start = png->size;
    buffer_append_text(png, CHUNK_TYPE);
    buffer_append_span(png, bytes);
    append_word(png, deflate_crc(span_skip(buffer_span(png), start)));
    buffer_append(png, last, sizeof last);
}

static Span find_chunk(Span png) {
    for (png = span_skip(png, PNG_SIGNATURE_SIZE); png.size >= CHUNK_OVERHEAD;) {
        size_t size = word_at(png.data);
        if (size > png.size - CHUNK_OVERHEAD)
            break;
        if (memcmp(png.data + WORD_SIZE, CHUNK_TYPE, WORD_SIZE) == 0)
            return (Span){png.data + WORD_SIZE + WORD_SIZE, size};
        png = span_skip(png, size + CHUNK_OVERHEAD);
    }
    return span_of("");
}

bool cart_png_encode(uint8_t *rgba, Span text, Buffer *out) {
    Buffer load = {0};
    buffer_printf(&load, MAGIC "%c", FORMAT_VERSION);
    append_word(&load, text.size);
    deflate_append(text, DEFLATE_GZIP, &load);
    Span in_pixels = {load.data, load.size < AREA_BYTES ? load.size : AREA_BYTES};
    hide(rgba, in_pixels);
    bool ok = png_encode_rgba(rgba, CART_PNG_WIDTH, CART_PNG_HEIGHT, out);
    if (ok && load.size > in_pixels.size)
        add_chunk(out, span_skip(buffer_span(&load), in_pixels.size));
    buffer_free(&load);
    return ok;
}

bool cart_png_is_meant(Span bytes, const char *path) {
    if (png_has_signature(bytes) && bytes.size >= PNG_WIDTH_AT + 2 * WORD_SIZE &&
        word_at(bytes.data + PNG_WIDTH_AT) == CART_PNG_WIDTH &&
        word_at(bytes.data + PNG_WIDTH_AT + WORD_SIZE) == CART_PNG_HEIGHT)
        return true;
    return cart_path_is_cartridge(path) && span_utf8_size(bytes) < bytes.size;
}

static bool decode(Span bytes, PngPicture *picture, Where where, Report *report) {
    if (!png_has_signature(bytes))
        return report_error(report, where, "this is no longer a PNG, and holds no cart" ADVICE);
    if (png_decode(bytes, PNG_AS_STORED, CART_PNG_WIDTH, CART_PNG_HEIGHT, picture) == PNG_DAMAGED)
        return report_error(report, where, "this PNG is damaged (%s); download it again",
                            picture->damage);
    if (picture->width != CART_PNG_WIDTH || picture->height != CART_PNG_HEIGHT)
        return report_error(report, where, "this picture is %ux%u, and a cartridge is %dx%d" ADVICE,
                            picture->width, picture->height, CART_PNG_WIDTH, CART_PNG_HEIGHT);
    return true;
}

static bool unpack(Span load, Buffer *out, Where where, Report *report) {
    if (memcmp(load.data, MAGIC, VERSION_AT) != 0)
        return report_error(report, where, "this picture holds no cart" ADVICE);
    if ((uint8_t)load.data[VERSION_AT] > FORMAT_VERSION)
        return report_error(report, where, "a newer Sprat made this cartridge; update Sprat");
    size_t size = word_at(load.data + TEXT_SIZE_AT);
    if (size > CART_SIZE_MAX)
        return report_error(report, where, "the cart in this picture passes the limit of %d MiB",
                            CART_SIZE_MAX >> 20);
    return inflate_append(span_skip(load, HEADER_SIZE), DEFLATE_GZIP, size, out) ||
           report_error(report, where, "part of the cart in this picture is lost" ADVICE);
}

bool cart_png_to_text(Span bytes, Buffer *out, const char *path, Report *report) {
    PngPicture picture = {0};
    Buffer load = {0};
    bool ok = decode(bytes, &picture, where_file(path), report);
    if (ok) {
        reveal(picture.rgba, &load);
        buffer_append_span(&load, find_chunk(bytes));
        ok = unpack(buffer_span(&load), out, where_file(path), report);
    }
    buffer_free(&load);
    free(picture.rgba);
    return ok;
}
