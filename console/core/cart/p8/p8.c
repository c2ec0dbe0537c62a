#include "cart/p8/p8.h"

#include <stddef.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "cart/sections.h"
#include "gfx/charset.h"

static const struct Region {
    size_t offset, size;
} ROM[] = {
    {offsetof(CartData, gfx), 0x2000}, {offsetof(CartData, map), 0x1000},
    {offsetof(CartData, gff), 0x100},  {offsetof(CartData, music), 0x100},
    {offsetof(CartData, sfx), 0x1100},
};

void p8_clear_data(CartData *data) {
    enum { SFX_BYTES = 68, SPEED_BYTE = 65, DEFAULT_SPEED = 16, CHANNEL_OFF = 0x40 };
    for (size_t i = SPEED_BYTE; i < sizeof data->sfx; i += SFX_BYTES)
        data->sfx[i] = DEFAULT_SPEED;
    for (size_t i = 0; i < sizeof data->music; i++)
        data->music[i] = (uint8_t)(CHANNEL_OFF + i % 4 + 1);
}

void p8_data_to_rom(const CartData *data, uint8_t rom[P8_ROM_SIZE]) {
    for (size_t i = 0; i < COUNT_OF(ROM); rom += ROM[i++].size)
        memcpy(rom, (const uint8_t *)data + ROM[i].offset, ROM[i].size);
}

void p8_data_from_rom(CartData *data, const uint8_t rom[P8_ROM_SIZE]) {
    for (size_t i = 0; i < COUNT_OF(ROM); rom += ROM[i++].size)
        memcpy((uint8_t *)data + ROM[i].offset, rom, ROM[i].size);
}

const NumberedData *p8_sound_data(const CartData *data) {
    _Static_assert(offsetof(CartData, sfx) - offsetof(CartData, music) ==
                       offsetof(NumberedData, sounds),
                   "the sections lie as they do in RAM");
    return (const NumberedData *)((const uint8_t *)data + offsetof(CartData, music));
}

/* Takes a character that is not ASCII off `text`. One that has no code gives its bytes. */
static void take_character(Span *text, Buffer *out) {
    enum { ITALIC_A = 0x1d622 }; /* how PICO-8 copies its small capitals */
    uint8_t code;
    int32_t character;
    size_t size = charset_match(*text, &code);
    if (!size) {
        utf8proc_ssize_t found =
            utf8proc_iterate((const uint8_t *)text->data, (utf8proc_ssize_t)text->size, &character);
        bool is_italic = character >= ITALIC_A && character < ITALIC_A + 26;
        bool has_code = found > 0 && (character < 256 || is_italic);
        size = has_code ? (size_t)found : 1;
        code = (uint8_t)(!has_code   ? *text->data
                         : is_italic ? character - ITALIC_A + 'A'
                                     : character);
    }
    buffer_append(out, &code, 1);
    *text = span_skip(*text, size);
}

void p8_text_to_codes(Span text, Buffer *out) {
    while (text.size) {
        size_t size = 0;
        while (size < text.size && !(text.data[size] & 0x80))
            size++;
        buffer_append(out, text.data, size);
        text = span_skip(text, size);
        if (text.size)
            take_character(&text, out);
    }
}

void p8_codes_to_text(Span codes, Buffer *out) {
    for (size_t i = 0; i < codes.size; i++) {
        uint8_t bytes[4];
        uint32_t character = charset_character((uint8_t)codes.data[i]);
        buffer_append(out, bytes, (size_t)utf8proc_encode_char((int32_t)character, bytes));
        if (character == U'⬅' || character == U'➡' || character == U'⬆' || character == U'⬇' ||
            character == U'🅾')
            buffer_append_text(out, "\ufe0f");
    }
}

void p8_text_to_utf8(Span text, Buffer *out) {
    while (text.size) {
        size_t size = span_utf8_size(text);
        buffer_append(out, text.data, size);
        p8_codes_to_text((Span){text.data + size, size < text.size}, out);
        text = span_skip(text, size + 1);
    }
}

int p8_version(const Cart *cart) {
    Lines lines = lines_of(buffer_span(&cart->source), where_file(cart->path));
    Lines header = section_take_body(&lines);
    int64_t version;
    for (Span line; cart->format != FORMAT_CART && lines_next(&header, &line);)
        if (span_is(span_take_word(&line), "version") && span_to_int(span_trim(line), &version) &&
            version >= 0 && version < P8_VERSION)
            return (int)version;
    return P8_VERSION;
}

void p8_convert_to_cart(Cart *cart) {
    if (cart->format == FORMAT_CART)
        return;
    Lines lines = lines_of(buffer_span(&cart->source), where_file(cart->path));
    section_take_body(&lines);
    Buffer text = {0};
    buffer_printf(&text, "sprat cart %d%sdialect: pico8%s", CART_FORMAT_VERSION,
                  cart_line_end(cart), cart_line_end(cart));
    p8_text_to_utf8(lines.rest, &text);
    buffer_free(&cart->source);
    cart->source = text;
    cart->format = FORMAT_CART;
}
