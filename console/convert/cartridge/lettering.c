#include "convert/cartridge/lettering.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/strings.h"
#include "text/paint.h"

Lettering *lettering_new(const Cart *cart) {
    Lettering *lettering = memory_new(1, sizeof *lettering);
    Report faults = {0};
    cart_text_load(cart, &lettering->own, &faults);
    report_free(&faults);
    catalog_add_builtin(&lettering->builtin);
    return lettering;
}

void lettering_free(Lettering *lettering) {
    catalog_free(&lettering->own);
    catalog_free(&lettering->builtin);
    layout_free(&lettering->layout);
    free(lettering);
}

static Canvas mask_of(Lettering *lettering) {
    return canvas_of(lettering->pixels, LETTERING_SIZE, LETTERING_SIZE);
}

/* A title names no language, so this takes the first whose fonts have all its characters. */
static Face lay_out(Lettering *lettering, Span text, int width) {
    const StringTable *table = &lettering->own.table;
    Face face = catalog_face(&(Catalog){0}, &lettering->builtin, "en", "");
    layout_text(&lettering->layout, text, &face, false, width);
    for (int i = -1; lettering->layout.missing && i < table->language_count; i++) {
        face = catalog_face(&lettering->own, &lettering->builtin,
                            i < 0 ? "en" : table->languages[i].code, "");
        layout_text(&lettering->layout, text, &face, i >= 0 && table->languages[i].right_to_left,
                    width);
    }
    return face;
}

void lettering_set(Lettering *lettering, const char *text, int width) {
    enum { SHOWN_BYTES_MAX = 400 };
    Span shown = span_of(text);
    shown.size = shown.size < SHOWN_BYTES_MAX ? shown.size : SHOWN_BYTES_MAX;
    Face face = lay_out(lettering, shown, width);
    lettering->line_count = lettering->layout.line_count;
    lettering->width = lettering->layout.width;
    lettering->height = lettering->line_count * face.height;
    TextBox box = {.width = lettering->width,
                   .height = lettering->height,
                   .across = TEXT_AT_MIDDLE,
                   .line_height = face.height,
                   .ascent = face.ascent};
    Canvas mask = mask_of(lettering);
    memset(lettering->pixels, 0, sizeof lettering->pixels);
    layout_paint(&mask, &lettering->layout, &box,
                 &(TextPaint){.bands = {brush_solid(1)}, .band_count = 1});
}

bool lettering_has_ink(Lettering *lettering, int x, int y) {
    Canvas mask = mask_of(lettering);
    return box_holds(mask.clip, x, y) && canvas_get(&mask, x, y);
}
