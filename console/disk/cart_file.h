/* Opens a cart from disk with everything that it includes. */
#pragma once

#include "project/cart.h"

/* Returns NULL after reporting every error. Release with cart_free(). */
Cart *cart_open(const char *path, Report *report);
