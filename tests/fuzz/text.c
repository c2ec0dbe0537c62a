/* Fonts and string tables, read and then drawn. */
#include <assert.h>
#include <string.h>

#include "fuzz.h"
#include "text/catalog.h"
#include "text/paint.h"

enum { WIDTH = 64, ENTRIES_DRAWN = 8 };

typedef struct Page {
    Face face;
    bool right_to_left;
    TextLayout layout;
} Page;

static void draw(void *context, Span text) {
    uint8_t pixels[CANVAS_STRIDE(WIDTH) * WIDTH] = {0};
    Page *page = context;
    Canvas canvas = canvas_of(pixels, WIDTH, WIDTH);
    TextBox box = {
        -3, -3, WIDTH + 6, 0, TEXT_AT_MIDDLE, TEXT_AT_LOW, page->face.height, page->face.ascent};
    layout_text(&page->layout, text, &page->face, page->right_to_left, box.width);
    layout_paint(
        &canvas, &page->layout, &box,
        &(TextPaint){
            .bands = {brush_solid(7)}, .band_count = 1, .has_outline = true, .has_shadow = true});
}

/* A blank glyph has only its advance. */
static void expect_same_glyph(const FontGlyph *a, const FontGlyph *b) {
    assert(a->character == b->character && a->advance == b->advance && a->height == b->height);
    assert(!a->height || (a->left == b->left && a->top == b->top && a->width == b->width));
    assert(memcmp(a->rows, b->rows, (size_t)a->height * sizeof *a->rows) == 0);
}

static void use_font(const Font *font) {
    Page page = {.face = {{font}, 1, font->height, font->ascent}};
    draw(&page, span_of("!\"#$%&'()*+,-./0123 ABC abc é\nمرحبا 続ける"));
    layout_free(&page.layout);

    Buffer text = {0};
    Font again = {0};
    Report report = {0};
    font_write(font, span_of(""), &text);
    font_parse(&again, buffer_span(&text), where_file("again"), &report);
    expect_no_errors(&report);
    assert(again.glyph_count == font->glyph_count && again.language_count == font->language_count);
    for (int i = 0; i < font->glyph_count; i++)
        expect_same_glyph(&font->glyphs[i], &again.glyphs[i]);
    font_free(&again);
    buffer_free(&text);
}

bool fuzz_font(Span input) {
    Font font = {0};
    Report report = {0};
    bool ok = judged(font_parse(&font, input, where_file("fuzz"), &report), &report);
    if (ok)
        use_font(&font);
    font_free(&font);
    return ok;
}

static void draw_strings(const Catalog *catalog) {
    static Catalog builtin;
    if (!builtin.font_count)
        catalog_add_builtin(&builtin);
    const StringTable *table = &catalog->table;
    Page page = {0};
    for (int language = 0; language < table->language_count; language++) {
        page.face = catalog_face(catalog, &builtin, table->languages[language].code, "");
        page.right_to_left = table->languages[language].right_to_left;
        for (int i = 0; i < int_min(table->entry_count, ENTRIES_DRAWN); i++)
            catalog_sample(catalog, &table->entries[i],
                           entry_language(&table->entries[i], language), draw, &page);
    }
    layout_free(&page.layout);
}

bool fuzz_strings(Span input) {
    Catalog catalog = {0};
    Report report = {0};
    bool ok = catalog_add(&catalog, "fuzz.csv", input, where_file("fuzz.csv"), &report);
    table_finish(&catalog.table, &report);
    ok &= report.error_count == 0;
    if (ok) {
        catalog_check_translations(&catalog, &report);
        draw_strings(&catalog);
    }
    catalog_free(&catalog);
    report_free(&report);
    return ok;
}
