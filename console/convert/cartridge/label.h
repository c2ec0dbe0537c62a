/* The picture that stands for a cart. */
#pragma once

#include "cart/cart.h"

enum { LABEL_SIZE = 128 };

bool label_is_blank(const CartData *data);
/* Gives the cart's label or, if it has none, its title over a sea, and returns its palette. */
Palette label_draw(const Cart *cart, const char *title, uint8_t colours[LABEL_SIZE * LABEL_SIZE]);
