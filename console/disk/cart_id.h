/* Ids for new carts. An id names a cart's save data, so no two carts may be given the same. */
#pragma once

#include "base/buffer.h"

/* "Pêche 2" gives "peche-2". A title with letters that an id cannot hold gets a number too, so
   that two such carts do not share a folder. */
void cart_id_from_title(const char *title, Buffer *id);
/* "Pêche 2" gives something like "peche-2-9f41c07b". Release with free(). */
char *cart_new_id(const char *title);
