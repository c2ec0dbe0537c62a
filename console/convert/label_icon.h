/* A cart's label as the icon of its window or its program. */
#pragma once

#include "cart/cart.h"

/* Fills a square of four bytes a pixel, up to the label's own size. Returns false, and fills
   nothing, if the label is blank. */
bool label_icon(const Cart *cart, int size, uint8_t *rgba);
