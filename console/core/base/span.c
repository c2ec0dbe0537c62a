#include "base/span.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

enum { QUOTE_SIZE_MAX = 60, NUMBER_SIZE_MAX = 63 };

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

int span_quote_size(Span span) {
    if (span.size > QUOTE_SIZE_MAX)
        span.size = QUOTE_SIZE_MAX;
    return (int)span_utf8_size(span);
}

char *span_copy(Span span) {
    char *copy = memory_new(span.size + 1, 1);
    if (span.size)
        memcpy(copy, span.data, span.size);
    return copy;
}

Span span_before_zero(Span span) {
    Span before;
    span_take_until(&span, '\0', &before);
    return before;
}

Span span_trim(Span span) {
    while (span.size && is_blank(span.data[0]))
        span = span_skip(span, 1);
    while (span.size && is_blank(span.data[span.size - 1]))
        span.size--;
    return span;
}

bool span_equal(Span a, Span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static int folded(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : (unsigned char)byte;
}

int span_compare_folded(Span a, Span b) {
    for (size_t i = 0; i < a.size && i < b.size; i++)
        if (folded(a.data[i]) != folded(b.data[i]))
            return folded(a.data[i]) - folded(b.data[i]);
    return (a.size > b.size) - (a.size < b.size);
}

bool span_starts_with(Span span, const char *prefix) {
    for (size_t i = 0; prefix[i]; i++)
        if (i == span.size || folded(span.data[i]) != folded(prefix[i]))
            return false;
    return true;
}

/* memcmp() is many times quicker than a loop, but does not say where it stopped. */
enum { COMPARED_AT_ONCE = 256 };

size_t span_common_head(Span a, Span b) {
    size_t most = a.size < b.size ? a.size : b.size, count = 0;
    while (count + COMPARED_AT_ONCE <= most &&
           memcmp(a.data + count, b.data + count, COMPARED_AT_ONCE) == 0)
        count += COMPARED_AT_ONCE;
    while (count < most && a.data[count] == b.data[count])
        count++;
    return count;
}

size_t span_common_tail(Span a, Span b) {
    size_t most = a.size < b.size ? a.size : b.size, count = 0;
    while (count + COMPARED_AT_ONCE <= most &&
           memcmp(a.data + a.size - count - COMPARED_AT_ONCE,
                  b.data + b.size - count - COMPARED_AT_ONCE, COMPARED_AT_ONCE) == 0)
        count += COMPARED_AT_ONCE;
    while (count < most && a.data[a.size - 1 - count] == b.data[b.size - 1 - count])
        count++;
    return count;
}

bool span_is(Span span, const char *word) {
    for (size_t i = 0; i < span.size; i++)
        if (!word[i] || folded(span.data[i]) != folded(word[i]))
            return false;
    return !word[span.size];
}

bool span_ends_with(Span span, const char *suffix) {
    size_t size = strlen(suffix);
    return span.size >= size && span_starts_with(span_skip(span, span.size - size), suffix);
}

Span span_take_word(Span *rest) {
    Span text = *rest;
    size_t start = 0;
    while (start < text.size && is_blank(text.data[start]))
        start++;
    size_t end = start;
    while (end < text.size && !is_blank(text.data[end]))
        end++;
    *rest = span_skip(text, end);
    return (Span){span_skip(text, start).data, end - start};
}

bool span_take_until(Span *rest, char separator, Span *taken) {
    const char *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    Span head = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = span_skip(*rest, head.size + 1);
    *taken = head;
    return found != NULL;
}

Span span_strip_comment(Span line) {
    for (size_t i = 0; i + 1 < line.size; i++) {
        const char *c = line.data + i;
        /* `--note` is a comment too; only a run of three dashes is left to the format. */
        if (c[0] == '-' && c[1] == '-' && (i == 0 || is_blank(c[-1])) &&
            (i + 2 == line.size || c[2] != '-'))
            line.size = i;
    }
    return span_trim(line);
}

Span span_comment(Span line) {
    Span value = span_strip_comment(line);
    return span_skip(line, (size_t)(value.data - line.data) + value.size);
}

/* Copies a number for strtod and strtoll, which also accept hex, "nan" and leading spaces. */
static bool copy_number(Span span, const char *alphabet, char text[NUMBER_SIZE_MAX + 1]) {
    if (span.size == 0 || span.size > NUMBER_SIZE_MAX)
        return false;
    memcpy(text, span.data, span.size);
    text[span.size] = '\0';
    return strspn(text, alphabet) == span.size;
}

bool span_to_int(Span span, int64_t *value) {
    char text[NUMBER_SIZE_MAX + 1], *end;
    if (!copy_number(span, "+-0123456789", text))
        return false;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return errno == 0 && *end == '\0';
}

bool span_to_double(Span span, double *value) {
    char text[NUMBER_SIZE_MAX + 1], *end;
    if (!copy_number(span, "+-0123456789.eE", text))
        return false;
    *value = strtod(text, &end);
    return *end == '\0' && isfinite(*value);
}

int hex_digit_value(char digit) {
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    int lower = digit | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

size_t span_utf8_size(Span span) {
    const uint8_t *bytes = (const uint8_t *)span.data;
    size_t at = 0;
    while (at < span.size) {
        utf8proc_int32_t code_point;
        utf8proc_ssize_t size =
            bytes[at] < 0x80 ? 1 : utf8proc_iterate(bytes + at, span.size - at, &code_point);
        if (size < 0)
            break;
        at += (size_t)size;
    }
    return at;
}
