/* Draws a cart as a cartridge: a shell in its case's colours, with its label, title and author. */
#pragma once

#include "cart/cart.h"

/* Returns CART_PNG_WIDTH by CART_PNG_HEIGHT pixels of four bytes. Release with free(). */
uint8_t *cartridge_draw(const Cart *cart, const char *title);
