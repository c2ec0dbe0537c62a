/* The games that a new cart can start as. Each is a folder of carts/templates, with a `game.cart`
   and perhaps a folder `game`. */
#pragma once

#include "cart/cart.h"

typedef struct Template {
    const char *name, *title, *summary;
} Template;

enum { TEMPLATE_COUNT = 5 };
extern const Template TEMPLATES[TEMPLATE_COUNT];

#define TEMPLATE_NAME_RULE "a name is one line of UTF-8 text, such as 'pond'"
bool template_takes_name(const char *path);

/* Its cart alone, for the label. Release with cart_free(). */
Cart *template_cart(const Template *template);
/* Writes the cart at `path`, titled after it, with its other files in a folder beside it. Sets
   `code_path` to the file with its code; release that with free(). Returns false after reporting,
   and replaces nothing. */
bool template_write(const Template *template, const char *path, char **code_path, Report *report);
