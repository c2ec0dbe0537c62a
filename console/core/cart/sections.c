#include "cart/sections.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/p8/p8.h"

enum { NOTE_COUNT = 32, NOTE_DIGITS = 5, SFX_HEADER_BYTES = 4, SFX_BYTES = 68 };

static void store_bytes(uint8_t *bytes, int count, const uint8_t *digits) {
    for (int i = 0; i < count; i++)
        bytes[i] = (uint8_t)(digits[2 * i] << 4 | digits[2 * i + 1]);
}

static void load_bytes(const uint8_t *bytes, int count, uint8_t *digits) {
    for (int i = 0; i < count; i++) {
        digits[2 * i] = bytes[i] >> 4;
        digits[2 * i + 1] = bytes[i] & 15;
    }
}

/* The left pixel of each pair is the low half of its byte. */
static void store_gfx(CartData *data, int row, const uint8_t *digits) {
    for (int i = 0; i < 64; i++)
        data->gfx[row * 64 + i] = (uint8_t)(digits[2 * i] | digits[2 * i + 1] << 4);
}

static void load_gfx(const CartData *data, int row, uint8_t *digits) {
    for (int x = 0; x < 128; x++)
        digits[x] = data->gfx[row * 64 + x / 2] >> x % 2 * 4 & 15;
}

static void store_gff(CartData *data, int row, const uint8_t *digits) {
    store_bytes(data->gff + row * 128, 128, digits);
}

static void load_gff(const CartData *data, int row, uint8_t *digits) {
    load_bytes(data->gff + row * 128, 128, digits);
}

static void store_map(CartData *data, int row, const uint8_t *digits) {
    store_bytes(data->map + row * CART_MAP_WIDTH, CART_MAP_WIDTH, digits);
}

static void load_map(const CartData *data, int row, uint8_t *digits) {
    load_bytes(data->map + row * CART_MAP_WIDTH, CART_MAP_WIDTH, digits);
}

static void store_label(CartData *data, int row, const uint8_t *digits) {
    memcpy(data->label + row * 128, digits, 128);
}

static void load_label(const CartData *data, int row, uint8_t *digits) {
    memcpy(digits, data->label + row * 128, 128);
}

/* The text has the header first and RAM has it last. A note's digits are pitch (two), waveform,
   volume and effect; the waveform's top bit, for custom instruments, is the note's top bit. */
static void store_sfx(CartData *data, int row, const uint8_t *digits) {
    uint8_t *sfx = data->sfx + row * SFX_BYTES;
    store_bytes(sfx + 2 * NOTE_COUNT, SFX_HEADER_BYTES, digits);
    for (int i = 0; i < NOTE_COUNT; i++) {
        const uint8_t *d = digits + 2 * SFX_HEADER_BYTES + NOTE_DIGITS * i;
        int note = ((d[0] << 4 | d[1]) & 63) | (d[2] & 7) << 6 | (d[3] & 7) << 9 |
                   (d[4] & 7) << 12 | (d[2] & 8) << 12;
        sfx[2 * i] = (uint8_t)note;
        sfx[2 * i + 1] = (uint8_t)(note >> 8);
    }
}

static void load_sfx(const CartData *data, int row, uint8_t *digits) {
    const uint8_t *sfx = data->sfx + row * SFX_BYTES;
    load_bytes(sfx + 2 * NOTE_COUNT, SFX_HEADER_BYTES, digits);
    for (int i = 0; i < NOTE_COUNT; i++) {
        uint8_t *d = digits + 2 * SFX_HEADER_BYTES + NOTE_DIGITS * i;
        int note = sfx[2 * i] | sfx[2 * i + 1] << 8;
        d[0] = note >> 4 & 3;
        d[1] = note & 15;
        d[2] = (note >> 6 & 7) | (note >> 12 & 8);
        d[3] = note >> 9 & 7;
        d[4] = note >> 12 & 7;
    }
}

