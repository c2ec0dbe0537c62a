/* Small blocks come from pages that each hold one size. Pages and large blocks are regions of the
   arena, so memory that one size has done with serves any other. */
#include "script/heap.h"

#include <string.h>

#include "script/script.h"

/* The word before each block has a small block's offset in its page, these flags, and a serial. */
typedef uint64_t Header;

enum {
    HEADER_OFFSET_MASK = 0xfff,
    HEADER_IS_PAGE = 1 << 12,
    HEADER_HAS_COLOUR = 1 << 13,
    HEADER_SERIAL_SHIFT = 20,
};

enum {
    PAGE_BYTES = HEADER_OFFSET_MASK + 1 - ARENA_OVERHEAD,
    CLASS_STEP = 16,
    SMALL_SIZE_MAX = (HEAP_CLASS_COUNT - 1) * CLASS_STEP - sizeof(Header),
    /* Where an object has its colour for the collector. */
    COLOUR_OFFSET = sizeof(void *) + 1,
};

typedef struct FreeBlock {
    Header header;
    struct FreeBlock *next;
} FreeBlock;

typedef struct Page {
    _Alignas(8) Header header;
    struct Page *next, *previous; /* while it has room */
    FreeBlock *free;
    uint32_t used_count, block_size;
} Page;

static size_t class_of(size_t size) {
    return (size + sizeof(Header) + CLASS_STEP - 1) / CLASS_STEP;
}

static void list_page(Heap *heap, Page *page) {
    Page **first = &heap->pages_with_room[page->block_size / CLASS_STEP];
    page->previous = NULL;
    page->next = *first;
    if (page->next)
        page->next->previous = page;
    *first = page;
}

static void unlist_page(Heap *heap, Page *page) {
    if (page->next)
        page->next->previous = page->previous;
    if (page->previous)
        page->previous->next = page->next;
    else
        heap->pages_with_room[page->block_size / CLASS_STEP] = page->next;
}

static Page *add_page(Heap *heap, size_t block_size) {
    Page *page = arena_take(&heap->arena, PAGE_BYTES);
    if (!page)
        return NULL;
    *page = (Page){.header = HEADER_IS_PAGE, .block_size = (uint32_t)block_size};
    FreeBlock **link = &page->free;
    for (size_t offset = sizeof *page; offset + block_size <= PAGE_BYTES; offset += block_size) {
        FreeBlock *block = *link = (FreeBlock *)((char *)page + offset);
        block->header = offset;
        link = &block->next;
    }
    *link = NULL;
    list_page(heap, page);
    return page;
}

static inline Header *take_block(Heap *heap, size_t size) {
    if (size > SMALL_SIZE_MAX) {
        Header *header = arena_take(&heap->arena, sizeof *header + size);
        if (header)
            *header = 0;
        return header;
    }
    Page *page = heap->pages_with_room[class_of(size)];
    if (!page && !(page = add_page(heap, class_of(size) * CLASS_STEP)))
        return NULL;
    FreeBlock *block = page->free;
    page->free = block->next;
    page->used_count++;
    if (!page->free)
        unlist_page(heap, page);
    return &block->header;
}

static inline void give_back(Heap *heap, Header *header) {
    size_t offset = *header & HEADER_OFFSET_MASK;
    if (!offset) {
        arena_give_back(&heap->arena, header);
        return;
    }
    Page *page = (Page *)((char *)header - offset);
    if (!page->free)
        list_page(heap, page);
    FreeBlock *block = (FreeBlock *)header;
    *block = (FreeBlock){offset, page->free};
    page->free = block;
    /* A size keeps its last page, or one block could make and drop a page over and over. */
    if (--page->used_count == 0 && (page->next || page->previous)) {
        unlist_page(heap, page);
        arena_give_back(&heap->arena, page);
    }
}

/* `type` is that of the object that the block is for, or 0. */
static void *allocate(Heap *heap, size_t type, size_t size) {
    Header *header = size <= SCRIPT_HEAP_MAX - heap->bytes ? take_block(heap, size) : NULL;
    if (!header)
        return NULL;
    heap->bytes += size;
    if (type && type != LUA_TTHREAD)
        *header |= HEADER_HAS_COLOUR;
    if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD)
        *header |= ++heap->last_serial << HEADER_SERIAL_SHIFT;
    return header + 1;
}

/* Lua never resizes an object, so there are no flags to carry over. */
static void *resize(Heap *heap, Header *header, size_t old_size, size_t new_size) {
    if (new_size > SCRIPT_HEAP_MAX - (heap->bytes - old_size))
        return NULL;
    bool stays = old_size <= SMALL_SIZE_MAX
                     ? class_of(old_size) == class_of(new_size)
                     : new_size > SMALL_SIZE_MAX &&
                           arena_resize(&heap->arena, header, sizeof *header + new_size);
    if (!stays) {
        Header *moved = take_block(heap, new_size);
        if (!moved)
            return NULL;
        memcpy(moved + 1, header + 1, old_size < new_size ? old_size : new_size);
        give_back(heap, header);
        header = moved;
    }
    heap->bytes += new_size - old_size;
    return header + 1;
}

void *heap_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Heap *heap = context;
    if (!block)
        return new_size ? allocate(heap, old_size, new_size) : NULL;
    if (new_size)
        return resize(heap, (Header *)block - 1, old_size, new_size);
    heap->bytes -= old_size;
    give_back(heap, (Header *)block - 1);
    return NULL;
}

void heap_free(Heap *heap) {
    arena_free(&heap->arena);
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
    return block[-1] >> HEADER_SERIAL_SHIFT;
}

/* Each collection changes every object's colour, so an image holds only how that differs from the
   main thread's. Doing this twice undoes it. */
static void toggle_colours(const void *contents, void *copy, void *colour) {
    const Page *page = contents;
    size_t offset = 0, last = 0, step = 1;
    if (page->header == HEADER_IS_PAGE) {
        offset = sizeof *page;
        step = page->block_size;
        last = PAGE_BYTES - step;
    }
    for (; offset <= last; offset += step)
        if (*(const Header *)((const char *)contents + offset) & HEADER_HAS_COLOUR)
            ((uint8_t *)copy)[offset + sizeof(Header) + COLOUR_OFFSET] ^= *(uint8_t *)colour;
}

static void tidy_copy(const void *contents, void *copy, void *colour) {
    toggle_colours(contents, copy, colour);
    const Page *page = contents;
    if (page->header != HEADER_IS_PAGE)
        return;
    for (const FreeBlock *block = page->free; block; block = block->next)
        memset((char *)copy + block->header + sizeof *block, 0, page->block_size - sizeof *block);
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
    arena_read(&heap->arena, image, toggle_colours, &(uint8_t){(uint8_t)colour});
}
