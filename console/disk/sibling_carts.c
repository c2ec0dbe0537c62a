#include "disk/sibling_carts.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "disk/cart_file.h"
#include "disk/reach.h"
#include "os/file.h"

enum { NEIGHBOURS_MAX = 256, NAME_SIZE_MAX = 255 };

static bool is_in_reach(const char *path, const Cart *first) {
    Reach reach;
    char *real = reach_open(&reach, first->path) ? path_real(path) : NULL;
    bool is_reached = real && reach_is_inside(&reach, real) && !reach_is_hidden(&reach, real);
    free(real);
    reach_free(&reach);
    return is_reached;
}

static Cart *open_new(const Neighbours *neighbours, const Cart *first, const char *path,
                      Report *found) {
    Cart *cart = NULL;
    if (neighbours->count == NEIGHBOURS_MAX)
        report_error(found, where_file(path), "this passes the limit of %d carts in a run",
                     NEIGHBOURS_MAX);
    else if (!is_in_reach(path, first))
        report_error(found, where_file(path),
                     "a cart can load only from its own folder, and nothing hidden");
    else if ((cart = cart_open(path, found)) && cart->dialect != DIALECT_PICO8)
        report_error(found, where_file(path), "only PICO-8 carts can be loaded");
    if (!found->error_count)
        return cart;
    cart_free(cart);
    return NULL;
}

static const Cart *open_path(Neighbours *neighbours, const Cart *first, const char *path,
                             Report *report) {
    if (file_is_same(path, first->path))
        return first;
    for (size_t i = 0; i < neighbours->count; i++)
        if (file_is_same(path, neighbours->carts[i]->path))
            return neighbours->carts[i];
    Report found = {0};
    char *entry = text_printf("\n%s\n", path);
    Cart *cart = strstr(buffer_text(&neighbours->refused), entry)
                     ? NULL
                     : open_new(neighbours, first, path, &found);
    if (cart) {
        neighbours->carts = memory_grow(neighbours->carts, neighbours->count, sizeof(Cart *));
        neighbours->carts[neighbours->count++] = cart;
    } else if (found.error_count && report->warning_count < REPORT_LINES_MAX) {
        buffer_append_text(&neighbours->refused, entry);
        report_add_as_warnings(report, &found);
        report_warning(report, where_file(path),
                       "the running cart asked for this, and goes without");
    }
    free(entry);
    report_free(&found);
    return cart;
}

const Cart *neighbours_open(Neighbours *neighbours, const Cart *first, const Cart *running,
                            Span name, Report *report) {
    static const char *const ENDINGS[] = {"", ".p8", ".p8.png", ".cart"};
    /* `#name` is a cart on Lexaloffle's site, which may have been saved here. */
    name = span_skip(name, span_starts_with(name, "#"));
    if (name.size > NAME_SIZE_MAX || memchr(name.data, '\0', name.size))
        return NULL;
    char *folder = file_folder_prefix(running->path);
    const Cart *cart = NULL;
    /* An imported or downloaded copy has another ending than the one that the code names. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < COUNT_OF(ENDINGS) && !cart; i++) {
            char *path = text_printf("%s%.*s%s", folder, (int)name.size, name.data, ENDINGS[i]);
            if (file_is_cart(path) && file_exists(path))
                cart = open_path(neighbours, first, path, report);
            free(path);
        }
        name.size -= span_ends_with(name, ".png") ? strlen(".png") : 0;
        name.size -= span_ends_with(name, ".p8") ? strlen(".p8") : 0;
    }
    free(folder);
    return cart;
}
