/* The memory image in a .p8.png, whose code is stored plain or in either of two compressions. */
#include <string.h>

#include "base/memory.h"
#include "cart/p8/p8.h"

enum { HEADER_SIZE = 8 };

typedef struct Unpacker {
    Span in;
    size_t bit; /* the next, counting from the lowest of each byte */
    Buffer *out;
    bool damaged;
} Unpacker;

static unsigned take_bits(Unpacker *unpacker, int count) {
    unsigned value = 0;
    unpacker->damaged |= unpacker->bit + count > unpacker->in.size * 8;
    for (int i = 0; i < count && !unpacker->damaged; i++, unpacker->bit++)
        value |= (unpacker->in.data[unpacker->bit / 8] >> unpacker->bit % 8 & 1u) << i;
    return value;
}

static void put(Unpacker *unpacker, unsigned byte) {
    *buffer_extend(unpacker->out, 1) = (char)byte;
}

static void repeat(Unpacker *unpacker, size_t distance, size_t count) {
    Buffer *out = unpacker->out;
    unpacker->damaged |= distance == 0 || distance > out->size;
    for (; count && !unpacker->damaged; count--)
        put(unpacker, (uint8_t)out->data[out->size - distance]);
}

static void unpack_old(Unpacker *unpacker, size_t size) {
    static const char COMMON[] = "\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";
    while (unpacker->out->size < size && !unpacker->damaged) {
        unsigned first = take_bits(unpacker, 8);
        if (first == 0) {
            put(unpacker, take_bits(unpacker, 8));
        } else if (first < sizeof COMMON) {
            put(unpacker, (uint8_t)COMMON[first - 1]);
        } else {
            unsigned second = take_bits(unpacker, 8);
            repeat(unpacker, (first - sizeof COMMON) * 16 + second % 16, second / 16 + 2);
        }
    }
}

static void unpack_recent_byte(Unpacker *unpacker, uint8_t recent[256]) {
    int width = 4;
    while (width <= 8 && take_bits(unpacker, 1))
        width++;
    unsigned place = take_bits(unpacker, width) + (1u << width) - 16;
    unpacker->damaged |= place > 255;
    if (unpacker->damaged)
        return;
    uint8_t byte = recent[place];
    memmove(recent + 1, recent, place);
    put(unpacker, recent[0] = byte);
}

static void unpack_run(Unpacker *unpacker) {
    int width = !take_bits(unpacker, 1) ? 15 : take_bits(unpacker, 1) ? 5 : 10;
    size_t distance = take_bits(unpacker, width) + 1, count = 3;
    /* This needlessly long way to say 1 begins plain bytes, up to a zero. */
    if (width == 10 && distance == 1) {
        for (unsigned byte; (byte = take_bits(unpacker, 8));)
            put(unpacker, byte);
        return;
    }
    for (unsigned part = 7; part == 7; count += part)
        part = take_bits(unpacker, 3);
    repeat(unpacker, distance, count);
}

static void unpack_pxa(Unpacker *unpacker, size_t size) {
    uint8_t recent[256];
    for (int i = 0; i < 256; i++)
        recent[i] = (uint8_t)i;
    while (unpacker->out->size < size && !unpacker->damaged)
        if (take_bits(unpacker, 1))
            unpack_recent_byte(unpacker, recent);
        else
            unpack_run(unpacker);
}

/* PICO-8 0.1 added one of these as it saved, for still older versions, and drops it on loading. */
static void drop_shim(Buffer *code) {
    static const char *const SHIMS[] = {
        "if(_update60)_update=function()_update60()_update60()end",
        "if(_update60)_update=function()_update60()_update_buttons()_update60()end",
    };
    for (size_t i = 0; i < COUNT_OF(SHIMS); i++)
        if (span_ends_with(buffer_span(code), SHIMS[i]))
            buffer_truncate(code, code->size - strlen(SHIMS[i]));
}

static bool unpack_code(Span stored, Buffer *code) {
    const uint8_t *header = (const uint8_t *)stored.data;
    size_t size = (size_t)header[4] << 8 | header[5];
    Unpacker unpacker = {.in = span_skip(stored, HEADER_SIZE), .out = code};
    if (memcmp(header, ":c:", 4) == 0)
        unpack_old(&unpacker, size);
    else if (memcmp(header, "\0pxa", 4) == 0)
        unpack_pxa(&unpacker, size);
    else
        buffer_append(code, stored.data, size = stored.size);
    buffer_truncate(code, strnlen(buffer_text(code), size));
    drop_shim(code);
    return !unpacker.damaged;
}

bool p8_image_to_text(const uint8_t image[P8_IMAGE_SIZE], const uint8_t label[128 * 128],
                      int version, Buffer *out, const char *path, Report *report) {
    Buffer code = {0}, header = {0};
    bool ok =
        unpack_code((Span){(const char *)image + P8_ROM_SIZE, P8_IMAGE_SIZE - P8_ROM_SIZE}, &code);
    if (ok) {
        buffer_printf(&header, P8_FIRST_LINES, version);
        Cart *cart = cart_parse(buffer_span(&header), path, report);
        p8_codes_to_text(buffer_span(&code), &cart->code);
        p8_data_from_rom(&cart->data, image);
        memcpy(cart->data.label, label, sizeof cart->data.label);
        cart_write(cart, out);
        cart_free(cart);
    } else {
        report_error(report, where_file(path),
                     "the code in this cart is damaged after %zu characters; use the picture as "
                     "PICO-8 saved it",
                     code.size);
    }
    buffer_free(&code);
    buffer_free(&header);
    return ok;
}

bool p8_rom_to_text(Span bytes, Buffer *out, const char *path, Report *report) {
    bool is_code = bytes.size >= HEADER_SIZE && bytes.size <= P8_PACKED_SIZE_MAX &&
                   memcmp(bytes.data, "\0pxa", 4) == 0;
    if (!is_code && bytes.size != P8_IMAGE_SIZE)
        return report_error(report, where_file(path), "this has %zu bytes, and a .p8.rom has %d",
                            bytes.size, P8_IMAGE_SIZE);
    uint8_t image[P8_IMAGE_SIZE] = {0}, label[128 * 128] = {0};
    memcpy(image + (is_code ? P8_ROM_SIZE : 0), bytes.data, bytes.size);
    return p8_image_to_text(image, label, P8_VERSION, out, path, report);
}
