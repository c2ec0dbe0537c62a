#include "text/layout.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "text/bidi.h"
#include "text/breaks.h"

enum { FIRST_RIGHT_TO_LEFT = 0x590, REPLACEMENT = 0xfffd };

/* An item in each for every character. */
struct Bidi {
    FriBidiChar *shaped;
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiArabicProp *joins;
    FriBidiLevel *levels;
    FriBidiStrIndex *order;
};

typedef struct Paragraph {
    int start, end;
    FriBidiParType direction;
    bool is_mixed; /* otherwise all of it runs left to right */
} Paragraph;

static const uint64_t HOLLOW_ROWS[] = {15, 9, 9, 9, 9, 9, 15};
static const FontGlyph HOLLOW_BOX = {REPLACEMENT, 5, 0, 7, 4, 7, (uint64_t *)HOLLOW_ROWS, 0};

static const FontGlyph *face_find(const Face *face, uint32_t character) {
    const FontGlyph *glyph = NULL;
    for (int i = 0; i < face->count && !glyph; i++)
        glyph = font_find(face->fonts[i], character);
    return glyph;
}

/* Controls and marks of direction or joining need no glyph. */
static bool is_invisible(uint32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)character);
    return property->ignorable || (property->category == UTF8PROC_CATEGORY_CC && character != '\t');
}

bool character_is_lone_form(uint32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)character);
    bool is_ligature = character >= 0xfef5 && character <= 0xfefc;
    return property->decomp_type == UTF8PROC_DECOMP_TYPE_ISOLATED && !is_ligature;
}

#define RESIZE(items, count) ((items) = memory_resize((items), (size_t)(count) * sizeof *(items)))

static void make_room(TextLayout *layout, int count) {
    if (count <= layout->capacity)
        return;
    layout->capacity = count *= 2;
    struct Bidi *bidi = layout->bidi = layout->bidi ? layout->bidi : memory_new(1, sizeof *bidi);
    RESIZE(layout->characters, count);
    RESIZE(layout->placed, count);
    RESIZE(layout->lines, count);
    RESIZE(bidi->shaped, count);
    RESIZE(bidi->types, count);
    RESIZE(bidi->brackets, count);
    RESIZE(bidi->joins, count);
    RESIZE(bidi->levels, count);
    RESIZE(bidi->order, count);
}

void layout_free(TextLayout *layout) {
    struct Bidi *bidi = layout->bidi;
    if (!bidi)
        return;
    void *blocks[] = {layout->characters, layout->placed, layout->lines, bidi->shaped, bidi->types,
                      bidi->brackets,     bidi->joins,    bidi->levels,  bidi->order,  bidi};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    *layout = (TextLayout){0};
}

static void decode(TextLayout *layout, Span text) {
    make_room(layout, (int)text.size + 1);
    for (layout->count = 0; text.size;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text.data,
                                                 (utf8proc_ssize_t)text.size, &character);
        layout->characters[layout->count++] = size > 0 ? (uint32_t)character : REPLACEMENT;
        text = span_skip(text, size > 0 ? (size_t)size : 1);
    }
}

/* Arabic digits do too: two numbers side by side change places. */
static bool may_reorder(uint32_t character) {
    FriBidiCharType type = fribidi_get_bidi_type(character);
    return FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type);
}

/* Finds each character's direction, and the form that it takes beside its neighbours. */
static void shape(TextLayout *layout, Paragraph *paragraph) {
    const struct Bidi *bidi = layout->bidi;
    int start = paragraph->start, count = paragraph->end - start;
    FriBidiChar *shaped = bidi->shaped + start;
    FriBidiCharType *types = bidi->types + start;
    FriBidiLevel *levels = bidi->levels + start;
    memcpy(shaped, layout->characters + start, (size_t)count * sizeof *shaped);
    paragraph->is_mixed = paragraph->direction == FRIBIDI_PAR_RTL;
    for (int i = 0; i < count && !paragraph->is_mixed; i++)
        paragraph->is_mixed = shaped[i] >= FIRST_RIGHT_TO_LEFT && may_reorder(shaped[i]);
    if (!count || !paragraph->is_mixed)
        return;
    /* Without the memory for this, the text is shown in its own order. */
    paragraph->is_mixed = bidi_resolve((BidiText){shaped, count, types, bidi->brackets, levels},
                                       paragraph->direction);
    if (!paragraph->is_mixed)
        return;
    fribidi_get_joining_types(shaped, count, bidi->joins);
    fribidi_join_arabic(types, count, levels, bidi->joins);
    fribidi_shape(FRIBIDI_FLAGS_DEFAULT | FRIBIDI_FLAGS_ARABIC, levels, count, bidi->joins, shaped);
}

static const FontGlyph *glyph_for(const Face *face, uint32_t shaped, uint32_t plain) {
    const FontGlyph *glyph = face_find(face, shaped);
    if (glyph)
        return glyph;
    if (character_is_lone_form(shaped))
        return face_find(face, plain);
    bool is_space = utf8proc_category((utf8proc_int32_t)shaped) == UTF8PROC_CATEGORY_ZS;
    return is_space || shaped == '\t' ? face_find(face, ' ') : NULL;
}

