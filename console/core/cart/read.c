#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/base64.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "cart/sections.h"

typedef struct Reader {
    Cart *cart;
    Report *report;
    int code_line, data_lines[DATA_SECTION_COUNT]; /* of each section's marker, once seen */
    bool has_dialect, over_limit;
} Reader;

static bool has_room_for_file(Reader *reader, Where where) {
    if (reader->cart->file_count + reader->cart->include_count < CART_FILES_MAX)
        return true;
    reader->over_limit = true;
    return report_error(reader->report, where, "this passes the limit of %d files in a cart",
                        CART_FILES_MAX);
}

static void set_once(Reader *reader, Where where, Span key, Span value, char **setting) {
    if (*setting)
        report_error(reader->report, where, "'%.*s' is set twice; keep one", SPAN_QUOTE(key));
    else
        *setting = span_copy(value);
}

static void read_include(Reader *reader, Where where, Span pattern) {
    if (pattern.size == 0) {
        report_error(reader->report, where, "this names no file; write 'include: FILE'");
    } else if (has_room_for_file(reader, where)) {
        Cart *cart = reader->cart;
        *ARRAY_PUSH(cart->includes, cart->include_count) =
            (CartInclude){span_copy(pattern), where.line};
    }
}

static void read_dialect(Reader *reader, Where where, Span name) {
    if (reader->has_dialect)
        report_error(reader->report, where, "'dialect' is set twice; keep one");
    else if (!span_is(name, "pico8") && !span_is(name, "pico-8"))
        report_error(reader->report, where,
                     "there is no dialect '%.*s'; write 'dialect: pico8', or leave the line out "
                     "for Lua 5.4",
                     SPAN_QUOTE(name));
    reader->has_dialect = true;
    reader->cart->dialect = DIALECT_PICO8;
}

/* A second line names another author. */
static void read_author(Cart *cart, Span name) {
    char *before = cart->author;
    cart->author = text_printf("%s%s%.*s", before ? before : "", before ? ", " : "", (int)name.size,
                               name.data);
    free(before);
}

/* The game plays as well in the usual case, so a fault here stops nothing. */
static void read_case(Reader *reader, Where where, Span value) {
    Span fault;
    if (!case_style_parse(value, &reader->cart->case_style, &fault))
        report_warning(reader->report, where,
                       "the case is left as it was, because of '%.*s'; give up to three colours, "
                       "or 'hidden', where " CASE_COLOUR_ADVICE,
                       SPAN_QUOTE(fault));
}

/* Carts had lines of their own before this one had a meaning, so a fault here stops nothing. */
static void read_group(Reader *reader, Where where, Span value) {
    Cart *cart = reader->cart;
    NamedGroupMix group;
    Report faults = {0};
    bool ok = group_mix_parse(value, where, &group, &faults);
    for (int i = 0; ok && i < cart->group_count; i++)
        if (span_is(span_of(group.name), cart->groups[i].name))
            ok = report_error(&faults, where,
                              "the group '%s' is set on line %d too, and that counts", group.name,
                              cart->groups[i].line);
    if (ok && cart->group_count == CART_GROUPS_MAX)
        report_error(&faults, where, "this passes the limit of %d groups", CART_GROUPS_MAX);
    else if (ok)
        cart->groups[cart->group_count++] = group;
    report_add_as_warnings(reader->report, &faults);
    report_free(&faults);
}

static void read_setting(Reader *reader, Where where, Span line) {
    Cart *cart = reader->cart;
    Span key, text;
    if (!line_split_setting(line, &key, &text)) {
        report_error(reader->report, where,
                     "'%.*s' is not a setting; write 'key: value', or put code under a line that "
                     "says __lua__",
                     SPAN_QUOTE(span_trim(line)));
        return;
    }
    Span value = span_strip_comment(text);
    if (span_is(key, "title")) {
        set_once(reader, where, key, text, &cart->title);
    } else if (span_is(key, "author")) {
        read_author(cart, text);
    } else if (span_is(key, "version")) {
        if (cart->version)
            report_warning(reader->report, where, "'version' is set twice, and the first counts");
        else
            cart->version = span_copy(value);
    } else if (span_is(key, "case")) {
        read_case(reader, where, value);
    } else if (span_is(key, "group")) {
        read_group(reader, where, value);
    } else if (span_is(key, "include")) {
        read_include(reader, where, text);
    } else if (span_is(key, "id")) {
        if (!cart_id_is_valid(value))
            report_error(reader->report, where,
                         "'%.*s' cannot be an id; use 1 to %d of a-z, 0-9, '_' and '-'",
                         SPAN_QUOTE(value), CART_ID_MAX);
        set_once(reader, where, key, value, &cart->id);
    } else if (span_is(key, "key")) {
        set_once(reader, where, key, value, &cart->key);
        cart->key_line = where.line;
    } else if (span_is(key, "palette")) {
        if (!value.size)
            report_error(reader->report, where, "this names no file; write 'palette: FILE'");
        set_once(reader, where, key, value, &cart->palette);
        cart->palette_line = where.line;
    } else if (span_is(key, "dialect")) {
        read_dialect(reader, where, value);
    } else {
        report_warning(reader->report, where,
                       "'%.*s' is not a known setting; those are title, author, version, id, case, "
                       "key, palette, group, dialect and include",
                       SPAN_QUOTE(key));
    }
}

