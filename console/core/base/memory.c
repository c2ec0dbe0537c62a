#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block) {
    if (!block) {
        fputs("sprat: out of memory\n", stderr);
        exit(1);
    }
    return block;
}

void *memory_new(size_t count, size_t item_size) {
    return checked(calloc(count ? count : 1, item_size));
}

void *memory_new_aligned(size_t alignment, size_t size) {
    /* Windows has no aligned_alloc(). The block's real start is kept just before the item. */
    char *block = memory_new(1, sizeof block + alignment + size), *item = block + sizeof block;
    item += -(uintptr_t)item % alignment;
    memcpy(item - sizeof block, &block, sizeof block);
    return item;
}

void memory_free_aligned(void *item) {
    if (item)
        free(((void **)item)[-1]);
}

void *memory_resize(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1));
}

void *memory_grow(void *items, size_t count, size_t item_size) {
    if ((count & (count - 1)) == 0)
        items = memory_resize(items, (count ? count * 2 : 1) * item_size);
    memset((char *)items + count * item_size, 0, item_size);
    return items;
}

void *array_copy(const void *items, size_t count, size_t item_size) {
    size_t capacity = 1;
    while (capacity < count)
        capacity *= 2;
    return count ? memcpy(memory_resize(NULL, capacity * item_size), items, count * item_size)
                 : NULL;
}
