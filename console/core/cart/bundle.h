/* Carts with their files, as bytes for a player. Unlike a packed cart, a bundle keeps each file
   apart, so errors name the author's own files and lines, and recordings do not grow. Only the
   build that wrote a bundle reads it. */
#pragma once

#include "cart/cart.h"

/* Appends one cart. `path` is what the player will call it, and says nothing of the disk. */
void bundle_add(const Cart *cart, const char *path, Buffer *out);
/* Takes the next cart off `rest`, which must not be empty. Returns NULL after reporting. */
Cart *bundle_take(Span *rest, Report *report);
