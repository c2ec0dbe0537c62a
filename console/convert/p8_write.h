/* A cart in PICO-8's dialect, as a file that PICO-8 opens. What it includes is put in its code.
   Each returns false after reporting a cart that PICO-8 would refuse, with the limit passed. */
#pragma once

#include "cart/cart.h"

/* It ends with a place for the checksum. */
bool p8_write_text(const Cart *cart, Buffer *out, Report *report);
/* `old` is a .p8.png whose picture is to be kept around the label, or empty for a new one. */
bool p8_write_picture(const Cart *cart, Span old, Buffer *out, Report *report);