/* The text's first byte gathers the flags that RAM keeps in each channel's top bit. */
static void store_music(CartData *data, int row, const uint8_t *digits) {
    uint8_t *pattern = data->music + row * 4;
    store_bytes(pattern, 4, digits + 2);
    for (int i = 0; i < 4; i++)
        pattern[i] = (uint8_t)((pattern[i] & 0x7f) | (digits[1] >> i & 1) << 7);
}

static void load_music(const CartData *data, int row, uint8_t *digits) {
    load_bytes(data->music + row * 4, 4, digits + 2);
    digits[0] = digits[1] = 0;
    for (int i = 0; i < 4; i++) {
        digits[1] |= (uint8_t)(digits[2 + 2 * i] >> 3 << i);
        digits[2 + 2 * i] &= 7;
    }
}

const DataSection DATA_SECTIONS[DATA_SECTION_COUNT] = {
    {"gfx", 128, 128, 16, 0, store_gfx, load_gfx},
    {"label", 128, 128, 32, 0, store_label, load_label},
    {"gff", 2, 256, 16, 0, store_gff, load_gff},
    {"map", CART_MAP_HEIGHT, 2 * CART_MAP_WIDTH, 16, 0, store_map, load_map},
    {"sfx", 64, 2 * SFX_HEADER_BYTES + NOTE_DIGITS *NOTE_COUNT, 16, 0, store_sfx, load_sfx},
    {"music", 64, 10, 16, 2, store_music, load_music},
};

const DataSection *data_section_named(Span name) {
    for (int i = 0; i < DATA_SECTION_COUNT; i++)
        if (span_is(name, DATA_SECTIONS[i].name))
            return &DATA_SECTIONS[i];
    return NULL;
}

int cart_section_rows(const Cart *cart, const DataSection *section) {
    bool is_short = cart->dialect == DIALECT_PICO8 && section->store == store_map;
    return is_short ? P8_MAP_ROWS : section->row_count;
}

int cart_section_rows_used(const Cart *cart, const DataSection *section) {
    CartData *blank = memory_new(1, sizeof *blank);
    if (cart->dialect == DIALECT_PICO8)
        p8_clear_data(blank);
    int count = cart_section_rows(cart, section);
    for (uint8_t digits[ROW_DIGITS_MAX], missing[ROW_DIGITS_MAX]; count > 0; count--) {
        section->load(&cart->data, count - 1, digits);
        section->load(blank, count - 1, missing);
        if (memcmp(digits, missing, (size_t)section->digit_count) != 0)
            break;
    }
    free(blank);
    return count;
}

bool section_marker(Span line, Span *name) {
    line = span_trim(line);
    if (line.size < 5 || !span_starts_with(line, "__") || !span_ends_with(line, "__"))
        return false;
    *name = (Span){line.data + 2, line.size - 4};
    if (span_starts_with(*name, "file "))
        return true;
    /* One word, so that code such as `__a = b.__` is not taken for a marker. */
    for (size_t i = 0; i < name->size; i++)
        if (!isalnum((unsigned char)name->data[i]) && (i == 0 || !strchr("_:", name->data[i])))
            return false;
    return true;
}

bool section_file_name(Span name, Span *file_name, bool *base64) {
    if (!span_starts_with(name, "file "))
        return false;
    *file_name = span_skip(name, strlen("file "));
    if (span_ends_with(*file_name, FOR_MAPS_MARK))
        file_name->size -= strlen(FOR_MAPS_MARK);
    *base64 = span_ends_with(*file_name, " base64");
    if (*base64)
        file_name->size -= strlen(" base64");
    *file_name = span_trim(span_before_zero(*file_name));
    return true;
}

Lines section_take_body(Lines *lines) {
    Lines body = *lines, ahead = *lines;
    for (Span line, name; lines_next(&ahead, &line) && !section_marker(line, &name);)
        *lines = ahead;
    body.rest.size -= lines->rest.size;
    return body;
}
