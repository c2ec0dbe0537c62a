/* The paths that an export will write, gathered so that all are checked before any is. */
#pragma once

#include "base/names.h"
#include "cart/cart.h"
#include "export/export.h"

/* A zeroed list is empty and ready. */
typedef struct Destinations {
    struct Destination {
        char *path;
        const char *source; /* what it is made from, for messages */
        bool is_optional;   /* so that a file of the user's there is kept, and stops nothing */
    } * items;
    size_t count;
    NameIndex inputs;
} Destinations;

/* Takes over `path` and returns it. It lasts until the list is released. */
const char *destinations_add(Destinations *list, char *path, const char *source);
const char *destinations_add_optional(Destinations *list, char *path, const char *source);
/* Both take note of files that must not be written over. */
void destinations_protect(Destinations *list, const char *path);
void destinations_protect_cart(Destinations *list, const Cart *cart);
/* Reports two files with one name, in any letter case, and any that is an input or that the
 * overwrite rule protects. */
bool destinations_check(Destinations *list, const ExportOptions *options, Report *report);
void destinations_free(Destinations *list);

/* Returns the new string "folder/name.ending". */
char *export_path(const char *folder, const char *name, const char *ending);
