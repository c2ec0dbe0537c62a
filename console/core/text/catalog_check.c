/* What `sprat check` says of a catalog. */
#include <utf8proc.h>

#include "text/catalog.h"

typedef struct GlyphCheck {
    Face face;
    bool right_to_left;
    TextLayout layout;
    uint32_t missing;
} GlyphCheck;

static void find_missing(void *context, Span text) {
    GlyphCheck *check = context;
    layout_text(&check->layout, text, &check->face, check->right_to_left, 0);
    check->missing = check->missing ? check->missing : check->layout.missing;
}

static void check_entry(const Catalog *catalog, const Catalog *builtin, const TableEntry *entry,
                        GlyphCheck *check, Report *report) {
    if (!catalog_has_font(catalog, entry->font))
        report_warning(report, entry->where,
                       "no included font has the name '%s'; bake one with 'sprat font --name'",
                       entry->font);
    for (int i = 0; i < catalog->table.language_count; i++) {
        const Language *language = &catalog->table.languages[i];
        if (entry_language(entry, i) != i || entry->messages[i].is_unusable)
            continue;
        check->face = catalog_face(catalog, builtin, language->code, entry->font);
        check->right_to_left = language->right_to_left;
        check->missing = 0;
        catalog_sample(catalog, entry, i, find_missing, check);
        utf8proc_uint8_t shown[5] = {0};
        utf8proc_encode_char((utf8proc_int32_t)check->missing, shown);
        if (check->missing)
            report_warning(report, entry->where,
                           "'%s' in %s has a missing glyph, %s (U+%04X); bake the font with "
                           "'sprat font --lang %s'",
                           entry->key, language->code, shown, check->missing, language->code);
    }
}

void catalog_check_translations(const Catalog *catalog, Report *report) {
    const StringTable *table = &catalog->table;
    for (int row = 0; row < table->entry_count; row++) {
        const TableEntry *entry = &table->entries[row];
        Buffer lacking = {0};
        for (int i = 0; i < table->language_count; i++)
            if (i >= entry->message_count || !entry->messages[i].source)
                buffer_printf(&lacking, "%s%s", lacking.size ? ", " : "", table->languages[i].code);
        if (lacking.size)
            report_warning(report, entry->where,
                           "'%s' has a missing translation in %s, so %s is shown", entry->key,
                           lacking.data, table->languages[entry->first].code);
        buffer_free(&lacking);
    }
}

void catalog_check_glyphs(const Catalog *catalog, Report *report) {
    if (!catalog->table.entry_count)
        return;
    Catalog builtin = {0};
    catalog_add_builtin(&builtin);
    GlyphCheck check = {0};
    for (int i = 0; i < catalog->table.entry_count; i++)
        check_entry(catalog, &builtin, &catalog->table.entries[i], &check, report);
    layout_free(&check.layout);
    catalog_free(&builtin);
}
