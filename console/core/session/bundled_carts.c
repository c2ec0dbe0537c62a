#include "session/bundled_carts.h"

#include <stdlib.h>
#include <string.h>

#include "base/file_name.h"
#include "base/memory.h"
#include "cart/bundle.h"
#include "cart/p8/load_names.h"

Cart *bundled_carts_take(Span bundle, Neighbours *others, Report *report) {
    Cart *first = bundle_take(&bundle, report);
    if (others->count)
        return first;
    for (Cart *cart = first; cart && bundle.size && (cart = bundle_take(&bundle, report));) {
        others->carts = memory_grow(others->carts, others->count, sizeof(Cart *));
        others->carts[others->count++] = cart;
    }
    return first;
}

static bool is_at(const Cart *cart, const char *path) {
    char *own = file_without_detours(cart->path), *asked = file_without_detours(path);
    bool is_same = span_is(span_of(own), asked);
    free(own);
    free(asked);
    return is_same;
}

/* Whether it lies in the folder that `step` leads to from that of `running`. */
static bool is_in(const Cart *cart, const Cart *running, Span step) {
    char *folder = file_folder_prefix(running->path);
    char *path = text_printf("%s%.*s%s%s", folder, (int)step.size, step.size ? step.data : "",
                             step.size ? "/" : "", file_base_name(cart->path));
    bool is_there = is_at(cart, path);
    free(path);
    free(folder);
    return is_there;
}

static const Cart *find_latest(const Neighbours *others, const Cart *running, Span name) {
    const Cart *found = NULL;
    int64_t latest = -1;
    for (size_t i = 0; i < others->count; i++) {
        int64_t revision = load_name_revision(name, file_base_name(others->carts[i]->path));
        if (revision > latest && is_in(others->carts[i], running, span_of(""))) {
            latest = revision;
            found = others->carts[i];
        }
    }
    return found;
}

const Cart *bundled_carts_find(const Neighbours *others, const Cart *first, const Cart *running,
                               Span name) {
    const Cart *found = NULL;
    char *path;
    for (size_t turn = 0; !found && (path = load_name_path(running->path, name, turn)); turn++) {
        found = is_at(first, path) ? first : NULL;
        for (size_t i = 0; !found && i < others->count; i++)
            found = is_at(others->carts[i], path) ? others->carts[i] : NULL;
        free(path);
    }
    return found ? found : find_latest(others, running, name);
}

static void list_if_in(const Cart *cart, const Cart *running, Span step, Buffer *out) {
    const char *name = file_base_name(cart->path);
    if (cart_path_is_p8(name) && is_in(cart, running, step))
        buffer_append(out, name, strlen(name) + 1);
}

void bundled_carts_list(const Neighbours *others, const Cart *first, const Cart *running, Span step,
                        Buffer *out) {
    list_if_in(first, running, step, out);
    for (size_t i = 0; i < others->count; i++)
        list_if_in(others->carts[i], running, step, out);
}