static int digit_value(char digit) {
    int letter = tolower((unsigned char)digit);
    return letter > 'f' && letter <= 'v' ? letter - 'a' + 10 : hex_digit_value(digit);
}

/* PICO-8 opens a cart with more data than fits, so there it is only a warning. */
static bool report_excess(Reader *reader, Where where, const char *fault,
                          const DataSection *section, int limit, const char *unit) {
    char *message =
        text_printf("this row is %s; __%s__ has %d %s", fault, section->name, limit, unit);
    bool is_tolerated = reader->cart->dialect == DIALECT_PICO8;
    if (is_tolerated)
        report_warning(reader->report, where, "%s, and the rest is ignored", message);
    else
        report_error(reader->report, where, "%s", message);
    free(message);
    return is_tolerated;
}

static bool read_row(Reader *reader, const DataSection *section, Span line, uint8_t *digits,
                     Where where) {
    Report *report = reader->report;
    int count = 0;
    for (size_t i = 0; i < line.size; i++) {
        if (line.data[i] == ' ' || line.data[i] == '\t')
            continue;
        int value = digit_value(line.data[i]);
        if (value < 0 || value >= section->radix) {
            int size = 1;
            while (i + size < line.size && (line.data[i + size] & 0xc0) == 0x80)
                size++;
            return report_error(
                report, where, "'%.*s' in column %zu is not a digit of __%s__; use 0-9 and a-%c",
                size, line.data + i, i + 1, section->name, 'a' + section->radix - 11);
        }
        if (count == section->digit_count)
            return report_excess(reader, where, "too long", section, count, "digits a row");
        digits[count++] = (uint8_t)value;
    }
    return true;
}

static void read_data(Reader *reader, const DataSection *section, Lines body) {
    int row = 0, row_count = cart_section_rows(reader->cart, section);
    for (Span line; lines_next(&body, &line);) {
        line.size -= span_comment(line).size;
        if (span_trim(line).size == 0)
            continue;
        if (row == row_count) {
            report_excess(reader, body.where, "one too many", section, row_count, "rows");
            return;
        }
        uint8_t digits[ROW_DIGITS_MAX] = {0};
        if (read_row(reader, section, line, digits, body.where))
            section->store(&reader->cart->data, row, digits);
        row++;
    }
}

static void append_lines(Lines body, Buffer *out) {
    for (Span line; lines_next(&body, &line);) {
        buffer_append_span(out, line);
        buffer_append_text(out, "\n");
    }
}

static void read_code(Cart *cart, Lines body) {
    append_lines(body, &cart->code);
    if (cart->format == FORMAT_P8) {
        Buffer stored = cart->code;
        cart->code = (Buffer){0};
        p8_text_to_utf8(buffer_span(&stored), &cart->code);
        buffer_free(&stored);
    }
}

static void read_file(Reader *reader, Span name, bool base64, bool is_for_maps, Lines body) {
    Cart *cart = reader->cart;
    if (name.size == 0 || cart_find_file(cart, name)) {
        report_error(reader->report, body.where, "'%.*s' is %s; give each file a name of its own",
                     SPAN_QUOTE(name), name.size ? "embedded twice" : "empty");
        return;
    }
    if (!has_room_for_file(reader, body.where))
        return;
    CartFile *file = cart_add_file(cart, (CartFile){.name = span_copy(name),
                                                    .cart_line = body.where.line,
                                                    .embedded = true,
                                                    .is_for_maps = is_for_maps});
    if (!base64) {
        file->path = span_copy(span_of(cart->path));
        file->line_offset = body.where.line;
        append_lines(body, &file->bytes);
        return;
    }
    /* Its lines are not the cart's, so messages count them from the file's own start. */
    file->path = text_printf("%s(%s)", cart->path, file->name);
    for (Span line; lines_next(&body, &line);)
        if (!base64_decode(span_strip_comment(line), &file->bytes)) {
            report_error(reader->report, body.where,
                         "this line of '%s' is not base64; pack the cart again", file->name);
            return;
        }
}

