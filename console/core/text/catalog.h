/* Strings together with the fonts that draw them: a cart's, or the console's own. */
#pragma once

#include "text/layout.h"
#include "text/table.h"

/* A zeroed Catalog is empty and ready. */
typedef struct Catalog {
    StringTable table;
    Font *fonts;
    int font_count;
} Catalog;

/* Adds the file if it is a string table or a font, and returns whether it was. Call
   table_finish() after the last. */
bool catalog_add(Catalog *catalog, const char *name, Span bytes, Where start, Report *report);
/* Fills an empty catalog with the pause menu's words and the fonts that every cart has. */
void catalog_add_builtin(Catalog *catalog);
void catalog_free(Catalog *catalog);

bool catalog_has_font(const Catalog *catalog, const char *name);
/* The fonts called `name` that suit the language or, if there are none, the ordinary ones and then
   those of `builtin`. */
Face catalog_face(const Catalog *catalog, const Catalog *builtin, const char *language_code,
                  const char *name);

typedef void Sampler(void *context, Span text);
/* Shows the entry in one language with each of its plural forms, and every digit for a number. */
void catalog_sample(const Catalog *catalog, const TableEntry *entry, int language, Sampler *sampler,
                    void *context);

/* Each warns of what is missing. */
void catalog_check_translations(const Catalog *catalog, Report *report);
void catalog_check_glyphs(const Catalog *catalog, Report *report);
