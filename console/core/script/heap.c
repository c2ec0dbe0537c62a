/* Small blocks come from pages that each hold one size. Pages and large blocks are regions of the
   arena, so memory that one size has done with serves any other. */
#include "script/heap.h"

#include <string.h>

#include "script/script.h"

enum {
    PAGE_BYTES = HEADER_OFFSET_MASK + 1 - ARENA_OVERHEAD,
    CLASS_STEP = 16,
    SMALL_SIZE_MAX = (HEAP_CLASS_COUNT - 1) * CLASS_STEP - sizeof(BlockHeader),
    /* Where an object has its colour for the collector. */
    COLOUR_OFFSET = sizeof(void *) + 1,
};

enum {
    /* Weak tables are cleared after so many updates, and that many more for each so many objects
       that the last such collection had to visit. */
    WEAK_UPDATES = 60,
    OBJECTS_PER_WEAK_UPDATES = 1 << 16,
    /* They are also cleared after this much growth, beyond the size of those objects. */
    WEAK_GROWTH_BYTES = 16 << 20,
    BYTES_PER_OBJECT = 128,
    /* Whether a shorter string is made anew depends on the collector's pace, and on addresses. */
    COUNTED_STRING_SIZE_MIN = 256,
    STRING_OVERHEAD = 2 * sizeof(void *) + 9,
};

typedef struct FreeBlock {
    BlockHeader header;
    struct FreeBlock *next;
} FreeBlock;

static size_t class_of(size_t size) {
    return (size + sizeof(BlockHeader) + CLASS_STEP - 1) / CLASS_STEP;
}

static void list_page(Heap *heap, HeapPage *page) {
    HeapPage **first = &heap->pages_with_room[page->block_size / CLASS_STEP];
    page->previous = NULL;
    page->next = *first;
    if (page->next)
        page->next->previous = page;
    *first = page;
}

static void unlist_page(Heap *heap, HeapPage *page) {
    if (page->next)
        page->next->previous = page->previous;
    if (page->previous)
        page->previous->next = page->next;
    else
        heap->pages_with_room[page->block_size / CLASS_STEP] = page->next;
}

/* Lists the blocks that have no header, or else all of them. */
static inline void list_free_blocks(HeapPage *page, bool is_new) {
    FreeBlock **link = &page->free;
    size_t size = page->block_size;
    for (size_t offset = sizeof *page; offset + size <= PAGE_BYTES; offset += size) {
        FreeBlock *block = (FreeBlock *)((char *)page + offset);
        if (is_new || !block->header) {
            block->header = offset;
            *link = block;
            link = &block->next;
        }
    }
    *link = NULL;
}

static __attribute__((noinline)) HeapPage *add_page(Heap *heap, size_t block_size) {
    HeapPage *page = arena_take(&heap->arena, PAGE_BYTES);
    if (!page)
        return NULL;
    *page = (HeapPage){.header = HEADER_IS_PAGE, .heap = heap, .block_size = (uint32_t)block_size};
    list_free_blocks(page, true);
    list_page(heap, page);
    return page;
}

static inline BlockHeader *take_block(Heap *heap, size_t size) {
    if (size > SMALL_SIZE_MAX) {
        BlockHeader *header = arena_take(&heap->arena, sizeof *header + size);
        if (header)
            *header = 0;
        return header;
    }
    HeapPage *page = heap->pages_with_room[class_of(size)];
    if (!page && !(page = add_page(heap, class_of(size) * CLASS_STEP)))
        return NULL;
    FreeBlock *block = page->free;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a listed page has a free block. */
    page->free = block->next;
    ASAN_UNPOISON_MEMORY_REGION(block, page->block_size);
    page->used_count++;
    if (!page->free)
        unlist_page(heap, page);
    return &block->header;
}

static inline void give_back(Heap *heap, BlockHeader *header) {
    size_t offset = *header & HEADER_OFFSET_MASK;
    if (!offset) {
        arena_give_back(&heap->arena, header);
        return;
    }
    HeapPage *page = page_of(header);
    if (!page->free)
        list_page(heap, page);
    FreeBlock *block = (FreeBlock *)header;
    *block = (FreeBlock){offset, page->free};
    ASAN_POISON_MEMORY_REGION(block + 1, page->block_size - sizeof *block);
    page->free = block;
    /* A size keeps its last page, or one block could make and drop a page over and over. */
    if (--page->used_count == 0 && (page->next || page->previous)) {
        unlist_page(heap, page);
        arena_give_back(&heap->arena, page);
    }
}

static void finish_clearing(Heap *heap) {
    heap->is_clearing_weak = false;
    heap->survivor_count = heap->object_count;
    heap->growth = heap->update_count = 0;
}

void heap_collect(Heap *heap, lua_State *L) {
    heap->is_clearing_weak = heap->is_collecting = true;
    lua_gc(L, LUA_GCCOLLECT);
    heap->is_collecting = false;
    finish_clearing(heap);
}

void heap_begin_update(Heap *heap, lua_State *L) {
    size_t interval = WEAK_UPDATES * (1 + heap->survivor_count / OBJECTS_PER_WEAK_UPDATES);
    if (heap->has_weak_tables && ++heap->update_count >= interval)
        heap_collect(heap, L);
}

