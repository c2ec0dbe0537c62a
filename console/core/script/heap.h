/* Lua's memory. It is held to SCRIPT_HEAP_MAX, numbers objects as they are made, and can be saved
   and put back.

   The collector's pace depends on addresses and on the size of a pointer, so it must not decide
   when a weak table loses an entry. It takes such tables for strong ones, except in the whole
   collections that the heap runs at points which depend on the cart alone. */
#pragma once

#include <lua.h>

#include "script/arena.h"

enum { HEAP_CLASS_COUNT = 33, HEAP_LENGTH_COUNT = 32 };

/* All zeros is an empty heap. Apart from the arena, it is plain data. */
typedef struct Heap {
    size_t bytes;
    uint64_t last_serial;
    size_t object_count, survivor_count; /* now, and when weak tables were last cleared */
    uint64_t growth;                     /* since then, in bytes as every machine reckons them */
    uint32_t update_count;               /* since then */
    bool has_weak_tables, is_clearing_weak;
    bool is_collecting;    /* within heap_collect(), where Lua may allocate */
    const void *mode_name; /* Lua's string "__mode" */
    struct KnownLength {
        uint64_t serial, length;
    } lengths[HEAP_LENGTH_COUNT]; /* of some tables that have objects for keys */
    struct HeapPage *pages_with_room[HEAP_CLASS_COUNT]; /* for each size of small block */
    Arena arena;
} Heap;

/* The word before each block has a small block's offset in its page, these flags, and a serial. */
typedef uint64_t BlockHeader;

enum {
    HEADER_OFFSET_MASK = 0xfff,
    HEADER_IS_PAGE = 1 << 12,
    HEADER_HAS_COLOUR = 1 << 13,
    /* For tables. */
    HEADER_HAS_OBJECT_KEYS = 1 << 14,
    HEADER_HAS_NO_NEW_KEYS = 1 << 15, /* since this was set */
    HEADER_IS_ALWAYS_WEAK = 1 << 16,  /* a metatable, of tables that no cart can see */
    HEADER_SERIAL_SHIFT = 17,
};

typedef struct HeapPage {
    _Alignas(8) BlockHeader header;
    Heap *heap;
    struct HeapPage *next, *previous; /* while it has room */
    struct FreeBlock *free;
    uint32_t used_count, block_size;
} HeapPage;

/* That lua_topointer() gives the start of an object's block is true of every Lua 5.4, though the
   manual does not promise it; script_new() checks. */
static inline BlockHeader *header_of(const void *object) {
    return (BlockHeader *)object - 1;
}

static inline HeapPage *page_of(const BlockHeader *header) {
    return (HeapPage *)((char *)header - (*header & HEADER_OFFSET_MASK));
}

/* Lua's allocator. */
void *heap_allocate(void *context, void *block, size_t old_size, size_t new_size);
/* Ends the Lua state too, which owns nothing else. */
void heap_free(Heap *heap);

/* Stands in for an object's address, which differs from run to run. It is 0 for the functions
   built into the console. */
uint64_t heap_serial(lua_State *L, int index);

/* Collects all garbage, and what only weak tables hold. */
void heap_collect(Heap *heap, lua_State *L);
/* Call before each update. It does the same now and then, if the cart has weak tables. */
void heap_begin_update(Heap *heap, lua_State *L);

/* As arena_write() and arena_read(), for the heap that has `main` as its main thread. The caller
   keeps the Heap's plain data. */
void heap_write(Heap *heap, const lua_State *main, Buffer *out);
void heap_read(Heap *heap, Span *image);
