#include "base/buffer.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

char *buffer_extend(Buffer *buffer, size_t size) {
    enum { CAPACITY_MIN = 24 }; /* a smaller block is seldom any cheaper */
    size_t needed = buffer->size + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : CAPACITY_MIN;
        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->data = memory_resize(buffer->data, buffer->capacity);
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return buffer->data + buffer->size - size;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    char *room = buffer_extend(buffer, size);
    if (size)
        memcpy(room, bytes, size);
}

void buffer_append_span(Buffer *buffer, Span span) {
    buffer_append(buffer, span.data, span.size);
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    /* Most texts fit here, and so are formatted only once. */
    char text[256];
    int size = vsnprintf(text, sizeof text, format, copy);
    va_end(copy);
    assert(size >= 0);
    char *place = buffer_extend(buffer, (size_t)size);
    if ((size_t)size < sizeof text)
        memcpy(place, text, (size_t)size);
    else
        vsnprintf(place, (size_t)size + 1, format, arguments);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = '\0';
    }
}

void buffer_make_printable(Buffer *buffer, size_t start) {
    for (size_t i = start, valid_end = start; i < buffer->size; i++) {
        uint8_t *c = (uint8_t *)buffer->data + i;
        if (i >= valid_end)
            valid_end = i + span_utf8_size(span_skip(buffer_span(buffer), i));
        /* Terminals obey U+0080 to U+009F too, and some take those as lone bytes. */
        if (c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0)
            c[0] = c[1] = '?';
        else if (i == valid_end || (*c < ' ' && *c != '\n' && *c != '\t') || *c == 0x7f)
            *c = '?';
    }
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

Span buffer_span(const Buffer *buffer) {
    return (Span){buffer_text(buffer), buffer->size};
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

char *text_printf(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.data;
}
