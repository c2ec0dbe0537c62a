/* How `require` names a cart's Lua files. */
#pragma once

#include <string.h>

#include "base/span.h"

/* Dots and slashes are alike in a module's name, and `.lua` is optional. */
static inline bool module_is_named(const char *file_name, Span name) {
    size_t full_size = strlen(file_name);
    if (name.size != full_size && name.size != full_size - strlen(".lua"))
        return false;
    for (size_t i = 0; i < name.size; i++) {
        char a = file_name[i], b = name.data[i];
        if ((a == '/' ? '.' : a) != (b == '/' ? '.' : b))
            return false;
    }
    return true;
}
