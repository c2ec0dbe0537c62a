#include "text/typesetter.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"

bool typesetter_prefer(Typesetter *typesetter, const char *codes) {
    for (Span rest = span_of(codes), code; rest.size;) {
        span_take_until(&rest, ',', &code);
        int index = table_language(&typesetter->own.table, code);
        if (index >= 0) {
            typesetter->language = typesetter->first_language = index;
            return true;
        }
    }
    return false;
}

void typesetter_reset(Typesetter *typesetter) {
    typesetter->language = typesetter->first_language;
}

void typesetter_use(Typesetter *typesetter) {
    if (!typesetter->is_in_use)
        catalog_add_builtin(&typesetter->builtin);
    typesetter->is_in_use = true;
}

void typesetter_free(Typesetter *typesetter) {
    catalog_free(&typesetter->own);
    catalog_free(&typesetter->builtin);
    report_free(&typesetter->faults);
    layout_free(&typesetter->layout);
    buffer_free(&typesetter->words);
    free(typesetter->reported);
}

const Language *typesetter_language(const Typesetter *typesetter, int index) {
    const StringTable *table = &typesetter->own.table;
    return table->language_count ? &table->languages[index] : typesetter->builtin.table.languages;
}

static void describe(const TextLayout *layout, const TextBox *box, Box bounds, Box screen,
                     Buffer *out) {
    int height = layout->line_count * box->line_height;
    int beyond = int_max(int_max(screen.left - bounds.left, bounds.right - screen.right),
                         int_max(screen.top - bounds.top, bounds.bottom - screen.bottom));
    if (layout->missing)
        buffer_printf(out, "has a missing glyph, U+%04X; bake it with 'sprat font'",
                      layout->missing);
    else if (box->width && layout->width > box->width)
        buffer_printf(out, "overflows its box: it is %d pixels wide, and has %d", layout->width,
                      box->width);
    else if (layout->broke_word)
        buffer_printf(out, "overflows its box: a word is wider than the %d pixels", box->width);
    else if (box->height && height > box->height)
        buffer_printf(out, "overflows its box: it is %d pixels high in %d line%s, and has %d",
                      height, layout->line_count, layout->line_count == 1 ? "" : "s", box->height);
    else if (!box_is_empty(bounds) && beyond > 0)
        buffer_printf(out, "overflows the screen by %d pixel%s", beyond, beyond == 1 ? "" : "s");
}

bool typesetter_find_misfit(Typesetter *typesetter, const TextBox *box, Box bounds, Box screen,
                            Misfit *misfit) {
    if (!typesetter->watch || typesetter->reported_count > REPORT_LINES_MAX)
        return false;
    uint64_t id = hash_bytes(hash_bytes(0, span_of(misfit->language->code)), misfit->name);
    for (int i = 0; i < typesetter->reported_count; i++)
        if (typesetter->reported[i] == id)
            return false;
    describe(&typesetter->layout, box, bounds, screen, &misfit->problem);
    if (misfit->problem.size)
        *ARRAY_PUSH(typesetter->reported, typesetter->reported_count) = id;
    return misfit->problem.size > 0;
}

void typesetter_report(Typesetter *typesetter, Misfit *misfit, Where where) {
    report_error(typesetter->watch, where, "'%.*s' in %s %s", SPAN_QUOTE(misfit->name),
                 misfit->language->code, misfit->problem.data);
    buffer_free(&misfit->problem);
}
