#include "convert/p8_write.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "decode/checksum.h"
#include "decode/p8_png.h"
#include "decode/png.h"
#include "decode/png_read.h"
#include "machine/ram.h"
#include "menu/overlay.h"

#define CHECKSUM_SECTION "__meta:sprat__"

static bool check_limit(const Cart *cart, int count, int limit, const char *unit, Report *report) {
    return count <= limit ||
           report_error(report, where_file(cart->path), "the code has %d %s, and PICO-8 allows %d",
                        count, unit, limit);
}

/* Appends the code in P8SCII, without the end of its last line. */
static bool gather_code(const Cart *cart, Buffer *codes, Report *report) {
    if (cart->dialect != DIALECT_PICO8)
        return report_error(report, where_file(cart->path),
                            "PICO-8 cannot run a native cart; export it as .html or .cart.png");
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (file_kind_is_audio(file->kind))
            return report_error(report, (Where){cart->path, file->cart_line},
                                "PICO-8 has only numbered sounds, and cannot play '%s'",
                                file->name);
    Listing listing = {0};
    bool ok = p8_list_code(cart, &listing, report);
    buffer_append(codes, listing.text.data, listing.text.size - (listing.text.size > 0));
    listing_free(&listing);
    if (memchr(buffer_text(codes), '\0', codes->size))
        return report_error(report, where_file(cart->path),
                            "the code holds a zero byte, where PICO-8 would end it; write \\0");
    return ok &&
           check_limit(cart, dialect_count_tokens(buffer_span(codes)), PICO8_TOKENS_MAX, "tokens",
                       report) &&
           check_limit(cart, (int)codes->size, PICO8_CHARACTERS_MAX, "characters", report);
}

bool p8_write_text(const Cart *cart, Buffer *out, Report *report) {
    Buffer codes = {0}, start = {0};
    bool ok = gather_code(cart, &codes, report);
    if (ok) {
        /* A .p8 keeps its version and its own sections. */
        const char *own = strstr(buffer_text(&cart->source), CHECKSUM_SECTION);
        if (cart->format == FORMAT_CART)
            buffer_printf(&start, P8_FIRST_LINES, P8_VERSION);
        else
            buffer_append(&start, cart->source.data,
                          own ? (size_t)(own - cart->source.data) : cart->source.size);
        Report warnings = {0};
        Cart *flat = cart_parse(buffer_span(&start), cart->path, &warnings);
        flat->data = cart->data;
        buffer_truncate(&flat->code, 0);
        p8_codes_to_text(buffer_span(&codes), &flat->code);
        buffer_append_text(&flat->code, "\n");
        cart_write(flat, out);
        buffer_printf(out, "%s" CHECKSUM_SECTION "\n" CHECKSUM_BLANK,
                      out->data[out->size - 1] == '\n' ? "" : "\n");
        cart_free(flat);
        report_free(&warnings);
    }
    buffer_free(&start);
    buffer_free(&codes);
    return ok;
}

static void paint(uint8_t *rgba, int x, int y, int colour) {
    uint8_t *pixel = rgba + 4 * (y * P8_PNG_WIDTH + x);
    memcpy(pixel, PALETTE_RGB[colour], 3);
    pixel[3] = UINT8_MAX;
}

static void paint_box(uint8_t *rgba, int left, int top, int right, int bottom, int colour) {
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            if (int_min(x - left, right - 1 - x) + int_min(y - top, bottom - 1 - y) >= 2)
                paint(rgba, x, y, colour);
}

static void paint_line(uint8_t *rgba, const char *text, int top, int colour) {
    enum { HEIGHT = 6 };
    uint8_t letters[SCREEN_SIZE * SCREEN_SIZE] = {0};
    overlay_text(letters, span_of(text), 0, 0, colour);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < SCREEN_SIZE - 4; x++)
            if (letters[y * SCREEN_SIZE + x])
                paint(rgba, P8_PNG_LABEL_LEFT + 2 + x, top + y, colour);
}

