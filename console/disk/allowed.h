/* The includes that the user has allowed to carts. The list is in the data folder, where nothing
   that comes with a cart can add to it. docs/cart-format.md has the grammar. */
#pragma once

#include "base/lines.h"
#include "base/names.h"

/* Adds those of the cart at that real path to `includes`. A list that cannot be read allows
   nothing, and gets a warning. */
void allowed_read(const char *real_cart_path, NameIndex *includes, Report *report);
/* The same for the lines below a list's first. One that cannot be read is an error. */
void allowed_parse(Lines lines, const char *real_cart_path, NameIndex *includes, Report *report);
/* Returns false after reporting. */
bool allowed_add(const char *real_cart_path, const char *include, Report *report);
