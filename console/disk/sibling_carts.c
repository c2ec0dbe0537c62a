#include "disk/sibling_carts.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/p8/load_names.h"
#include "disk/cart_file.h"
#include "disk/reach.h"
#include "os/file.h"

enum { NEIGHBOURS_MAX = 256 };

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
    const Cart *cart = NULL;
    char *path;
    for (size_t turn = 0; !cart && (path = load_name_path(running->path, name, turn)); turn++) {
        if (file_is_cart(path) && file_exists(path))
            cart = open_path(neighbours, first, path, report);
        free(path);
    }
    return cart;
}
