/* Letters of one width for code, where the studio's own would leave uneven gaps. */
#include <string.h>
#include <utf8proc.h>

#include "base/hash.h"
#include "studio/code/code.h"
#include "text/builtin.h"

/* Drawn as in art.h. */
static const LetterArt LETTERS[128] = {
    ['('] = "...#. ..#.. .#... .#... .#... ..#.. ...#.",
    [')'] = ".#... ..#.. ...#. ...#. ...#. ..#.. .#...",
    ['+'] = "..... ..#.. ..#.. ##### ..#.. ..#..",
    [','] = "..... ..... ..... ..... ..... .##.. .##.. .#...",
    ['-'] = "..... ..... ..... #####",
    ['.'] = "..... ..... ..... ..... ..... .##.. .##..",
    ['0'] = ".###. #...# #..## #.#.# ##..# #...# .###.",
    ['1'] = "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
    ['2'] = ".###. #...# ....# ..##. .#... #.... #####",
    ['3'] = ".###. #...# ....# ..##. ....# #...# .###.",
    ['4'] = "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
    ['5'] = "##### #.... ####. ....# ....# #...# .###.",
    ['6'] = "..##. .#... #.... ####. #...# #...# .###.",
    ['7'] = "##### ....# ...#. ...#. ..#.. ..#.. ..#..",
    ['8'] = ".###. #...# #...# .###. #...# #...# .###.",
    ['9'] = ".###. #...# #...# .#### ....# ...#. .##..",
    [':'] = "..... .##.. .##.. ..... ..... .##.. .##..",
    ['='] = "..... ..... ##### ..... #####",
    ['A'] = ".###. #...# #...# ##### #...# #...# #...#",
    ['B'] = "####. #...# #...# ####. #...# #...# ####.",
    ['C'] = ".###. #...# #.... #.... #.... #...# .###.",
    ['D'] = "####. #...# #...# #...# #...# #...# ####.",
    ['E'] = "##### #.... #.... ####. #.... #.... #####",
    ['F'] = "##### #.... #.... ####. #.... #.... #....",
    ['G'] = ".###. #...# #.... #..## #...# #...# .####",
    ['H'] = "#...# #...# #...# ##### #...# #...# #...#",
    ['J'] = "..### ....# ....# ....# ....# #...# .###.",
    ['K'] = "#...# #..#. #.#.. ##... #.#.. #..#. #...#",
    ['L'] = "#.... #.... #.... #.... #.... #.... #####",
    ['N'] = "#...# ##..# ##..# #.#.# #..## #..## #...#",
    ['P'] = "####. #...# #...# ####. #.... #.... #....",
    ['R'] = "####. #...# #...# ####. #.#.. #..#. #...#",
    ['S'] = ".#### #.... #.... .###. ....# ....# ####.",
    ['U'] = "#...# #...# #...# #...# #...# #...# .###.",
    ['Z'] = "##### ....# ...#. ..#.. .#... #.... #####",
    ['['] = ".###. .#... .#... .#... .#... .#... .###.",
    [']'] = ".###. ...#. ...#. ...#. ...#. ...#. .###.",
    ['_'] = "..... ..... ..... ..... ..... ..... ..... #####",
    ['a'] = "..... ..... .###. ....# .#### #...# .####",
    ['b'] = "#.... #.... ####. #...# #...# #...# ####.",
    ['c'] = "..... ..... .#### #.... #.... #.... .####",
    ['d'] = "....# ....# .#### #...# #...# #...# .####",
    ['e'] = "..... ..... .###. #...# ##### #.... .####",
    ['f'] = "..### .#... ####. .#... .#... .#... .#...",
    ['g'] = "..... ..... .#### #...# #...# #...# .#### ....# .###.",
    ['h'] = "#.... #.... ####. #...# #...# #...# #...#",
    ['i'] = "..#.. ..... .##.. ..#.. ..#.. ..#.. .###.",
    ['j'] = "...#. ..... .###. ...#. ...#. ...#. ...#. #..#. .##..",
    ['k'] = "#.... #.... #...# #..#. ###.. #..#. #...#",
    ['l'] = "###.. ..#.. ..#.. ..#.. ..#.. ..#.. ...##",
    ['n'] = "..... ..... ####. #...# #...# #...# #...#",
    ['o'] = "..... ..... .###. #...# #...# #...# .###.",
    ['p'] = "..... ..... ####. #...# #...# #...# ####. #.... #....",
    ['q'] = "..... ..... .#### #...# #...# #...# .#### ....# ....#",
    ['r'] = "..... ..... #.### ##... #.... #.... #....",
    ['s'] = "..... ..... .#### #.... .###. ....# ####.",
    ['t'] = ".#... .#... ####. .#... .#... .#... ..###",
    ['u'] = "..... ..... #...# #...# #...# #...# .####",
    ['x'] = "..... ..... #...# .#.#. ..#.. .#.#. #...#",
    ['y'] = "..... ..... #...# #...# #...# #...# .#### ....# .###.",
    ['z'] = "..... ..... ##### ...#. ..#.. .#... #####",
};

