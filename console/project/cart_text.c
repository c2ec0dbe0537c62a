#include "project/cart_text.h"

#include <ctype.h>
#include <string.h>

#include "base/choices.h"
#include "base/lines.h"
#include "base/memory.h"

void cart_text_load(const Cart *cart, Catalog *catalog, Report *report) {
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        catalog_add(catalog, file->name, buffer_span(&file->bytes), cart_file_start(file), report);
    table_finish(&catalog->table, report);
}

typedef struct Scan {
    const StringTable *table;
    Report *report;
    bool uses_text;
} Scan;

static bool is_word_byte(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

/* `rest` follows the function's name. Only a key that is written out in one piece is known. */
static void check_key(Scan *scan, Span rest, Where where) {
    rest = span_trim(rest);
    rest = span_trim(span_skip(rest, span_starts_with(rest, "(")));
    if (!span_starts_with(rest, "\"") && !span_starts_with(rest, "'"))
        return;
    char quote = rest.data[0];
    rest = span_skip(rest, 1);
    Choices choices = {0};
    if (!span_take_until(&rest, quote, &choices.word) || span_starts_with(span_trim(rest), "..") ||
        memchr(choices.word.data, '\\', choices.word.size) || table_find(scan->table, choices.word))
        return;
    for (int i = 0; i < scan->table->entry_count && scan->report->error_count < REPORT_LINES_MAX;
         i++)
        choices_add(&choices, scan->table->entries[i].key);
    report_error(scan->report, where, "'%.*s' is an unknown key; %s", SPAN_QUOTE(choices.word),
                 choices_advice(&choices).text);
}

static void check_word(Scan *scan, Span word, Span rest, Where where) {
    static const char *const TAKE_KEYS[] = {"text.get", "text.draw", "text.measure", "text.wrap",
                                            "text.glyphs"};
    scan->uses_text |= span_starts_with(word, "text.");
    for (size_t i = 0; i < COUNT_OF(TAKE_KEYS); i++) {
        if (!span_equal(word, span_of(TAKE_KEYS[i])))
            continue;
        if (scan->table->language_count)
            check_key(scan, rest, where);
        else if (!scan->report->error_count && !scan->report->warning_count)
            /* Only a warning, since `text` may be a table of the cart's own. */
            report_warning(scan->report, where,
                           "%s needs a string table, and the cart has none; include a CSV file in "
                           "UTF-8 with a header such as 'key,en,fr'",
                           TAKE_KEYS[i]);
    }
}

/* Returns the size of the short string or the word that begins the line, or 1. */
static size_t token_size(Span line) {
    size_t size = 1;
    char first = line.data[0];
    if (first == '"' || first == '\'') {
        while (size < line.size && line.data[size] != first)
            size += line.data[size] == '\\' ? 2 : 1;
        return size + 1;
    }
    while (first != '.' && is_word_byte(first) && size < line.size && is_word_byte(line.data[size]))
        size++;
    return size;
}

static void scan_code(Scan *scan, Span code, Where start) {
    Lines lines = lines_of(code, start);
    bool is_long = false; /* within a long string or comment */
    for (Span line; lines_next(&lines, &line);)
        while (line.size) {
            size_t size = 1;
            if (is_long)
                is_long = !span_starts_with(line, "]]");
            else if (span_starts_with(line, "[[") || span_starts_with(line, "--[["))
                is_long = true;
            else if (span_starts_with(line, "--"))
                break;
            else if ((size = token_size(line)) <= line.size)
                check_word(scan, (Span){line.data, size}, span_skip(line, size), lines.where);
            line = span_skip(line, size);
        }
}

static void append_as_warnings(Report *report, const Buffer *lines, int count) {
    buffer_append_span(&report->warnings, buffer_span(lines));
    report->warning_count += count;
}

void cart_text_check(const Cart *cart, Report *report) {
    if (cart->dialect == DIALECT_PICO8)
        return;
    Catalog catalog = {0};
    Report found = {0};
    cart_text_load(cart, &catalog, &found);
    Scan scan = {&catalog.table, &found, false};
    catalog_check_translations(&catalog, &found);
    catalog_check_glyphs(&catalog, &found);
    scan_code(&scan, buffer_span(&cart->code), (Where){cart->path, cart->code_line_offset});
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (file->kind == FILE_LUA)
            scan_code(&scan, buffer_span(&file->bytes), cart_file_start(file));
    /* A cart that never asks for text runs whatever its CSV files hold. */
    if (scan.uses_text) {
        buffer_append_span(&report->errors, buffer_span(&found.errors));
        report->error_count += found.error_count;
    } else {
        append_as_warnings(report, &found.errors, found.error_count);
    }
    append_as_warnings(report, &found.warnings, found.warning_count);
    report_free(&found);
    catalog_free(&catalog);
}
