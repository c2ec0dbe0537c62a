/* All that can be found wrong with a cart without running it. */
#pragma once

#include "cart/cart.h"

/* Reports the faults in its code, sounds, sprite sheet and text, and applies that sheet to it. */
void cart_check(Cart *cart, Report *report);
/* Checks a copy, and reports only if that has errors. Warnings are left to `sprat check`. */
bool cart_would_run(const Cart *cart, Report *report);
