/* Slips in a native cart's code that Lua would find only when it got there, or never. */
#pragma once

#include "cart/cart.h"

/* Warns of globals that are read and never set, of functions that the API's tables lack, of
   sounds that the cart lacks, and of an _update that _update60 hides. Each message begins with the
   word at fault, in quotes. It says nothing of globals while any file has a syntax error. */
void lint_cart(const Cart *cart, Report *report);
