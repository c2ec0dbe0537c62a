#include "convert/font_bake.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BDF_H
#include FT_BITMAP_H
#include FT_SFNT_NAMES_H
#include FT_TRUETYPE_IDS_H
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

enum { CHARACTER_COUNT = 0x110000, MISSING_SHOWN = 20 };

typedef struct Needs {
    uint32_t *plain; /* by character: 0 if unused, else the letter of which it is a form */
    TextLayout layout;
    bool right_to_left;
} Needs;

static void note_needs(void *context, Span text) {
    Needs *needs = context;
    layout_text(&needs->layout, text, &(Face){0}, needs->right_to_left, 0);
    for (int i = 0; i < needs->layout.count; i++)
        if (needs->layout.placed[i].glyph)
            needs->plain[needs->layout.placed[i].character] = needs->layout.characters[i];
}

static bool is_for(const Font *font, const Language *language) {
    for (int i = 0; i < font->language_count; i++)
        if (!strcmp(font->languages[i].code, language->code))
            return true;
    return !font->language_count;
}

static void note_table(Needs *needs, const Catalog *catalog, const Font *font) {
    const StringTable *table = &catalog->table;
    for (int language = 0; language < table->language_count; language++) {
        if (!is_for(font, &table->languages[language]))
            continue;
        needs->right_to_left = table->languages[language].right_to_left;
        if (!font->name[0])
            note_needs(needs, span_of(table->languages[language].name));
        for (const TableEntry *entry = table->entries; entry < table->entries + table->entry_count;
             entry++)
            if (span_is(span_of(entry->font), font->name) &&
                entry_language(entry, language) == language)
                catalog_sample(catalog, entry, language, note_needs, needs);
    }
}

static bool open_face(FT_Library library, const Bake *bake, const FontSource *source, FT_Face *out,
                      Report *report) {
    Where where = where_file(source->path);
    if (FT_New_Memory_Face(library, (const FT_Byte *)buffer_text(&source->bytes),
                           (FT_Long)source->bytes.size, bake->face_index, out))
        return report_error(report, where, "this is not a BDF, PCF, TTF, OTF or WOFF font%s",
                            bake->face_index ? " with that --face" : "");
    FT_Face face = *out;
    if (FT_Select_Charmap(face, FT_ENCODING_UNICODE))
        return report_error(report, where,
                            "this font is not encoded in Unicode; use its ISO 10646 version");
    bool is_single = !FT_IS_SCALABLE(face) && face->num_fixed_sizes == 1;
    if (is_single ? FT_Select_Size(face, 0) : FT_Set_Pixel_Sizes(face, 0, (FT_UInt)bake->size_px))
        return report_error(report, where,
                            "this font has no size of %d pixels; give another --size",
                            bake->size_px);
    return true;
}

static void append_notice(FT_Face face, Buffer *notice) {
    Buffer line = {0};
    BDF_PropertyRec property;
    if (!FT_Get_BDF_Property(face, "COPYRIGHT", &property) &&
        property.type == BDF_PROPERTY_TYPE_ATOM && property.u.atom)
        buffer_append_text(&line, property.u.atom);
    FT_SfntName name;
    for (FT_UInt i = 0; i < FT_Get_Sfnt_Name_Count(face) && !line.size; i++) {
        if (FT_Get_Sfnt_Name(face, i, &name) || name.name_id != TT_NAME_ID_COPYRIGHT ||
            name.platform_id != TT_PLATFORM_MICROSOFT)
            continue;
        for (FT_UInt at = 0; at + 1 < name.string_len; at += 2) {
            utf8proc_uint8_t bytes[4];
            utf8proc_int32_t character = name.string[at] << 8 | name.string[at + 1];
            if (character && utf8proc_codepoint_valid(character))
                buffer_append(&line, bytes, (size_t)utf8proc_encode_char(character, bytes));
        }
    }
    buffer_truncate(&line, span_utf8_size(buffer_span(&line)));
    if (line.size && !strstr(buffer_text(notice), line.data))
        buffer_printf(notice, "%s\n", line.data);
    buffer_free(&line);
}

/* How much of the pixel the glyph covers, from 0 to 1. `bitmap` has a byte for each pixel. */
static double cover(const FT_Bitmap *bitmap, int x, int y) {
    if (x < 0 || y < 0 || x >= (int)bitmap->width || y >= (int)bitmap->rows)
        return 0;
    int row = bitmap->pitch < 0 ? y + 1 - (int)bitmap->rows : y;
    return (double)bitmap->buffer[row * bitmap->pitch + x] / int_max(1, bitmap->num_grays - 1);
}

/* Whether the pixel has the larger share of a stroke that crosses that direction. */
static bool holds_thin_stroke(const FT_Bitmap *bitmap, int x, int y, int step_x, int step_y) {
    static const double THINNEST_PX = 0.4;
    double own = cover(bitmap, x, y), before = cover(bitmap, x - step_x, y - step_y),
           after = cover(bitmap, x + step_x, y + step_y);
    double back = cover(bitmap, x - step_y, y - step_x), on = cover(bitmap, x + step_y, y + step_x);
    /* The faint rim of a stroke that is drawn already would stick out as a spur. */
    bool is_rim = fmax(back, on) >= 0.5 && fmin(back, on) < THINNEST_PX / 2;
    return !is_rim && own > before && own >= after && own + fmax(before, after) >= THINNEST_PX;
}

/* A thin stroke may cover half of no pixel, and would vanish: an Arabic alef is nothing else. */
static bool is_inked(const FT_Bitmap *bitmap, int x, int y) {
    return cover(bitmap, x, y) >= 0.5 || holds_thin_stroke(bitmap, x, y, 1, 0) ||
           holds_thin_stroke(bitmap, x, y, 0, 1);
}

