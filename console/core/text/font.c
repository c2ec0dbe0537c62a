#include "text/font.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/lines.h"
#include "base/maths.h"
#include "base/memory.h"

/* A packed glyph is its pixels in reading order, six to a digit of base 64. */
static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
enum { DIGIT_BITS = 6 };

void font_add(Font *font, FontGlyph glyph) {
    while (glyph.height && !glyph.rows[glyph.height - 1])
        glyph.height--;
    size_t size = (size_t)glyph.height * sizeof *glyph.rows;
    glyph.rows = memcpy(memory_new(1, size + 1), glyph.rows, size);
    glyph.width = glyph.height ? glyph.width : 0;
    *ARRAY_PUSH(font->glyphs, font->glyph_count) = glyph;
}

static int compare_characters(const void *a, const void *b) {
    return (int)((const FontGlyph *)a)->character - (int)((const FontGlyph *)b)->character;
}

void font_sort(Font *font) {
    if (font->glyph_count)
        qsort(font->glyphs, (size_t)font->glyph_count, sizeof(FontGlyph), compare_characters);
}

const FontGlyph *font_find(const Font *font, uint32_t character) {
    FontGlyph wanted = {.character = character};
    return font->glyph_count ? bsearch(&wanted, font->glyphs, (size_t)font->glyph_count,
                                       sizeof wanted, compare_characters)
                             : NULL;
}

void font_free(Font *font) {
    for (int i = 0; i < font->glyph_count; i++)
        free(font->glyphs[i].rows);
    free(font->glyphs);
    free(font->languages);
    *font = (Font){0};
}

static bool take_number(Span *line, int low, int high, int *value) {
    int64_t number;
    if (!span_to_int(span_take_word(line), &number) || number < low || number > high)
        return false;
    *value = (int)number;
    return true;
}

static bool take_place(Span *line, FontGlyph *glyph) {
    return take_number(line, 0, FONT_METRIC_MAX, &glyph->advance) &&
           take_number(line, -FONT_METRIC_MAX, FONT_METRIC_MAX, &glyph->left) &&
           take_number(line, -FONT_METRIC_MAX, FONT_METRIC_MAX, &glyph->top);
}

static bool read_character(Span word, uint32_t *character) {
    utf8proc_int32_t code = 0;
    if (word.size >= 4 && word.size <= 8 && span_starts_with(word, "U+")) {
        for (size_t i = 2; i < word.size && code >= 0; i++)
            code =
                hex_digit_value(word.data[i]) < 0 ? -1 : code * 16 + hex_digit_value(word.data[i]);
    } else if (utf8proc_iterate((const utf8proc_uint8_t *)word.data, (utf8proc_ssize_t)word.size,
                                &code) != (utf8proc_ssize_t)word.size) {
        return false;
    }
    *character = (uint32_t)code;
    return code >= 0 && utf8proc_codepoint_valid(code);
}

static bool read_drawn(Span pixels, FontGlyph *glyph) {
    for (Span row; pixels.size; glyph->height++) {
        span_take_until(&pixels, '/', &row);
        if (glyph->height == FONT_GLYPH_SIZE_MAX || row.size > FONT_GLYPH_SIZE_MAX)
            return false;
        for (int x = 0; x < (int)row.size; x++) {
            if (row.data[x] != '#' && row.data[x] != '.')
                return false;
            glyph->rows[glyph->height] |= (uint64_t)(row.data[x] == '#') << x;
        }
        glyph->width = int_max(glyph->width, (int)row.size);
    }
    return true;
}

static bool read_packed(Span pixels, FontGlyph *glyph) {
    int x = 0, y = 0;
    for (size_t i = 0; i < pixels.size; i++) {
        const char *digit = memchr(DIGITS, pixels.data[i], sizeof DIGITS - 1);
        if (!digit || y >= FONT_GLYPH_SIZE_MAX)
            return false;
        for (int bit = DIGIT_BITS; bit--;) {
            if ((digit - DIGITS) >> bit & 1) {
                if (y >= FONT_GLYPH_SIZE_MAX)
                    return false;
                glyph->rows[y] |= UINT64_C(1) << x;
                glyph->height = y + 1;
            }
            if (++x == glyph->width) {
                x = 0;
                y++;
            }
        }
    }
    return true;
}

static bool read_glyph(Font *font, uint32_t character, Span line, const FontGlyph *box, Where where,
                       Report *report) {
    uint64_t rows[FONT_GLYPH_SIZE_MAX] = {0};
    Span rest = line, first = span_take_word(&rest);
    bool is_packed = box->width && first.size && !span_trim(rest).size;
    FontGlyph glyph = is_packed ? *box : (FontGlyph){0};
    glyph.character = character;
    glyph.rows = rows;
    glyph.line = where.line;
    if (is_packed ? !read_packed(first, &glyph)
                  : !take_place(&line, &glyph) || !read_drawn(span_trim(line), &glyph))
        return report_error(report, where,
                            "this is not a glyph of up to %d by %d pixels; write its advance, left "
                            "and top and then rows, as in 'T 4 0 3 ###/.#./.#.', or base 64 below "
                            "a 'box:' line",
                            FONT_GLYPH_SIZE_MAX, FONT_GLYPH_SIZE_MAX);
    font_add(font, glyph);
    return true;
}

static bool read_languages(Font *font, Span codes) {
    for (Span word; (word = span_take_word(&codes)).size;)
        for (Span code; word.size;) {
            span_take_until(&word, ',', &code);
            if (!language_from_code(code, ARRAY_PUSH(font->languages, font->language_count)))
                return false;
        }
    return true;
}

