#include "cart/strings.h"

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

static bool is_name(Token token, const char *name) {
    return token.kind == TOKEN_NAME && span_equal(token.text, span_of(name));
}

/* `ahead` follows the function's name. Only a key that is written out in one piece is known. */
static void check_key(Scan *scan, Lexer ahead, Where where) {
    Token key = lexer_next(&ahead);
    if (key.kind == TOKEN_OPEN_PAREN)
        key = lexer_next(&ahead);
    if (key.kind != TOKEN_STRING || key.text.data[0] == '[' ||
        memchr(key.text.data, '\\', key.text.size) || lexer_next(&ahead).kind == TOKEN_CONCAT)
        return;
    Choices choices = {.word = {key.text.data + 1, key.text.size - 2}};
    if (table_find(scan->table, choices.word))
        return;
    for (int i = 0; i < scan->table->entry_count && scan->report->error_count < REPORT_LINES_MAX;
         i++)
        choices_add(&choices, scan->table->entries[i].key);
    report_error(scan->report, where, "'%.*s' is an unknown key; %s", SPAN_QUOTE(choices.word),
                 choices_advice(&choices).text);
}

/* `ahead` follows the name `text`. */
static void check_use(Scan *scan, Lexer ahead, Where where) {
    static const char *const TAKE_KEYS[] = {"get", "draw", "measure", "wrap", "glyphs"};
    if (lexer_next(&ahead).kind != TOKEN_DOT)
        return;
    scan->uses_text = true;
    Token function = lexer_next(&ahead);
    for (size_t i = 0; i < COUNT_OF(TAKE_KEYS); i++) {
        if (!is_name(function, TAKE_KEYS[i]))
            continue;
        if (scan->table->language_count)
            check_key(scan, ahead, where);
        else if (!scan->report->error_count && !scan->report->warning_count)
            /* Only a warning, since `text` may be a table of the cart's own. */
            report_warning(scan->report, where,
                           "text.%s needs a string table, and the cart has none; include a CSV "
                           "file in UTF-8 with a header such as 'key,en,fr'",
                           TAKE_KEYS[i]);
    }
}

static void scan_code(Scan *scan, Span code, Where start) {
    Lexer lexer = {.rest = lines_of(code, start).rest, .line = start.line + 1};
    TokenKind before = TOKEN_EOF;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_EOF; before = token.kind)
        if (is_name(token, "text") && before != TOKEN_DOT)
            check_use(scan, lexer, (Where){start.file, token.line});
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
    (scan.uses_text ? report_add : report_add_as_warnings)(report, &found);
    report_free(&found);
    catalog_free(&catalog);
}