static bool has_outgrown_weak_tables(const Heap *heap) {
    return heap->has_weak_tables &&
           heap->growth > WEAK_GROWTH_BYTES + (uint64_t)heap->survivor_count * BYTES_PER_OBJECT;
}

/* Lua answers a refusal with a whole collection, and then asks again. */
static void *refuse(Heap *heap) {
    heap->is_clearing_weak = true;
    return NULL;
}

/* `type` is that of the object that the block is for, or 0. This and resize() stay out of line, so
   that each path saves only the registers that it needs. */
static __attribute__((noinline)) void *allocate(Heap *heap, size_t type, size_t size) {
    bool is_numbered = type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD;
    if (size > SCRIPT_HEAP_MAX - heap->bytes || (is_numbered && has_outgrown_weak_tables(heap)))
        return refuse(heap);
    BlockHeader *header = take_block(heap, size);
    if (!header)
        return refuse(heap);
    heap->bytes += size;
    if (type && type != LUA_TTHREAD)
        *header |= HEADER_HAS_COLOUR;
    if (is_numbered) {
        *header |= ++heap->last_serial << HEADER_SERIAL_SHIFT;
        heap->object_count++;
        heap->growth += BYTES_PER_OBJECT;
    } else if (type == LUA_TSTRING && size >= STRING_OVERHEAD + COUNTED_STRING_SIZE_MIN) {
        heap->growth += size - STRING_OVERHEAD;
    }
    return header + 1;
}

/* Lua never resizes an object, so there are no flags to carry over. */
static __attribute__((noinline)) void *resize(Heap *heap, BlockHeader *header, size_t old_size,
                                              size_t new_size) {
    if (new_size > SCRIPT_HEAP_MAX - (heap->bytes - old_size))
        return refuse(heap);
    BlockHeader *resized = NULL;
    if (old_size > SMALL_SIZE_MAX && new_size > SMALL_SIZE_MAX)
        resized = arena_resize(&heap->arena, header, sizeof *header + new_size);
    else if (class_of(old_size) == class_of(new_size))
        resized = header;
    if (!resized) {
        resized = take_block(heap, new_size);
        if (!resized)
            return refuse(heap);
        memcpy(resized + 1, header + 1, old_size < new_size ? old_size : new_size);
        give_back(heap, header);
    }
    heap->bytes += new_size - old_size;
    return resized + 1;
}

void *heap_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Heap *heap = context;
    if (new_size) {
        if (heap->is_clearing_weak && !heap->is_collecting)
            finish_clearing(heap);
        return block ? resize(heap, header_of(block), old_size, new_size)
                     : allocate(heap, old_size, new_size);
    }
    if (block) {
        heap->bytes -= old_size;
        heap->object_count -= *header_of(block) >> HEADER_SERIAL_SHIFT != 0;
        give_back(heap, header_of(block));
    }
    return NULL;
}

void heap_free(Heap *heap) {
    arena_free(&heap->arena);
}

uint64_t heap_serial(lua_State *L, int index) {
    if (lua_iscfunction(L, index)) {
        if (!lua_getupvalue(L, index, 1))
            return 0;
        lua_pop(L, 1);
    }
    const void *block = lua_isthread(L, index) ? lua_getextraspace(lua_tothread(L, index))
                                               : lua_topointer(L, index);
    return *header_of(block) >> HEADER_SERIAL_SHIFT;
}

/* Each collection changes every object's colour, so an image holds only how that differs from the
   main thread's. Doing this twice undoes it. */
static void toggle_colours(const void *contents, void *copy, void *colour) {
    const HeapPage *page = contents;
    size_t offset = 0, last = 0, step = 1;
    if (page->header == HEADER_IS_PAGE) {
        offset = sizeof *page;
        step = page->block_size;
        last = PAGE_BYTES - step;
    }
    for (; offset <= last; offset += step)
        if (*(const BlockHeader *)((const char *)contents + offset) & HEADER_HAS_COLOUR)
            ((uint8_t *)copy)[offset + sizeof(BlockHeader) + COLOUR_OFFSET] ^= *(uint8_t *)colour;
}

/* In an image, a free block is all zeros. */
static void tidy_copy(const void *contents, void *copy, void *colour) {
    toggle_colours(contents, copy, colour);
    const HeapPage *page = contents;
    if (page->header != HEADER_IS_PAGE)
        return;
    for (const FreeBlock *block = page->free; block; block = block->next)
        memset((char *)copy + block->header, 0, page->block_size);
    memset((char *)copy + offsetof(HeapPage, free), 0, sizeof(void *));
}

static void revive_copy(const void *contents, void *copy, void *colour) {
    toggle_colours(contents, copy, colour);
    if (*(BlockHeader *)copy == HEADER_IS_PAGE)
        list_free_blocks(copy, false);
}

void heap_write(Heap *heap, const lua_State *main, Buffer *out) {
    uint64_t colour = ((const uint8_t *)main)[COLOUR_OFFSET];
    buffer_append(out, &colour, sizeof colour);
    arena_write(&heap->arena, out, tidy_copy, &(uint8_t){(uint8_t)colour});
}

void heap_read(Heap *heap, Span *image) {
    uint64_t colour;
    memcpy(&colour, image->data, sizeof colour);
    *image = span_skip(*image, sizeof colour);
    arena_read(&heap->arena, image, revive_copy, &(uint8_t){(uint8_t)colour});
}
