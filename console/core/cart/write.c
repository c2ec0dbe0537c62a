/* The writer walks the text that the cart was read from, copying each part whose value is still
   what that text says, and writing the others afresh. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/base64.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "cart/sections.h"

enum { BASE64_LINE_BYTES = 57 };

typedef struct Writer {
    const Cart *cart, *old;
    Buffer *out;
    const char *line_end; /* the one that the old text uses */
    bool code_written, data_written[DATA_SECTION_COUNT];
} Writer;

static void finish_line(Writer *writer) {
    Span text = buffer_span(writer->out);
    if (!span_ends_with(text, "\n") && !span_ends_with(text, "\r"))
        buffer_append_text(writer->out, writer->line_end);
}

static void write_line(Writer *writer, const char *before, Span text, Span after) {
    finish_line(writer);
    buffer_append_text(writer->out, before);
    buffer_append_span(writer->out, text);
    buffer_append_span(writer->out, after);
    buffer_append_text(writer->out, writer->line_end);
}

/* A line of code that would read back as a section marker gets an empty comment. */
static void write_text(Writer *writer, Span text) {
    Lines lines = lines_of(text, where_file(""));
    for (Span line, name; lines_next(&lines, &line);)
        write_line(writer, "", line, span_of(section_marker(line, &name) ? " --" : ""));
}

