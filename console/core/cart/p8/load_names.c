#include "cart/p8/load_names.h"

#include <string.h>

#include "base/buffer.h"
#include "base/file_name.h"
#include "base/memory.h"

enum { NAME_SIZE_MAX = 255 };

char *load_name_path(const char *running_path, Span name, size_t turn) {
    static const char *const ENDINGS[] = {"", ".p8", ".p8.png", ".p8.rom", ".cart", ".cart.png"};
    /* `#name` is a cart on Lexaloffle's site, which may have been saved here. */
    name = span_skip(name, span_starts_with(name, "#"));
    if (turn >= 2 * COUNT_OF(ENDINGS) || name.size > NAME_SIZE_MAX ||
        memchr(name.data, '\0', name.size))
        return NULL;
    /* An imported or downloaded copy has another ending than the one that the code names. */
    if (turn >= COUNT_OF(ENDINGS)) {
        name.size -= span_ends_with(name, ".png") ? strlen(".png") : 0;
        name.size -= span_ends_with(name, ".p8") ? strlen(".p8") : 0;
    }
    return text_printf("%.*s%.*s%s", (int)(file_base_name(running_path) - running_path),
                       running_path, (int)name.size, name.data, ENDINGS[turn % COUNT_OF(ENDINGS)]);
}

int64_t load_name_revision(Span name, const char *file_name) {
    Span stem = cart_path_stem(file_name), id = span_skip(name, 1);
    int64_t revision;
    return span_starts_with(name, "#") && file_is_cart(file_name) &&
                   span_common_head(stem, id) == id.size &&
                   span_starts_with(stem = span_skip(stem, id.size), "-") &&
                   span_to_int(span_skip(stem, 1), &revision) && revision >= 0
               ? revision
               : -1;
}