/* Returns false unless it is a letter with one of the accents of European languages. */
static bool paint_accented(const Surface *surface, Span character, Point at, int colour) {
    static const struct {
        int code;
        bool is_below;
        const char *art;
    } ACCENTS[] = {
        {0x300, false, ".#... ..#.."}, {0x301, false, "...#. ..#.."}, {0x302, false, "..#.. .#.#."},
        {0x303, false, ".##.# #..#."}, {0x308, false, "..... .#.#."}, {0x30a, false, ".###. .#.#."},
        {0x30c, false, ".#.#. ..#.."}, {0x327, true, "..#.. .#..."},  {0x328, true, "...#. ....#"},
    };
    utf8proc_int32_t parts[4];
    bool is_pair =
        utf8proc_decompose((const uint8_t *)character.data, (utf8proc_ssize_t)character.size, parts,
                           COUNT_OF(parts), UTF8PROC_DECOMPOSE) == 2 &&
        parts[0] < 128;
    for (size_t i = 0; is_pair && i < COUNT_OF(ACCENTS); i++) {
        const char *art = LETTERS[parts[0]][0] ? LETTERS[parts[0]] : art_letter((uint32_t)parts[0]);
        if (ACCENTS[i].code != parts[1] || !art)
            continue;
        int top = ACCENTS[i].is_below ? TEXT_HEIGHT : parts[0] < 'a' ? -2 : -1;
        /* The accent takes the place of an i's dot. */
        if (parts[0] == 'i')
            paint_art(surface, strchr(art, ' '), at, 1, colour);
        else
            paint_art(surface, art, at, 1, colour);
        paint_art(surface, ACCENTS[i].art, (Point){at.x, at.y + top}, 1, colour);
        return true;
    }
    return false;
}

static void add_font(CodeFonts *fonts, const char *name, Span text) {
    Report ignored = {0};
    Font font = {0};
    int count = fonts->face.count;
    /* One with a name of its own is for titles and the like. */
    if (count < FACE_FONTS_MAX && span_ends_with(span_of(name), ".font") &&
        font_parse(&font, text, where_file(name), &ignored) && !font.name[0]) {
        fonts->fonts[count] = font;
        fonts->face.fonts[fonts->face.count++] = &fonts->fonts[count];
    } else {
        font_free(&font);
    }
    report_free(&ignored);
}

static uint64_t stamp_of_fonts(const Project *project) {
    uint64_t stamp = 1;
    for (size_t i = 0; i < project->count; i++)
        if (span_ends_with(span_of(project->documents[i]->name), ".font"))
            stamp = hash_bytes(stamp + (uint64_t)project->documents[i]->revision, span_of(""));
    return stamp;
}

void code_fonts_free(CodeFonts *fonts) {
    while (fonts->face.count)
        font_free(&fonts->fonts[--fonts->face.count]);
}

/* The cart's own fonts have the letters of its translations. */
const Face *code_face(Studio *studio) {
    CodeFonts *fonts = &code_editor(studio)->fonts;
    const Project *project = studio->project;
    uint64_t stamp = fonts->stamp && fonts->change == project->history.change_count
                         ? fonts->stamp
                         : stamp_of_fonts(project);
    fonts->change = project->history.change_count;
    if (stamp == fonts->stamp)
        return &fonts->face;
    code_fonts_free(fonts);
    fonts->stamp = stamp;
    for (const EmbeddedFile *file = BUILTIN_FILES; file->name; file++)
        add_font(fonts, file->name, span_of((const char *)file->text));
    for (size_t i = 0; i < project->count; i++)
        if (project->documents[i]->exists)
            add_font(fonts, project->documents[i]->name,
                     buffer_span(&project->documents[i]->bytes));
    return &fonts->face;
}

static bool paint_from_font(Studio *studio, Span character, Box cell, int colour) {
    utf8proc_int32_t code;
    utf8proc_iterate((const uint8_t *)character.data, (utf8proc_ssize_t)character.size, &code);
    const Face *face = code_face(studio);
    const FontGlyph *glyph = NULL;
    for (int i = 0; code > 0 && !glyph && i < face->count; i++)
        glyph = font_find(face->fonts[i], (uint32_t)code);
    if (glyph)
        paint_glyph(&studio->ui.surface, glyph,
                    (Point){cell.left + int_max(0, (box_width(cell) - 1 - glyph->width) / 2),
                            cell.top + 1 + TEXT_HEIGHT},
                    colour);
    return glyph != NULL;
}

void code_paint_character(Studio *studio, Span character, Box cell, int colour) {
    const Surface *surface = &studio->ui.surface;
    Point at = {cell.left, cell.top + 1};
    unsigned char first = (unsigned char)character.data[0];
    if (first <= ' ' || (character.size > 1 && (paint_accented(surface, character, at, colour) ||
                                                paint_from_font(studio, character, cell, colour))))
        return;
    if (first < 128 && LETTERS[first][0])
        paint_letter_art(surface, LETTERS[first], at, colour);
    else
        paint_text(surface, character,
                   (Point){at.x + (box_width(cell) - 1 - text_width(character)) / 2, at.y}, colour);
}
