/* Allocation for the console's own data. Every input is bounded by a stated limit, so running
   out of memory ends the program with a message and callers never see NULL. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns `count` zeroed items. Release with free(). */
void *memory_new(size_t count, size_t item_size) __attribute__((returns_nonnull));

/* The same for one item of a type that asks for more than the usual alignment. */
void *memory_new_aligned(size_t alignment, size_t size) __attribute__((returns_nonnull));
void memory_free_aligned(void *item);

void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));

/* Returns `items` with room for a zeroed item at index `count`. The capacity is implied by the
   count (the next power of two), so an array that only this function grows needs no other field. */
void *memory_grow(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));

/* Returns a copy that memory_grow() can grow, or NULL for no items. */
void *array_copy(const void *items, size_t count, size_t item_size);

/* Appends a zeroed item to the array `items` of length `count`, and yields a pointer to it. */
#define ARRAY_PUSH(items, count)                                                                   \
    ((items) = memory_grow((items), (count), sizeof *(items)), &(items)[(count)++])
