#include "text/catalog.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "gfx/charset.h"
#include "gfx/glyphs.h"
#include "gfx/tiny_font.h"
#include "text/builtin.h"

bool catalog_add(Catalog *catalog, const char *name, Span bytes, Where start, Report *report) {
    if (table_may_be_named(name))
        return table_add(&catalog->table, bytes, start, report);
    if (!span_ends_with(span_of(name), ".font"))
        return false;
    font_parse(ARRAY_PUSH(catalog->fonts, catalog->font_count), bytes, start, report);
    return true;
}

/* The buttons, hearts and other symbols of print(). */
static void add_symbols(Font *font) {
    enum { SYMBOL_COUNT = 26 };
    for (int code = FONT_FIRST_WIDE; code < FONT_FIRST_WIDE + SYMBOL_COUNT; code++) {
        uint64_t rows[FONT_ROWS];
        for (int y = 0; y < FONT_ROWS; y++)
            rows[y] = glyph_bits((uint8_t)code, y);
        font_add(font, (FontGlyph){charset_character((uint8_t)code), 2 * FONT_ADVANCE, 0, FONT_ROWS,
                                   2 * FONT_ADVANCE - 1, FONT_ROWS, rows, 0});
    }
    font_sort(font);
}

void catalog_add_builtin(Catalog *catalog) {
    Report report = {0};
    for (const EmbeddedFile *file = BUILTIN_FILES; file->name; file++)
        catalog_add(catalog, file->name, span_of((const char *)file->text), where_file(file->name),
                    &report);
    table_finish(&catalog->table, &report);
    assert(!report.error_count);
    report_free(&report);
    add_symbols(ARRAY_PUSH(catalog->fonts, catalog->font_count));
}

void catalog_free(Catalog *catalog) {
    table_free(&catalog->table);
    for (int i = 0; i < catalog->font_count; i++)
        font_free(&catalog->fonts[i]);
    free(catalog->fonts);
    *catalog = (Catalog){0};
}

bool catalog_has_font(const Catalog *catalog, const char *name) {
    for (int i = 0; i < catalog->font_count; i++)
        if (span_is(span_of(catalog->fonts[i].name), name))
            return true;
    return !name[0];
}

typedef enum Fit { FIT_EXACT, FIT_KINDRED, FIT_GENERAL, FIT_FOREIGN } Fit;

static Fit fit_of(const Font *font, const char *code) {
    int best = 0;
    for (int i = 0; i < font->language_count; i++)
        best = int_max(best, language_likeness(code, font->languages[i].code));
    return best == 2              ? FIT_EXACT
           : best                 ? FIT_KINDRED
           : font->language_count ? FIT_FOREIGN
                                  : FIT_GENERAL;
}

static void add_fonts(Face *face, const Catalog *catalog, const char *code, const char *name,
                      Fit best, Fit worst) {
    for (Fit fit = best; fit <= worst; fit++)
        for (int i = 0; i < catalog->font_count && face->count < FACE_FONTS_MAX; i++) {
            const Font *font = &catalog->fonts[i];
            if (span_is(span_of(font->name), name) && fit_of(font, code) == fit)
                face->fonts[face->count++] = font;
        }
}

Face catalog_face(const Catalog *catalog, const Catalog *builtin, const char *language_code,
                  const char *name) {
    Face face = {0};
    if (name[0])
        add_fonts(&face, catalog, language_code, name, FIT_EXACT, FIT_GENERAL);
    if (!face.count) {
        add_fonts(&face, catalog, language_code, "", FIT_EXACT, FIT_GENERAL);
        add_fonts(&face, builtin, language_code, "", FIT_EXACT, FIT_FOREIGN);
        add_fonts(&face, catalog, language_code, "", FIT_FOREIGN, FIT_FOREIGN);
    }
    /* A font made for the language sets the lines, even behind one that is made for all. */
    const Font *leader = face.fonts[0];
    for (int i = face.count; i--;)
        if (fit_of(face.fonts[i], language_code) <= FIT_KINDRED)
            leader = face.fonts[i];
    assert(leader);
    face.height = leader->height;
    face.ascent = leader->ascent;
    return face;
}

void catalog_sample(const Catalog *catalog, const TableEntry *entry, int language, Sampler *sampler,
                    void *context) {
    const Message *message = &entry->messages[language];
    MessageValue values[VARIABLES_MAX];
    for (int i = 0; i < entry->variables.count; i++)
        values[i] =
            entry->variables.items[i].type == 's'
                ? (MessageValue){.text = span_of("")}
                : (MessageValue){.number = entry->variables.items[i].type == 'f' ? -1234567890.5
                                                                                 : 1234567890};
    Filling filling = {&catalog->table.languages[language], &entry->variables, values, true, 0};
    Buffer text = {0};
    int form_count = 0;
    for (int i = 0; i < message->part_count; i++)
        form_count += message->parts[i].kind == PART_FORM;
    for (filling.form = 1; filling.form <= int_clamp(form_count, 1, 32); filling.form++) {
        buffer_truncate(&text, 0);
        message_fill(message, &filling, &text);
        sampler(context, buffer_span(&text));
    }
    buffer_free(&text);
}
