/* The includes that the user has allowed to carts. The list is in the data folder, where nothing
   that comes with a cart can add to it. docs/cart-format.md has the grammar. */
#pragma once

#include "base/names.h"
#include "base/report.h"

/* Adds those of the cart at that real path to `includes`. A list that cannot be read allows
   nothing, and gets a warning. */
void allowed_read(const char *real_cart_path, NameIndex *includes, Report *report);
/* Returns false after reporting. */
bool allowed_add(const char *real_cart_path, const char *include, Report *report);
