#include "studio/project/shared_bytes.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"

struct SharedBytes {
    Buffer bytes;
    atomic_int holder_count;
};

SharedBytes *shared_new(void) {
    SharedBytes *shared = memory_new(1, sizeof *shared);
    atomic_init(&shared->holder_count, 1);
    return shared;
}

SharedBytes **shared_hold_all(SharedBytes *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        list[i]->holder_count++;
    return array_copy(list, count, sizeof(SharedBytes *));
}

static void release(SharedBytes *shared) {
    if (--shared->holder_count)
        return;
    buffer_free(&shared->bytes);
    free(shared);
}

void shared_release_all(SharedBytes **list, size_t count) {
    for (size_t i = 0; i < count; i++)
        release(list[i]);
    free(list);
}

Span shared_span(const SharedBytes *shared) {
    return buffer_span(&shared->bytes);
}

Buffer *shared_edit(SharedBytes **shared) {
    if ((*shared)->holder_count > 1) {
        SharedBytes *own = shared_new();
        buffer_append_span(&own->bytes, shared_span(*shared));
        release(*shared);
        *shared = own;
    }
    return &(*shared)->bytes;
}
