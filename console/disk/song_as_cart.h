/* Lets a song, sound or recording be run on its own. */
#pragma once

#include "cart/cart.h"

/* Returns a cart that plays that file, or NULL after reporting. */
Cart *cart_that_plays(const char *path, Report *report);
