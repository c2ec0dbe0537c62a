/* Turns text into lines of placed glyphs: joined, wrapped and in the order that they are seen. */
#pragma once

#include "gfx/canvas.h"
#include "text/font.h"

enum { FACE_FONTS_MAX = 32 };

/* The fonts in which a character is looked for, in order. They share a baseline. */
typedef struct Face {
    const Font *fonts[FACE_FONTS_MAX];
    int count;
    int height, ascent;
} Face;

typedef struct Placed {
    const FontGlyph *glyph; /* NULL for what takes no room */
    uint32_t character;     /* after joining and mirroring */
    int x;                  /* from the left of its line */
    bool right_to_left;
} Placed;

typedef struct LayoutLine {
    int start, end; /* in characters, without the spaces at which it was wrapped */
    int width;
} LayoutLine;

/* A zeroed TextLayout is ready, and is reused so that steady drawing allocates nothing for it. */
typedef struct TextLayout {
    uint32_t *characters; /* these two are in the order of the text */
    Placed *placed;
    int count, capacity;
    LayoutLine *lines;
    int line_count, width;
    uint32_t missing; /* the first character that has no glyph, or 0 */
    bool broke_word;  /* one was wider than a line */
    struct Bidi *bidi;
} TextLayout;

/* `wrap_width` is 0 for lines that end only at line breaks. Bytes that are not UTF-8 are drawn as
   missing glyphs. */
void layout_text(TextLayout *layout, Span text, const Face *face, bool right_to_left,
                 int wrap_width);
void layout_free(TextLayout *layout);

/* Returns the end of what can move alone from `start` on that line: a glyph with its accents, or
   a right-to-left word. */
int layout_piece_end(const TextLayout *layout, const LayoutLine *line, int start);

/* Appends those characters as UTF-8. */
void layout_append_text(const TextLayout *layout, int start, int end, Buffer *out);

/* Whether it is the unjoined form of an Arabic letter, which many fonts have only under the
   letter's own number. */
bool character_is_lone_form(uint32_t character);
