/* Text that a long run piles up, kept in a nameless temporary file so that memory stays flat. */
#pragma once

#include "base/buffer.h"

/* A zeroed Spool is empty and ready. */
typedef struct Spool {
    int descriptor;
    size_t size;
    bool is_open, has_failed;
} Spool;

/* Moves `text` to the spool's end if it has grown large. Without room on disk, it stays. */
void spool_take(Spool *spool, Buffer *text);
/* Appends all that it has taken, or as many bytes of no meaning if it returns false. */
bool spool_read(const Spool *spool, Buffer *out);
void spool_free(Spool *spool);
