/* Where bytes go, or come from, for code that must not know about files. Each call sets errno when
   it fails. */
#pragma once

#include "base/span.h"

typedef struct Sink {
    intptr_t handle; /* the owner's own */
    /* Writes all of it at the present place, and moves past it. */
    bool (*write)(intptr_t handle, Span bytes);
    /* As lseek(): the new place, or -1. A pipe fails with ESPIPE. */
    int64_t (*seek)(intptr_t handle, int64_t offset, int whence);
} Sink;

typedef struct ByteSource {
    intptr_t handle;
    size_t size;
    /* Reads exactly `count` bytes. */
    bool (*read)(intptr_t handle, size_t offset, size_t count, char *out);
} ByteSource;