static void find_glyphs(TextLayout *layout, const Paragraph *paragraph, const Face *face) {
    for (int i = paragraph->start; i < paragraph->end; i++) {
        Placed *placed = &layout->placed[i];
        *placed = (Placed){.character = layout->bidi->shaped[i],
                           .right_to_left = paragraph->is_mixed && layout->bidi->levels[i] & 1};
        if (is_invisible(placed->character))
            continue;
        placed->glyph = glyph_for(face, placed->character, layout->characters[i]);
        if (!placed->glyph) {
            placed->glyph = &HOLLOW_BOX;
            layout->missing = layout->missing ? layout->missing : placed->character;
        }
    }
}

/* Returns where the line that begins at `start` gives way to the next. */
static int find_line_end(TextLayout *layout, int start, int end, int wrap_width) {
    int x = 0, last_break = start, previous = -1;
    uint32_t last_letter = 0;
    for (int i = start; i < end && wrap_width; i++) {
        const FontGlyph *glyph = layout->placed[i].glyph;
        uint32_t character = layout->characters[i];
        bool is_space = break_is_space(character);
        if (!is_space && (!glyph || !glyph->advance))
            continue;
        /* What is invisible between the two goes with the second. */
        int edge = i;
        while (edge > previous + 1 && edge > start && !layout->placed[edge - 1].glyph)
            edge--;
        if (!is_space && x &&
            break_is_allowed(last_letter, break_is_space(layout->characters[previous]), character))
            last_break = edge;
        if (!is_space && x && x + glyph->left + glyph->width > wrap_width) {
            if (last_break > start)
                return last_break;
            layout->broke_word |= !break_is_tolerable(layout->characters[previous], character);
            return edge;
        }
        x += glyph ? glyph->advance : 0;
        previous = i;
        last_letter = is_space ? last_letter : character;
    }
    return end;
}

/* An accent follows its letter, and reaches back over it. But those of outline fonts for Arabic and
   Hebrew reach forwards, from where the letter begins. */
static bool reaches_forwards(const Placed *placed) {
    const FontGlyph *glyph = placed->glyph;
    return placed->right_to_left && glyph && !glyph->advance && 2 * glyph->left + glyph->width > 0;
}

static void place_line(TextLayout *layout, const Paragraph *paragraph, int start, int end) {
    const struct Bidi *bidi = layout->bidi;
    int count = end - start, x = 0, letter_x = 0, width = 0;
    for (int i = 0; i < count; i++)
        bidi->order[i] = start + i;
    if (count && paragraph->is_mixed &&
        !fribidi_reorder_line(FRIBIDI_FLAGS_DEFAULT, bidi->types + start, count, 0,
                              paragraph->direction, bidi->levels + start, NULL, bidi->order))
        count = 0;
    for (int i = 0; i < count; i++) {
        Placed *placed = &layout->placed[bidi->order[i]];
        const FontGlyph *glyph = placed->glyph;
        placed->x = reaches_forwards(placed) ? letter_x : x;
        if (glyph && glyph->advance) {
            letter_x = x;
            width = x + (glyph->height ? glyph->left + glyph->width : glyph->advance);
            x += glyph->advance;
        }
    }
    layout->lines[layout->line_count++] = (LayoutLine){start, end, width};
    layout->width = int_max(layout->width, width);
}

void layout_text(TextLayout *layout, Span text, const Face *face, bool right_to_left,
                 int wrap_width) {
    decode(layout, text);
    layout->line_count = layout->width = 0;
    layout->missing = 0;
    layout->broke_word = false;
    for (int start = 0; start <= layout->count; start++) {
        Paragraph paragraph = {start, start, right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR, 0};
        while (paragraph.end < layout->count && !break_is_forced(layout->characters[paragraph.end]))
            paragraph.end++;
        shape(layout, &paragraph);
        find_glyphs(layout, &paragraph, face);
        layout->placed[paragraph.end] = (Placed){0};
        do {
            int next = find_line_end(layout, start, paragraph.end, wrap_width), end = next;
            while (next < paragraph.end && end > start &&
                   break_is_space(layout->characters[end - 1]))
                end--;
            place_line(layout, &paragraph, start, end);
            start = next;
        } while (start < paragraph.end);
    }
}

int layout_piece_end(const TextLayout *layout, const LayoutLine *line, int start) {
    int end = start + 1;
    for (; end < line->end && !break_is_space(layout->characters[end]); end++) {
        const Placed *placed = &layout->placed[end];
        bool is_mark = placed->glyph && !placed->glyph->advance;
        if (!is_mark && !(placed->right_to_left && layout->placed[start].right_to_left))
            break;
    }
    return end;
}

void layout_append_text(const TextLayout *layout, int start, int end, Buffer *out) {
    for (int i = start; i < end; i++) {
        utf8proc_uint8_t bytes[4];
        utf8proc_int32_t character = (utf8proc_int32_t)layout->characters[i];
        if (!FRIBIDI_IS_ISOLATE(fribidi_get_bidi_type((FriBidiChar)character)))
            buffer_append(out, bytes, (size_t)utf8proc_encode_char(character, bytes));
    }
}
