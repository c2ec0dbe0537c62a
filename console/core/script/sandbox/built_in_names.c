/* The names of the built-in functions, which give their order as keys in a table. */
#include <string.h>

#include "base/memory.h"
#include "script/sandbox/sandbox.h"

void built_ins_name_one(lua_State *L, const char *prefix, const char *name) {
    BuiltIns *built_ins = &script_of(L)->built_ins;
    Buffer *names = &built_ins->names;
    built_ins->last_serial = script_of(L)->heap.last_serial;
    *ARRAY_PUSH(built_ins->items, built_ins->count) = (BuiltIn){lua_topointer(L, -1), names->size};
    if (*prefix) {
        buffer_append_text(names, prefix);
        buffer_append_text(names, ".");
    }
    buffer_append(names, name, strlen(name) + 1);
    lua_pop(L, 1);
}

void built_ins_name_all(lua_State *L, const char *prefix) {
    for (lua_pushnil(L); lua_next(L, -2);) {
        const char *name = lua_tostring(L, -2);
        if (lua_iscfunction(L, -1))
            built_ins_name_one(L, prefix, name);
        else if (lua_istable(L, -1) && !*prefix && !lua_rawequal(L, -1, -3))
            built_ins_name_all(L, name);
        else
            lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

const char *built_in_name(lua_State *L, int index) {
    const BuiltIns *built_ins = &script_of(L)->built_ins;
    /* A later object may have the address of one that the cart has let go. */
    if (!lua_iscfunction(L, index) || heap_serial(L, index) > built_ins->last_serial)
        return NULL;
    const void *function = lua_topointer(L, index);
    const char *first = NULL;
    for (size_t i = 0; i < built_ins->count; i++) {
        const char *name = built_ins->names.data + built_ins->items[i].name_start;
        if (built_ins->items[i].function == function && (!first || strcmp(name, first) < 0))
            first = name;
    }
    return first;
}
