#include <stdlib.h>

#include "script/sandbox.h"

/* Eight bytes keep the alignment that Lua's values need. */
typedef struct Header {
    uint64_t serial;
} Header;

void *heap_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Heap *heap = context;
    Header *header = block ? (Header *)block - 1 : NULL;
    size_t others = heap->bytes - (block ? old_size : 0);
    if (new_size == 0) {
        free(header);
        heap->bytes = others;
        return NULL;
    }
    if (new_size > SCRIPT_HEAP_MAX - others)
        return NULL;
    header = realloc(header, sizeof *header + new_size);
    if (!header)
        return NULL;
    /* For a new block, `old_size` is the type of object that it is for. */
    if (!block && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD))
        header->serial = ++heap->last_serial;
    heap->bytes = others + new_size;
    return header + 1;
}

/* That lua_topointer() gives the start of the object's block is true of every Lua 5.4, though the
   manual does not promise it; script_new() checks. */
uint64_t heap_serial(lua_State *L, int index) {
    if (lua_iscfunction(L, index)) {
        if (!lua_getupvalue(L, index, 1))
            return 0;
        lua_pop(L, 1);
    }
    const Header *block = lua_isthread(L, index) ? lua_getextraspace(lua_tothread(L, index))
                                                 : lua_topointer(L, index);
    return block[-1].serial;
}
