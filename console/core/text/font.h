/* Bitmap fonts, and the .font files that hold them. docs/text.md has the grammar. */
#pragma once

#include "base/report.h"
#include "text/language.h"

enum { FONT_FORMAT_VERSION = 1, FONT_GLYPH_SIZE_MAX = 60, FONT_METRIC_MAX = 120 };

typedef struct FontGlyph {
    uint32_t character;
    int advance, left, top; /* `top` is how far its first row stands above the baseline */
    int width, height;
    uint64_t *rows; /* the lowest bit is the leftmost */
    int line;       /* of the file */
} FontGlyph;

/* A zeroed Font is empty and ready. */
typedef struct Font {
    char name[LANGUAGE_NAME_SIZE]; /* "" for a cart's ordinary font */
    Language *languages;           /* none for all */
    int language_count;
    int height, ascent; /* of a line, and from its top to the baseline */
    FontGlyph *glyphs;
    int glyph_count;
} Font;

/* Free the font whatever the result. */
bool font_parse(Font *font, Span text, Where start, Report *report);
/* Appends the file, with `notice` as comments below its first line. */
void font_write(const Font *font, Span notice, Buffer *out);
void font_free(Font *font);

/* Adds a copy, without blank rows at its foot. Call font_sort() before font_find(). */
void font_add(Font *font, FontGlyph glyph);
void font_sort(Font *font);
const FontGlyph *font_find(const Font *font, uint32_t character);
