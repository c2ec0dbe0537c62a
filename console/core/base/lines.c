#include "base/lines.h"

#include <string.h>

Lines lines_of(Span text, Where start) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (span_starts_with(text, byte_order_mark))
        text = span_skip(text, strlen(byte_order_mark));
    return (Lines){text, start};
}

bool lines_next(Lines *lines, Span *line) {
    Span rest = lines->rest;
    if (rest.size == 0)
        return false;
    size_t size = 0;
    while (size < rest.size && rest.data[size] != '\n' && rest.data[size] != '\r')
        size++;
    *line = (Span){rest.data, size};
    rest = span_skip(rest, size);
    bool crlf = rest.size >= 2 && rest.data[0] == '\r' && rest.data[1] == '\n';
    lines->rest = span_skip(rest, crlf ? 2 : 1);
    lines->where.line++;
    return true;
}

/* Reports the first line that is not UTF-8 text. */
static bool check_utf8(Lines lines, Report *report) {
    if (span_utf8_size(lines.rest) == lines.rest.size)
        return true;
    for (Span line; lines_next(&lines, &line);)
        if (span_utf8_size(line) < line.size)
            break;
    return report_error(report, lines.where, "this is not UTF-8 text; save the file as UTF-8");
}

int lines_read_signature(Lines *lines, const char *format, int newest, Report *report) {
    if (!check_utf8(*lines, report))
        return 0;
    Span first = span_of("");
    for (Span line; first.size == 0 && lines_next(lines, &line);)
        first = span_strip_comment(line);
    if (first.size == 0)
        return report_error(report, (Where){lines->where.file, 1},
                            "the file is empty; begin it with 'sprat %s %d'", format, newest);

    Span rest = first;
    int64_t version;
    if (!span_is(span_take_word(&rest), "sprat") || !span_is(span_take_word(&rest), format) ||
        !span_to_int(span_trim(rest), &version) || version < 1)
        return report_error(report, lines->where,
                            "this is not a Sprat %s: it begins '%.*s'; the first line must be "
                            "'sprat %s %d'",
                            format, SPAN_QUOTE(first), format, newest);
    if (version > newest)
        return report_error(report, lines->where,
                            "this is %s format %lld, and this Sprat reads up to %d; use a newer "
                            "Sprat",
                            format, (long long)version, newest);
    return (int)version;
}

bool line_split_setting(Span line, Span *key, Span *value) {
    if (!span_take_until(&line, ':', key))
        return false;
    Span rest = *key;
    *key = span_take_word(&rest);
    *value = span_trim(line);
    return key->size > 0 && span_trim(rest).size == 0;
}

bool line_can_hold(Span value) {
    return !memchr(value.data, '\r', value.size) && !memchr(value.data, '\n', value.size) &&
           !memchr(value.data, '\0', value.size) && span_utf8_size(value) == value.size &&
           span_trim(value).size == value.size;
}

bool line_has_no_break_space(Span line) {
    while (line.size && !span_starts_with(line, "\xc2\xa0"))
        line = span_skip(line, 1);
    return line.size > 0;
}
