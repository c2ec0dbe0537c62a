/* All that can be found wrong with a cart without running it. */
#pragma once

#include "cart/cart.h"

/* Reports the faults in its code, sounds, sprite sheet and text, and applies that sheet to it. */
void cart_check(Cart *cart, Report *report);