static uint8_t *draw_cartridge(const Cart *cart, const char *title) {
    enum { EDGE = 17, SHELL = 1, RIDGE = 13, WELL = 0, GOLD = 9, WHITE = 7, GREY = 6 };
    enum {
        LEFT = P8_PNG_LABEL_LEFT,
        RIGHT = LEFT + SCREEN_SIZE,
        BELOW = P8_PNG_LABEL_TOP + SCREEN_SIZE
    };
    uint8_t *rgba = memory_new((size_t)P8_PNG_WIDTH * P8_PNG_HEIGHT, 4);
    paint_box(rgba, 2, 2, P8_PNG_WIDTH - 2, P8_PNG_HEIGHT - 2, EDGE);
    paint_box(rgba, 3, 3, P8_PNG_WIDTH - 3, P8_PNG_HEIGHT - 4, SHELL);
    for (int y = 8; y < 18; y += 4)
        for (int x = LEFT; x < RIGHT; x++)
            paint(rgba, x, y, RIDGE);
    paint_box(rgba, LEFT - 2, P8_PNG_LABEL_TOP - 2, RIGHT + 2, BELOW + 2, WELL);
    paint_box(rgba, LEFT - 2, BELOW + 7, RIGHT + 2, BELOW + 29, EDGE);
    paint_line(rgba, title, BELOW + 11, WHITE);
    paint_line(rgba, cart->author ? cart->author : "", BELOW + 20, GREY);
    for (int y = P8_PNG_HEIGHT - 14; y < P8_PNG_HEIGHT - 4; y++)
        for (int x = LEFT + 2; x < RIGHT; x++)
            if ((x - LEFT - 2) % 8 < 4)
                paint(rgba, x, y, GOLD);
    return rgba;
}

static uint8_t *take_picture(Span old) {
    PngPicture picture = {0};
    if (old.size &&
        png_decode(old, PNG_AS_STORED, P8_PNG_WIDTH, P8_PNG_HEIGHT, &picture) != PNG_DAMAGED &&
        picture.width == P8_PNG_WIDTH && picture.height == P8_PNG_HEIGHT)
        return picture.rgba;
    free(picture.rgba);
    return NULL;
}

/* An unchanged pixel of an old label keeps its own shade. */
static void paint_label(uint8_t *rgba, const uint8_t *label, bool is_old) {
    for (int y = 0; y < SCREEN_SIZE; y++)
        for (int x = 0; x < SCREEN_SIZE; x++) {
            int left = P8_PNG_LABEL_LEFT + x, top = P8_PNG_LABEL_TOP + y;
            int colour = label[y * SCREEN_SIZE + x] % STANDARD_COLOURS;
            if (!is_old || colour_nearest(PALETTE_RGB, STANDARD_COLOURS,
                                          rgba + 4 * (top * P8_PNG_WIDTH + left)) != colour)
                paint(rgba, left, top, colour);
        }
}

static void hide_bytes(uint8_t *rgba, const uint8_t *image) {
    static const int SHIFTS[] = {4, 2, 0, 6};
    for (int i = 0; i < 4 * P8_PNG_WIDTH * P8_PNG_HEIGHT; i++)
        rgba[i] = (uint8_t)((rgba[i] & ~3) | (image[i / 4] >> SHIFTS[i % 4] & 3));
}

bool p8_write_picture(const Cart *cart, Span old, Buffer *out, Report *report) {
    Buffer codes = {0}, packed = {0};
    bool ok = gather_code(cart, &codes, report);
    if (ok)
        p8_pack_code(buffer_span(&codes), &packed);
    ok = ok && check_limit(cart, (int)packed.size, P8_PACKED_SIZE_MAX,
                           "bytes once it is compressed for a .p8.png", report);
    if (ok) {
        uint8_t *image = memory_new(P8_PNG_WIDTH, P8_PNG_HEIGHT), *kept = take_picture(old);
        p8_data_to_rom(&cart->data, image);
        memcpy(image + P8_ROM_SIZE, packed.data, packed.size);
        image[P8_IMAGE_SIZE] = (uint8_t)p8_version(cart);
        char *title = cart_title(cart);
        uint8_t *rgba = kept ? kept : draw_cartridge(cart, title);
        free(title);
        paint_label(rgba, cart->data.label, kept);
        hide_bytes(rgba, image);
        ok = png_encode_rgba(rgba, P8_PNG_WIDTH, P8_PNG_HEIGHT, out) ||
             report_error(report, where_file(cart->path), "the picture could not be encoded");
        free(rgba);
        free(image);
    }
    buffer_free(&packed);
    buffer_free(&codes);
    return ok;
}
