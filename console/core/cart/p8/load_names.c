#include "cart/p8/load_names.h"

#include <string.h>

#include "base/buffer.h"
#include "base/file_name.h"
#include "base/memory.h"

enum { NAME_SIZE_MAX = 255 };

char *load_name_path(const char *running_path, Span name, size_t turn) {
    static const char *const ENDINGS[] = {"", ".p8", ".p8.png", ".cart", ".cart.png"};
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