/* Copies the old text from `start` to where `lines` has reached. */
static void keep(Writer *writer, const char *start, const Lines *lines) {
    buffer_append(writer->out, start, (size_t)(lines->rest.data - start));
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static NameIndex index_includes(const Cart *cart) {
    NameIndex patterns = {0};
    for (size_t i = 0; i < cart->include_count; i++)
        names_set(&patterns, span_of(cart->includes[i].pattern), (int)i);
    return patterns;
}

static void write_header(Writer *writer, Lines header) {
    const Cart *cart = writer->cart, *old = writer->old;
    const struct Setting {
        const char *key, *prefix, *value, *old_value;
        bool takes_comment;
    } settings[] = {{"title", "title: ", cart->title, old->title, false},
                    {"id", "id: ", cart->id, old->id, true},
                    {"palette", "palette: ", cart->palette, old->palette, true},
                    {"key", "key: ", cart->key, old->key, true}},
      *end = settings + COUNT_OF(settings);
    NameIndex includes = index_includes(cart), old_includes = index_includes(old);

    for (Span line, key, value; lines_next(&header, &line);) {
        if (!line_split_setting(line, &key, &value))
            key = span_of("");
        const struct Setting *setting = settings;
        while (setting < end && !span_is(key, setting->key))
            setting++;
        if (setting < end && !same_text(setting->value, setting->old_value)) {
            if (setting->value)
                write_line(writer, setting->prefix, span_of(setting->value),
                           setting->takes_comment ? span_comment(line) : span_of(""));
        } else if (!span_is(key, "include") ||
                   names_find(&includes, span_before_zero(value)) >= 0) {
            keep(writer, line.data, &header);
        }
    }
    for (const struct Setting *setting = settings; setting < end; setting++)
        if (setting->value && !setting->old_value)
            write_line(writer, setting->prefix, span_of(setting->value), span_of(""));
    for (size_t i = 0; i < cart->include_count; i++)
        if (names_find(&old_includes, span_of(cart->includes[i].pattern)) < 0)
            write_line(writer, "include: ", span_of(cart->includes[i].pattern), span_of(""));
    names_free(&includes);
    names_free(&old_includes);
}

static Span format_row(const DataSection *section, const CartData *data, int row,
                       char text[ROW_DIGITS_MAX + 1]) {
    uint8_t digits[ROW_DIGITS_MAX];
    section->load(data, row, digits);
    size_t size = 0;
    for (int i = 0; i < section->digit_count; i++) {
        text[size++] = "0123456789abcdefghijklmnopqrstuv"[digits[i] & 31];
        if (i + 1 == section->space_after)
            text[size++] = ' ';
    }
    return (Span){text, size};
}

static void write_data(Writer *writer, const DataSection *section, Lines body) {
    char text[ROW_DIGITS_MAX + 1], old_text[ROW_DIGITS_MAX + 1];
    int row = 0;
    for (Span line; lines_next(&body, &line);) {
        if (span_strip_comment(line).size && row < cart_section_rows(writer->cart, section)) {
            Span now = format_row(section, &writer->cart->data, row, text);
            if (!span_equal(now, format_row(section, &writer->old->data, row++, old_text))) {
                write_line(writer, "", now, span_comment(line));
                continue;
            }
        }
        keep(writer, line.data, &body);
    }
    for (int used = cart_section_rows_used(writer->cart, section); row < used; row++)
        write_line(writer, "", format_row(section, &writer->cart->data, row, text), span_of(""));
    writer->data_written[section - DATA_SECTIONS] = true;
}

/* A text section reads back with LF after every line. That is the same file to Lua and to our own
   formats, but data must come back byte for byte. */
static bool survives_as_text(const CartFile *file) {
    Span bytes = buffer_span(&file->bytes);
    Lines lines = lines_of(bytes, where_file(""));
    if (span_utf8_size(bytes) < bytes.size || memchr(bytes.data, '\0', bytes.size))
        return false;
    if (!file_kind_is_source(file->kind) && bytes.size &&
        (lines.rest.size < bytes.size || memchr(bytes.data, '\r', bytes.size) ||
         !span_ends_with(bytes, "\n")))
        return false;
    section_take_body(&lines);
    return lines.rest.size == 0;
}

static void write_file(Writer *writer, const CartFile *file) {
    Span bytes = buffer_span(&file->bytes);
    if (survives_as_text(file) && !span_ends_with(span_of(file->name), " base64")) {
        write_line(writer, "__file ", span_of(file->name),
                   span_of(file->is_for_maps ? FOR_MAPS_MARK "__" : "__"));
        write_text(writer, bytes);
        return;
    }
    write_line(writer, "__file ", span_of(file->name),
               span_of(file->is_for_maps ? " base64" FOR_MAPS_MARK "__" : " base64__"));
    while (bytes.size) {
        Span part = {bytes.data, bytes.size < BASE64_LINE_BYTES ? bytes.size : BASE64_LINE_BYTES};
        base64_encode(part, writer->out);
        buffer_append_text(writer->out, writer->line_end);
        bytes = span_skip(bytes, part.size);
    }
}

static void write_section(Writer *writer, Span marker, Lines *lines) {
    Lines body = section_take_body(lines);
    Span name, file_name;
    bool base64;
    section_marker(marker, &name);
    const DataSection *section = data_section_named(name);
    if (section) {
        keep(writer, marker.data, &body);
        write_data(writer, section, body);
        return;
    }
    if (span_is(name, "lua")) {
        writer->code_written = true;
        if (!span_equal(buffer_span(&writer->cart->code), buffer_span(&writer->old->code))) {
            keep(writer, marker.data, &body);
            write_text(writer, buffer_span(&writer->cart->code));
            return;
        }
    } else if (section_file_name(name, &file_name, &base64)) {
        const CartFile *file = cart_find_file(writer->cart, file_name);
        if (!file || !file->embedded)
            return;
        if (!span_equal(buffer_span(&file->bytes),
                        buffer_span(&cart_find_file(writer->old, file_name)->bytes))) {
            write_file(writer, file);
            return;
        }
    }
    keep(writer, marker.data, lines);
}

static void write_new_sections(Writer *writer) {
    const Cart *cart = writer->cart;
    if (!writer->code_written && cart->code.size) {
        write_line(writer, "__lua__", span_of(""), span_of(""));
        write_text(writer, buffer_span(&cart->code));
    }
    for (int i = 0; i < DATA_SECTION_COUNT; i++)
        if (!writer->data_written[i] && cart_section_rows_used(cart, &DATA_SECTIONS[i])) {
            write_line(writer, "__", span_of(DATA_SECTIONS[i].name), span_of("__"));
            write_data(writer, &DATA_SECTIONS[i], lines_of(span_of(""), where_file("")));
        }
    for (size_t i = 0; i < cart->file_count; i++)
        if (cart->files[i].embedded && !cart_find_file(writer->old, span_of(cart->files[i].name)))
            write_file(writer, &cart->files[i]);
}

void cart_write(const Cart *cart, Buffer *out) {
    Span source = buffer_span(&cart->source);
    Report report = {0};
    Cart *old = cart_parse(source, cart->path, &report);
    assert(old);
    Writer writer = {.cart = cart, .old = old, .out = out};
    writer.line_end = cart_line_end(cart);

    Lines lines = lines_of(source, where_file(cart->path));
    if (cart->format == FORMAT_CART)
        lines_read_signature(&lines, "cart", CART_FORMAT_VERSION, &report);
    else
        section_take_body(&lines);
    keep(&writer, source.data, &lines);
    if (cart->format == FORMAT_CART)
        write_header(&writer, section_take_body(&lines));
    for (Span marker; lines_next(&lines, &marker);)
        write_section(&writer, marker, &lines);
    write_new_sections(&writer);
    cart_free(old);
    report_free(&report);
}

bool cart_embed_includes(Cart *cart, Report *report) {
    bool ok = true;
    p8_convert_to_cart(cart);
    for (CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
        Span name = span_of(file->name);
        if (strpbrk(file->name, "\r\n") || span_trim(name).size < name.size ||
            span_utf8_size(name) < name.size)
            ok = report_error(report, (Where){cart->path, file->cart_line},
                              "the name '%s' cannot stand on a line of the cart; rename the file",
                              file->name);
        file->embedded = true;
    }
    while (cart->include_count)
        free(cart->includes[--cart->include_count].pattern);
    return ok;
}
