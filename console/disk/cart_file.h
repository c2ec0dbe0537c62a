/* Opens a cart from disk with everything that it includes. */
#pragma once

#include "project/cart.h"

/* Returns NULL after reporting every error. Release with cart_free(). */
Cart *cart_open(const char *path, Report *report);

/* True when `path` is the cart or a file that it includes, under whatever name. */
bool cart_uses_path(const Cart *cart, const char *path);