static bool is_first(Reader *reader, Span name, Where where, int *seen_line) {
    if (*seen_line)
        return report_error(reader->report, where,
                            "__%.*s__ began on line %d already; join the two sections",
                            SPAN_QUOTE(name), *seen_line);
    *seen_line = where.line;
    return true;
}

static void read_section(Reader *reader, Span name, Lines body) {
    const DataSection *section = data_section_named(name);
    Span file_name;
    bool base64;
    if (section) {
        if (is_first(reader, name, body.where, &reader->data_lines[section - DATA_SECTIONS]))
            read_data(reader, section, body);
    } else if (span_is(name, "lua")) {
        if (is_first(reader, name, body.where, &reader->code_line))
            read_code(reader->cart, body);
    } else if (section_file_name(name, &file_name, &base64)) {
        read_file(reader, file_name, base64, span_ends_with(name, FOR_MAPS_MARK), body);
    } else if (reader->cart->dialect != DIALECT_PICO8 || !span_starts_with(name, "meta:")) {
        report_warning(reader->report, body.where,
                       "__%.*s__ is not a known section; those are lua, gfx, gff, map, label, sfx, "
                       "music and 'file NAME'",
                       SPAN_QUOTE(name));
    }
}

bool cart_text_is_p8(Span text) {
    Lines lines = lines_of(text, where_file(""));
    Span line = {0};
    while (!span_trim(line).size && lines_next(&lines, &line)) {
    }
    return span_starts_with(span_trim(line), P8_SIGNATURE);
}

/* All versions read alike. */
static void read_p8_header(Reader *reader, Lines header) {
    reader->cart->dialect = DIALECT_PICO8;
    for (Span line; lines_next(&header, &line);) {
        Span rest = line, word = span_take_word(&rest);
        int64_t version;
        if (span_is(word, "version") && span_to_int(span_trim(rest), &version)) {
            if (version > P8_VERSION)
                report_warning(reader->report, header.where,
                               "this cart is newer than PICO-8 0.2.7, which is version %d and "
                               "what Sprat follows",
                               P8_VERSION);
        } else if (span_strip_comment(line).size && !cart_text_is_p8(line)) {
            report_warning(reader->report, header.where,
                           "'%.*s' is ignored; code goes under a line that says __lua__",
                           SPAN_QUOTE(span_trim(line)));
        }
    }
}

static void read_header(Reader *reader, Lines header) {
    for (Span line; !reader->over_limit && lines_next(&header, &line);)
        if (span_strip_comment(line).size)
            read_setting(reader, header.where, line);
}

static void read_cart(Reader *reader, Lines lines) {
    if (reader->cart->format == FORMAT_P8)
        read_p8_header(reader, section_take_body(&lines));
    else if (lines_read_signature(&lines, "cart", CART_FORMAT_VERSION, reader->report))
        read_header(reader, section_take_body(&lines));
    else
        return;
    if (reader->cart->dialect == DIALECT_PICO8)
        p8_clear_data(&reader->cart->data);
    for (Span line, name; !reader->over_limit && lines_next(&lines, &line);) {
        section_marker(line, &name);
        read_section(reader, name, section_take_body(&lines));
    }
    reader->cart->code_line_offset = reader->code_line;
}

Cart *cart_parse(Span text, const char *path, Report *report) {
    Cart *cart = memory_new(1, sizeof *cart);
    cart->path = span_copy(span_of(path));
    cart->case_style = CASE_DEFAULT;
    buffer_append_span(&cart->source, text);
    cart->format = cart_text_is_p8(text) ? FORMAT_P8 : FORMAT_CART;
    int errors_before = report->error_count;
    read_cart(&(Reader){.cart = cart, .report = report}, lines_of(text, where_file(cart->path)));
    if (report->error_count == errors_before)
        return cart;
    cart_free(cart);
    return NULL;
}
