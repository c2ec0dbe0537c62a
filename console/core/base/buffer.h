/* A growing run of owned bytes. A zeroed Buffer is empty and ready. */
#pragma once

#include <stdarg.h>

#include "base/span.h"

typedef struct Buffer {
    char *data; /* NULL until first use; then always followed by a NUL */
    size_t size, capacity;
} Buffer;

/* Adds `size` bytes for the caller to fill, and returns them. */
char *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_append_span(Buffer *buffer, Span span);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
void buffer_truncate(Buffer *buffer, size_t size);
/* From `start` on, puts `?` for each control character but tabs and line ends, and for each byte
   that is not UTF-8, so that text quoted from a file cannot drive the terminal. */
void buffer_make_printable(Buffer *buffer, size_t start);
void buffer_free(Buffer *buffer);

/* Both are valid until the buffer changes, and never NULL. */
Span buffer_span(const Buffer *buffer);
const char *buffer_text(const Buffer *buffer);

/* Returns a new string. Release with free(). */
char *text_printf(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
