/* The small game that a new cart starts as. */
#pragma once

#include "base/buffer.h"

/* The cart's text, which includes the other two from a folder named `id`. */
void starter_write_cart(const char *title, const char *id, Buffer *out);

extern const char STARTER_CODE[];  /* main.lua */
extern const char STARTER_SOUND[]; /* gulp.sfx */
