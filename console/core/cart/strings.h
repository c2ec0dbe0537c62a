/* The string tables and fonts among a cart's files. */
#pragma once

#include "cart/cart.h"
#include "text/catalog.h"

/* Fills an empty catalog, which the cart must outlive. */
void cart_text_load(const Cart *cart, Catalog *catalog, Report *report);

/* Reports all that is wrong with them, and the keys in the code that no table has. */
void cart_text_check(const Cart *cart, Report *report);
