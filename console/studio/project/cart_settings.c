#include "studio/project/cart_settings.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/sections.h"

const char *const CART_SETTING_KEYS[] = {"title", "author", "version", "id",
                                         "key",   "case",   "group",   NULL};

/* Returns NULL for a line that is none of these. */
static const char *key_of(Span line) {
    Span key, value;
    const char *const *known = CART_SETTING_KEYS;
    if (!line_split_setting(line, &key, &value))
        return NULL;
    while (*known && !span_is(key, *known))
        known++;
    return *known;
}

/* A .p8 has no settings. */
static Lines header_of(Span cart_text) {
    Lines lines = lines_of(cart_text, where_file(""));
    return cart_text_is_p8(cart_text) ? lines_of((Span){cart_text.data, 0}, lines.where)
                                      : section_take_body(&lines);
}

void cart_settings_read(Span cart_text, Buffer *out) {
    Lines header = header_of(cart_text);
    for (Span line; lines_next(&header, &line);) {
        if (key_of(line)) {
            buffer_append_span(out, line);
            buffer_append_text(out, "\n");
        }
    }
}

/* Empties the first that has that key, and returns what it was. */
static Span take_line(Span *lines, size_t count, const char *key) {
    for (Span *line = lines; line < lines + count; line++) {
        if (key_of(*line) == key) {
            Span taken = *line;
            line->size = 0;
            return taken;
        }
    }
    return span_of("");
}

void cart_settings_write(Span cart_text, Span settings, Buffer *out) {
    Span *wanted = NULL;
    size_t count = 0;
    Lines lines = lines_of(settings, where_file("")), header = header_of(cart_text);
    for (Span line; lines_next(&lines, &line);)
        *ARRAY_PUSH(wanted, count) = line;
    const char *copied = cart_text.data,
               *first_end = cart_text.data + strcspn(cart_text.data, "\r\n");
    Span line_end = span_of(*first_end != '\r' ? "\n" : first_end[1] == '\n' ? "\r\n" : "\r");
    /* Blank lines are copied only with what follows them, so new lines go above the last ones. */
    for (Span line; lines_next(&header, &line);) {
        if (!span_trim(line).size)
            continue;
        Span now = key_of(line) ? take_line(wanted, count, key_of(line)) : line;
        buffer_append(out, copied, (size_t)(line.data - copied));
        buffer_append_span(out, now);
        copied = header.rest.data;
        if (now.size)
            buffer_append(out, line.data + line.size, (size_t)(copied - line.data) - line.size);
    }
    for (Span *line = wanted; line < wanted + count; line++) {
        if (!line->size)
            continue;
        if (!span_ends_with(buffer_span(out), "\n") && !span_ends_with(buffer_span(out), "\r"))
            buffer_append_span(out, line_end);
        buffer_append_span(out, *line);
        buffer_append_span(out, line_end);
    }
    buffer_append(out, copied, (size_t)(cart_text.data + cart_text.size - copied));
    free(wanted);
}
