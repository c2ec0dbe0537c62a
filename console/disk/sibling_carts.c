#include "disk/sibling_carts.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/p8/load_names.h"
#include "disk/cart_file.h"
#include "disk/reach.h"
#include "os/file.h"
#include "os/folder.h"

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

static const Cart *open_latest(Neighbours *neighbours, const Cart *first, const Cart *running,
                               Span name, Report *report) {
    char *folder = file_folder_prefix(running->path);
    NameList names = folder_list(*folder ? folder : ".");
    const char *latest = "";
    for (size_t i = 0; i < names.count; i++)
        if (load_name_revision(name, names.names[i]) > load_name_revision(name, latest))
            latest = names.names[i];
    char *path = text_printf("%s%s", folder, latest);
    const Cart *cart = *latest ? open_path(neighbours, first, path, report) : NULL;
    free(path);
    name_list_free(&names);
    free(folder);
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
    return cart || !span_starts_with(name, "#")
               ? cart
               : open_latest(neighbours, first, running, name, report);
}

void neighbours_list(const Cart *first, const Cart *running, Span step, Buffer *out) {
    char *own = file_folder_prefix(running->path);
    char *folder = text_printf("%s%.*s%s", own, (int)step.size, step.data ? step.data : "",
                               step.size ? "/" : "");
    NameList names = folder_list(*folder ? folder : ".");
    for (size_t i = 0; i < names.count; i++) {
        char *path = text_printf("%s%s", folder, names.names[i]);
        if (cart_path_is_p8(path) && is_in_reach(path, first))
            buffer_append(out, names.names[i], strlen(names.names[i]) + 1);
        free(path);
    }
    name_list_free(&names);
    free(folder);
    free(own);
}
