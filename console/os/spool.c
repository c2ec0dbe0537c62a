#include "os/spool.h"

#include "os/descriptor.h"

enum { SPOOL_BATCH_SIZE = 1 << 20 };

void spool_take(Spool *spool, Buffer *text) {
    if (text->size < SPOOL_BATCH_SIZE || spool->has_failed)
        return;
    if (!spool->is_open) {
        spool->descriptor = descriptor_open_temporary();
        spool->is_open = spool->descriptor >= 0;
    }
    spool->has_failed = !spool->is_open || !descriptor_write(spool->descriptor, buffer_span(text));
    if (spool->has_failed)
        return;
    spool->size += text->size;
    buffer_truncate(text, 0);
}

bool spool_read(const Spool *spool, Buffer *out) {
    return !spool->size ||
           descriptor_read_at(spool->descriptor, 0, spool->size, buffer_extend(out, spool->size)) ==
               (int64_t)spool->size;
}

void spool_free(Spool *spool) {
    if (spool->is_open)
        descriptor_close(spool->descriptor);
    *spool = (Spool){0};
}
