#include "cart/bundle.h"

#include <stdlib.h>

#include "base/packing.h"

static void add_part(Buffer *out, Span part) {
    uint32_t size = (uint32_t)part.size;
    PACK(out, size);
    buffer_append_span(out, part);
}

static Span take_part(Span *rest) {
    uint32_t size;
    UNPACK(rest, size);
    return unpack_bytes(rest, size);
}

void bundle_add(const Cart *cart, const char *path, Buffer *out) {
    add_part(out, span_of(path));
    add_part(out, buffer_span(&cart->source));
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
        if (file->embedded)
            continue;
        add_part(out, span_of(file->name));
        add_part(out, buffer_span(&file->bytes));
    }
    add_part(out, span_of(""));
}

Cart *bundle_take(Span *rest, Report *report) {
    char *path = span_copy(take_part(rest));
    Cart *cart = cart_parse(take_part(rest), path, report);
    free(path);
    for (Span name; cart && (name = take_part(rest)).size;) {
        CartFile file = {.name = span_copy(name), .path = span_copy(name)};
        buffer_append_span(&file.bytes, take_part(rest));
        cart_add_file(cart, file);
    }
    return cart;
}
