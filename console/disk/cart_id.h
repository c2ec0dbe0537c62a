/* Ids for new carts. An id names a cart's save data, so no two carts may be given the same. */
#pragma once

/* "Pêche 2" gives something like "peche-2-9f41c07b". Release with free(). */
char *cart_new_id(const char *title);
