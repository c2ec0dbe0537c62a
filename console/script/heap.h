/* Lua's memory. It is held to SCRIPT_HEAP_MAX, numbers objects as they are made, and can be saved
   and put back. */
#pragma once

#include <lua.h>

#include "script/arena.h"

enum { HEAP_CLASS_COUNT = 33 };

/* All zeros is an empty heap. Apart from the arena, it is plain data. */
typedef struct Heap {
    size_t bytes;
    uint64_t last_serial;
    struct Page *pages_with_room[HEAP_CLASS_COUNT]; /* for each size of small block */
    Arena arena;
} Heap;

/* Lua's allocator. */
void *heap_allocate(void *context, void *block, size_t old_size, size_t new_size);
/* Ends the Lua state too, which owns nothing else. */
void heap_free(Heap *heap);

/* Stands in for an object's address, which differs from run to run. It is 0 for the functions
   built into the console. */
uint64_t heap_serial(lua_State *L, int index);

/* As arena_write() and arena_read(), for the heap that has `main` as its main thread. The caller
   keeps the Heap's plain data. */
void heap_write(Heap *heap, const lua_State *main, Buffer *out);
void heap_read(Heap *heap, Span *image);
