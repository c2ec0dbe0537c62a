/* The small game that a new cart starts as. */
#pragma once

#include "base/buffer.h"

/* The cart's text, which includes the other two from `folder`. */
void starter_write_cart(const char *title, const char *id, const char *folder, Buffer *out);

extern const char STARTER_CODE[];  /* main.lua */
extern const char STARTER_SOUND[]; /* gulp.sfx */

/* "Pêche 2" gives "peche-2". A title with letters that an id cannot hold gets a number too, so
   that two such carts do not share a folder. */
void cart_id_from_title(const char *title, Buffer *id);