static bool read_setting(Font *font, Span line, FontGlyph *box, Where where, Report *report) {
    Span key, value;
    if (!line_split_setting(line, &key, &value))
        return report_error(report, where,
                            "'%.*s' is neither a setting nor a glyph; begin a glyph with one "
                            "character, or its number as in U+0020",
                            SPAN_QUOTE(line));
    const char *advice = NULL;
    if (span_is(key, "name")) {
        if (value.size < sizeof font->name)
            ((char *)memcpy(font->name, value.data, value.size))[value.size] = '\0';
        else
            advice = "a name of up to 63 bytes";
    } else if (span_is(key, "languages")) {
        advice = read_languages(font, value) ? NULL : "codes such as 'ja pt-BR'";
    } else if (span_is(key, "height") || span_is(key, "ascent")) {
        int *pixels = span_is(key, "height") ? &font->height : &font->ascent;
        if (!take_number(&value, 1, FONT_METRIC_MAX, pixels) || span_trim(value).size)
            advice = "1 to 120 pixels";
    } else if (span_is(key, "box")) {
        if (!take_place(&value, box) || !take_number(&value, 1, FONT_GLYPH_SIZE_MAX, &box->width) ||
            span_trim(value).size)
            advice = "an advance, left, top and width, as in '12 0 10 11'";
    } else {
        report_warning(report, where, "'%.*s' is not a setting of a font", SPAN_QUOTE(key));
    }
    return !advice || report_error(report, where, "'%.*s' takes %s", SPAN_QUOTE(key), advice);
}

bool font_parse(Font *font, Span text, Where start, Report *report) {
    int errors_before = report->error_count;
    Lines lines = lines_of(text, start);
    if (!lines_read_signature(&lines, "font", FONT_FORMAT_VERSION, report))
        return false;
    FontGlyph box = {0};
    for (Span line; lines_next(&lines, &line);) {
        Span rest = line = span_strip_comment(line);
        uint32_t character;
        if (line.size && read_character(span_take_word(&rest), &character))
            read_glyph(font, character, rest, &box, lines.where, report);
        else if (line.size)
            read_setting(font, line, &box, lines.where, report);
    }
    if ((!font->height || !font->ascent) && report->error_count == errors_before)
        report_error(report, (Where){start.file, start.line + 1},
                     "the font needs the size of its lines; add 'height: N' and 'ascent: N'");
    font_sort(font);
    for (int i = 1; i < font->glyph_count; i++) {
        const FontGlyph *a = &font->glyphs[i - 1], *b = a + 1;
        if (a->character == b->character)
            report_error(report, (Where){start.file, int_max(a->line, b->line)},
                         "U+%04X already has a glyph, on line %d; remove one", a->character,
                         int_min(a->line, b->line));
    }
    return report->error_count == errors_before;
}

static int compare_boxes(const FontGlyph *a, const FontGlyph *b) {
    return a->advance != b->advance ? a->advance - b->advance
           : a->left != b->left     ? a->left - b->left
           : a->top != b->top       ? a->top - b->top
                                    : a->width - b->width;
}

static int compare_for_writing(const void *a, const void *b) {
    int order = compare_boxes(a, b);
    return order ? order : compare_characters(a, b);
}

/* Spaces, marks and right-to-left letters go by number, so that any editor shows the line well. */
static void write_character(uint32_t character, Buffer *out) {
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)character);
    utf8proc_uint8_t bytes[4];
    if (property->charwidth && property->category != UTF8PROC_CATEGORY_ZS &&
        property->bidi_class != UTF8PROC_BIDI_CLASS_R &&
        property->bidi_class != UTF8PROC_BIDI_CLASS_AL)
        buffer_append(out, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)character, bytes));
    else
        buffer_printf(out, "U+%04X", character);
}

static void write_packed(const FontGlyph *glyph, Buffer *out) {
    int count = glyph->width * glyph->height;
    for (int start = 0; start < count; start += DIGIT_BITS) {
        int digit = 0;
        for (int i = start; i < start + DIGIT_BITS; i++)
            digit =
                digit << 1 | (i < count && glyph->rows[i / glyph->width] >> i % glyph->width & 1);
        buffer_append(out, &DIGITS[digit], 1);
    }
    while (out->data[out->size - 1] == DIGITS[0])
        buffer_truncate(out, out->size - 1);
}

void font_write(const Font *font, Span notice, Buffer *out) {
    buffer_printf(out, "sprat font %d\n", FONT_FORMAT_VERSION);
    Lines lines = lines_of(notice, where_file(""));
    for (Span line; lines_next(&lines, &line);)
        buffer_printf(out, "--%s%.*s\n", line.size ? " " : "", (int)line.size, line.data);
    if (font->name[0])
        buffer_printf(out, "name: %s\n", font->name);
    for (int i = 0; i < font->language_count; i++)
        buffer_printf(out, "%s %s%s", i ? "" : "languages:", font->languages[i].code,
                      i + 1 < font->language_count ? "" : "\n");
    buffer_printf(out, "height: %d\nascent: %d\n", font->height, font->ascent);
    if (!font->glyph_count)
        return;

    size_t count = (size_t)font->glyph_count;
    FontGlyph *glyphs = memory_new(count, sizeof *glyphs), box = {0};
    qsort(memcpy(glyphs, font->glyphs, count * sizeof *glyphs), count, sizeof *glyphs,
          compare_for_writing);
    for (const FontGlyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        if (glyph->height && compare_boxes(glyph, &box)) {
            box = *glyph;
            buffer_printf(out, "box: %d %d %d %d\n", box.advance, box.left, box.top, box.width);
        }
        write_character(glyph->character, out);
        buffer_append_text(out, " ");
        if (glyph->height)
            write_packed(glyph, out);
        else
            buffer_printf(out, "%d 0 0", glyph->advance);
        buffer_append_text(out, "\n");
    }
    free(glyphs);
}
