#include "session/bundled_carts.h"

#include <stdlib.h>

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
    return found;
}
