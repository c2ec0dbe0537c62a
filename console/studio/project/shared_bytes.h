/* Bytes that several threads may read, and that are copied only when one holder changes them. */
#pragma once

#include "base/buffer.h"

typedef struct SharedBytes SharedBytes;

/* Empty, with one holder. */
SharedBytes *shared_new(void);
/* Returns a list that holds each of those too. */
SharedBytes **shared_hold_all(SharedBytes *const *list, size_t count);
/* Lets go of each, and frees the list. */
void shared_release_all(SharedBytes **list, size_t count);

Span shared_span(const SharedBytes *shared);
/* For changing them. If others hold them too, `*shared` first becomes a copy. */
Buffer *shared_edit(SharedBytes **shared);
