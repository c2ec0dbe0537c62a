#include "os/spool.h"

#include <unistd.h>

enum { SPOOL_BATCH_SIZE = 1 << 20 };

void spool_take(Spool *spool, Buffer *text) {
    if (text->size < SPOOL_BATCH_SIZE || spool->has_failed)
        return;
    spool->file = spool->file ? spool->file : tmpfile();
    spool->has_failed =
        !spool->file || write(fileno(spool->file), text->data, text->size) != (ssize_t)text->size;
    if (spool->has_failed)
        return;
    spool->size += text->size;
    buffer_truncate(text, 0);
}

bool spool_read(const Spool *spool, Buffer *out) {
    return !spool->size || pread(fileno(spool->file), buffer_extend(out, spool->size), spool->size,
                                 0) == (ssize_t)spool->size;
}

void spool_free(Spool *spool) {
    if (spool->file)
        fclose(spool->file);
    *spool = (Spool){0};
}
