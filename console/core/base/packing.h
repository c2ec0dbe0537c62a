/* Values as raw bytes, for state that the same process reads back. Nothing here is a file format:
   the bytes depend on the build, and are trusted. */
#pragma once

#include <assert.h>
#include <string.h>

#include "base/buffer.h"

#define PACK(out, value) buffer_append(out, &(value), sizeof(value))
#define UNPACK(rest, value) memcpy(&(value), unpack_bytes(rest, sizeof(value)).data, sizeof(value))

static inline Span unpack_bytes(Span *rest, size_t size) {
    assert(size <= rest->size);
    Span taken = {rest->data, size};
    *rest = span_skip(*rest, size);
    return taken;
}

static inline void pack_span(Buffer *out, Span span) {
    PACK(out, span.size);
    buffer_append_span(out, span);
}

static inline Span unpack_span(Span *rest) {
    size_t size;
    UNPACK(rest, size);
    return unpack_bytes(rest, size);
}
