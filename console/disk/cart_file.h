/* Opens a cart from disk with everything that it includes. */
#pragma once

#include "cart/cart.h"

/* Opens a .cart, .p8 or .p8.png. Returns NULL after reporting every error. Release with
   cart_free(). */
Cart *cart_open(const char *path, Report *report);
/* The same, without the files that it includes. */
Cart *cart_open_alone(const char *path, Report *report);

/* Reads the files that `include:` and `#include` name and that the cart does not yet have. */
bool cart_load_includes(Cart *cart, Report *report);

/* The files that a cart asks for, and that are kept from it until the user allows them. */
typedef struct WithheldFile {
    char *name;
    char *include; /* that name, or the pattern that matched it */
} WithheldFile;

typedef struct Withheld {
    WithheldFile *files;
    size_t count;
} Withheld;

/* Returns false after reporting that the cart itself cannot be read. Release `withheld` with
   withheld_free(), whatever the result. */
bool cart_find_withheld(const char *path, Withheld *withheld, Report *report);
/* Allows their includes to the cart at that path from now on. Returns false after reporting. */
bool cart_allow(const char *path, const Withheld *withheld, Report *report);
void withheld_free(Withheld *withheld);

/* True when `path` is the cart or a file that it includes, under whatever name. */
bool cart_uses_path(const Cart *cart, const char *path);
/* Changes whenever one of the cart's files or folders does. */
uint64_t cart_disk_stamp(const Cart *cart);
