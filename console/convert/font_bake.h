/* Takes the glyphs that some text needs out of BDF, PCF, TrueType, OpenType or WOFF fonts. */
#pragma once

#include "text/catalog.h"

typedef struct FontSource {
    const char *path;
    Buffer bytes;
} FontSource;

typedef struct Bake {
    const FontSource *sources; /* a glyph comes from the first that has it */
    int source_count;
    int size_px, face_index;
    const char *more_characters;
} Bake;

/* `font` comes with its name and languages, which choose the strings, and with a height or 0. It
   gets their glyphs and its ascent, and `notice` the sources' copyright lines. A glyph that no
   source has is a warning. */
bool font_bake(const Bake *bake, const Catalog *catalog, Font *font, Buffer *notice,
               Report *report);
