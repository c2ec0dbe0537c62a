/* The settings in a cart's header that have no document of their own, as lines of text. */
#pragma once

#include "base/buffer.h"

/* Ends with NULL. */
extern const char *const CART_SETTING_KEYS[];

/* Appends those lines of the cart's text as they are written, each ending in LF. */
void cart_settings_read(Span cart_text, Buffer *out);
/* Appends the cart's text with `settings` for its own. Every other line stays, and so do the places
   and the line ends of those that it had. */
void cart_settings_write(Span cart_text, Span settings, Buffer *out);
