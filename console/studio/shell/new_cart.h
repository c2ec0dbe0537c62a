/* The choice of a template for a new cart. */
#pragma once

#include "studio/studio.h"

/* A BrowserAnswer. It writes the cart at `path`, and opens it. */
void new_cart_ask(Studio *studio, const char *path);