static bool add_bitmap(Font *font, FT_GlyphSlot slot, const FT_Bitmap *bitmap, uint32_t character) {
    Box ink = {GFX_RANGE, GFX_RANGE, 0, 0};
    for (int y = 0; y < (int)bitmap->rows; y++)
        for (int x = 0; x < (int)bitmap->width; x++)
            if (is_inked(bitmap, x, y))
                ink = (Box){int_min(ink.left, x), int_min(ink.top, y), int_max(ink.right, x + 1),
                            y + 1};
    ink = box_is_empty(ink) ? (Box){0} : ink;
    uint64_t rows[FONT_GLYPH_SIZE_MAX] = {0};
    FontGlyph glyph = {character,
                       (int)((slot->advance.x + 32) >> 6),
                       slot->bitmap_left + ink.left,
                       slot->bitmap_top - ink.top,
                       ink.right - ink.left,
                       ink.bottom - ink.top,
                       rows,
                       0};
    if (int_max(glyph.width, glyph.height) > FONT_GLYPH_SIZE_MAX || glyph.advance < 0 ||
        int_max(glyph.advance, int_max(abs(glyph.left), abs(glyph.top))) > FONT_METRIC_MAX)
        return false;
    for (int y = 0; y < glyph.height; y++)
        for (int x = 0; x < glyph.width; x++)
            if (is_inked(bitmap, ink.left + x, ink.top + y))
                rows[y] |= UINT64_C(1) << x;
    font_add(font, glyph);
    return true;
}

/* Outlines are not hinted, so that a pixel font at its own size comes out as it was drawn. */
static void add_glyph(Font *font, FT_Face face, FT_UInt index, uint32_t character, Where where,
                      Report *report) {
    FT_GlyphSlot slot = face->glyph;
    FT_Bitmap bytes;
    FT_Bitmap_Init(&bytes);
    if (FT_Load_Glyph(face, index, FT_LOAD_RENDER | FT_LOAD_NO_HINTING) ||
        FT_Bitmap_Convert(slot->library, &slot->bitmap, &bytes, 1))
        report_error(report, where, "U+%04X cannot be read from this font; use another", character);
    else if (!add_bitmap(font, slot, &bytes, character))
        report_error(report, where,
                     "U+%04X cannot be drawn within %d by %d pixels; give a smaller --size",
                     character, FONT_GLYPH_SIZE_MAX, FONT_GLYPH_SIZE_MAX);
    FT_Bitmap_Done(slot->library, &bytes);
}

static FT_UInt glyph_index(FT_Face face, uint32_t character, uint32_t plain) {
    FT_UInt index = FT_Get_Char_Index(face, character);
    return index || !character_is_lone_form(character) ? index : FT_Get_Char_Index(face, plain);
}

static void add_glyphs(Font *font, const Bake *bake, const FT_Face *faces, const Needs *needs,
                       Report *report) {
    Buffer missing = {0};
    int missing_count = 0;
    for (uint32_t character = 0; character < CHARACTER_COUNT; character++) {
        uint32_t plain = needs->plain[character];
        FT_UInt index = 0;
        int source = 0;
        while (plain && source < bake->source_count &&
               !(index = glyph_index(faces[source], character, plain)))
            source++;
        if (index)
            add_glyph(font, faces[source], index, character, where_file(bake->sources[source].path),
                      report);
        else if (plain && missing_count++ < MISSING_SHOWN)
            buffer_printf(&missing, " U+%04X", character);
    }
    if (missing_count)
        report_warning(report, where_file(bake->sources[0].path),
                       "%d glyph%s missing:%s%s; name another font after this one", missing_count,
                       missing_count == 1 ? " is" : "s are", missing.data,
                       missing_count > MISSING_SHOWN ? " and more" : "");
    buffer_free(&missing);
}

/* A line holds all the ink and one blank row. A given height is taken from both sides alike. */
static void measure_lines(Font *font) {
    int above = 1, below = 0;
    for (const FontGlyph *glyph = font->glyphs; glyph < font->glyphs + font->glyph_count; glyph++)
        if (glyph->height) {
            above = int_max(above, glyph->top);
            below = int_max(below, glyph->height - glyph->top);
        }
    int natural = above + below + 1;
    font->height = font->height ? font->height : int_min(natural, FONT_METRIC_MAX);
    font->ascent = int_clamp(above + (font->height - natural) / 2, 1, FONT_METRIC_MAX);
}

bool font_bake(const Bake *bake, const Catalog *catalog, Font *font, Buffer *notice,
               Report *report) {
    FT_Library library;
    if (FT_Init_FreeType(&library))
        return report_error(report, where_file(bake->sources[0].path), "FreeType cannot start");
    FT_Face *faces = memory_new((size_t)bake->source_count, sizeof(FT_Face));
    int errors_before = report->error_count;
    for (int i = 0; i < bake->source_count; i++)
        if (open_face(library, bake, &bake->sources[i], &faces[i], report))
            append_notice(faces[i], notice);
    if (report->error_count == errors_before) {
        Needs needs = {.plain = memory_new(CHARACTER_COUNT, sizeof(uint32_t))};
        note_needs(&needs, span_of(bake->more_characters));
        note_table(&needs, catalog, font);
        add_glyphs(font, bake, faces, &needs, report);
        measure_lines(font);
        layout_free(&needs.layout);
        free(needs.plain);
    }
    free(faces);
    FT_Done_FreeType(library);
    return report->error_count == errors_before;
}
