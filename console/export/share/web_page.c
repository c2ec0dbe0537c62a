#include "export/share/web_page.h"

#include <string.h>

#include "base/base64.h"
#include "convert/cartridge/label.h"
#include "convert/zip.h"
#include "decode/deflate.h"
#include "decode/png.h"

/* The preview is as large as sites want one. */
enum { PREVIEW_SCALE = 4 };

/* The result is safe in an element and in a quoted attribute. */
static void append_escaped(Buffer *out, const char *text) {
    Buffer clean = {0};
    buffer_append_text(&clean, text ? text : "");
    buffer_make_printable(&clean, 0);
    for (const char *c = buffer_text(&clean); *c; c++)
        if (strchr("&<>\"'", *c))
            buffer_printf(out, "&#%d;", *c);
        else
            buffer_append(out, c, 1);
    buffer_free(&clean);
}

static void append_digit(Buffer *out, unsigned value) {
    char digit = (char)('#' + value);
    *buffer_extend(out, 1) = (char)(digit == '<' ? '~' : digit);
}

/* Smaller than base64, with no character that HTML or a server would touch. Each 13 bits give two
   digits, the lowest first, and a last 6 or fewer give one. The page's unpack.js reads it. */
static void append_base91(Buffer *out, Span bytes) {
    enum { BASE = 91, PAIR_BITS = 13, DIGIT_BITS = 6 };
    unsigned bits = 0;
    size_t next = 0;
    for (int count = 0; next < bytes.size || count > 0; count -= PAIR_BITS, bits >>= PAIR_BITS) {
        for (; count < PAIR_BITS && next < bytes.size; count += 8)
            bits |= (unsigned)(uint8_t)bytes.data[next++] << count;
        unsigned pair = bits % (1 << PAIR_BITS);
        append_digit(out, pair % BASE);
        if (count > DIGIT_BITS)
            append_digit(out, pair / BASE);
    }
}

static bool has_only_text_files(const Cart *cart) {
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (!file_kind_is_source(file->kind) &&
            !file_ending_is_among(file->name, ".csv .tsv .font .txt .md .hex .gpl"))
            return false;
    return true;
}

/* The small player has no decoders, so it serves only carts that can never need one. */
static bool small_player_serves(const Shared *shared) {
    bool serves = has_only_text_files(shared->cart);
    for (size_t i = 0; i < shared->loaded->count; i++)
        serves &= has_only_text_files(shared->loaded->carts[i]);
    return serves;
}

static bool append_player_file(const Shared *shared, const char *name, Buffer *out,
                               Report *report) {
    Buffer bytes = {0};
    bool ok = share_read_player(shared, name, &bytes, report);
    append_base91(out, buffer_span(&bytes));
    buffer_free(&bytes);
    return ok;
}

static void append_carts(const Shared *shared, Buffer *out) {
    Buffer bundle = {0}, packed = {0};
    share_bundle(shared, &bundle);
    deflate_append(buffer_span(&bundle), DEFLATE_GZIP, &packed);
    append_base91(out, buffer_span(&packed));
    buffer_free(&bundle);
    buffer_free(&packed);
}

static void append_label(const Shared *shared, int scale, Buffer *out) {
    uint8_t colours[LABEL_SIZE * LABEL_SIZE];
    Buffer png = {0};
    Palette palette = label_draw(shared->cart, shared->title, colours);
    png_encode_colours(colours, LABEL_SIZE, LABEL_SIZE, scale, &palette, &png);
    buffer_append_text(out, "data:image/png;base64,");
    base64_encode(buffer_span(&png), out);
    buffer_free(&png);
}

static void append_description(const Shared *shared, Buffer *out) {
    const char *author = shared->cart->author;
    buffer_append_text(out, shared->is_song ? "A song" : "A game");
    buffer_append_text(out, author && *author ? " by " : " made with Sprat");
    append_escaped(out, author);
}

static void append_case(const CaseStyle *style, Buffer *out) {
    for (int part = 0; part < CASE_PART_COUNT; part++)
        buffer_printf(out, "#%06x ", (unsigned)style->colours[part]);
    buffer_append_text(out, style->is_hidden ? "hidden" : "shown");
}

static bool fill(const Shared *shared, Span field, Buffer *out, Report *report) {
    const Cart *cart = shared->cart;
    bool is_small = small_player_serves(shared);
    if (span_is(field, "player"))
        return append_player_file(shared, is_small ? "small.wasm.gz" : "full.wasm.gz", out, report);
    if (span_is(field, "notices"))
        return append_player_file(shared, is_small ? "small.txt.gz" : "full.txt.gz", out, report);
    if (span_is(field, "title"))
        append_escaped(out, shared->title);
    else if (span_is(field, "author"))
        append_escaped(out, cart->author);
    else if (span_is(field, "id"))
        append_escaped(out, cart->id);
    else if (span_is(field, "version"))
        append_escaped(out, cart->version);
    else if (span_is(field, "description"))
        append_description(shared, out);
    else if (span_is(field, "case"))
        append_case(&cart->case_style, out);
    else if (span_is(field, "label"))
        append_label(shared, 1, out);
    else if (span_is(field, "preview"))
        append_label(shared, PREVIEW_SCALE, out);
    else if (span_is(field, "carts"))
        append_carts(shared, out);
    else
        return report_error(report, where_file(shared->player_folder),
                            "this player is of another version of Sprat; install Sprat again");
    return true;
}

/* A field is `{{name}}`. What is filled in is never read again, so a title cannot name a field. */
bool web_page_write(const Shared *shared, Buffer *out, Report *report) {
    Buffer template = {0};
    bool ok =
        share_read_player(shared, shared->is_song ? "song.html" : "game.html", &template, report);
    const char *rest = buffer_text(&template);
    for (const char *open, *close;
         ok && (open = strstr(rest, "{{")) && (close = strstr(open, "}}")); rest = close + 2) {
        buffer_append(out, rest, (size_t)(open - rest));
        ok = fill(shared, (Span){open + 2, (size_t)(close - open - 2)}, out, report);
    }
    buffer_append_text(out, rest);
    buffer_free(&template);
    return ok;
}

bool web_zip_write(const Shared *shared, Buffer *out, Report *report) {
    Buffer page = {0};
    bool ok = web_page_write(shared, &page, report);
    if (ok) {
        Zip zip = {0};
        zip_add(&zip, "index.html", buffer_span(&page), ZIP_FILE);
        zip_finish(&zip, out);
    }
    buffer_free(&page);
    return ok;
}
