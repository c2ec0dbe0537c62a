/* The difference between two runs of bytes that mostly line up. */
#pragma once

#include "base/buffer.h"

/* Appends what turns `base` into `now`. */
void delta_write(Span base, Span now, Buffer *out);
/* Puts `now` in the place of what `out` holds. */
void delta_apply(Span base, Span delta, Buffer *out);
