#include "script/arena.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { REGION_SIZE_MIN = 32, CHUNK_SIZE_MIN = 256 << 10, CHUNK_STEP = 4096, FIT_TRIES = 8 };

/* A chunk is a row of these, and ends with one in use whose size is 0. */
typedef struct Region {
    uint32_t size : 31, is_free : 1;
    uint32_t size_before;           /* 0 for a chunk's first */
    struct Region *next, *previous; /* in its bin; a region in use has its contents here */
} Region;

static Region *region_at(const void *base, ptrdiff_t offset) {
    return (Region *)((char *)base + offset);
}

static Region *region_after(const Region *region) {
    return region_at(region, region->size);
}

static size_t region_size_for(size_t size) {
    size = (size + ARENA_OVERHEAD + 7) & ~(size_t)7;
    return size < REGION_SIZE_MIN ? REGION_SIZE_MIN : size;
}

/* Two bins to each power of two. */
static int bin_of(size_t size) {
    int power = 31 - __builtin_clz((uint32_t)size);
    return 2 * power + (int)(size >> (power - 1) & 1);
}

static void set_size(Region *region, size_t size, bool is_free) {
    region->size = (uint32_t)size;
    region->is_free = is_free;
    region_at(region, (ptrdiff_t)size)->size_before = (uint32_t)size;
}

static void list_free(ArenaBins *bins, Region *region, size_t size) {
    int bin = bin_of(size);
    set_size(region, size, true);
    region->previous = NULL;
    region->next = bins->first[bin];
    if (region->next)
        region->next->previous = region;
    bins->first[bin] = region;
    bins->filled |= UINT64_C(1) << bin;
}

static void unlist(ArenaBins *bins, Region *region) {
    if (region->next)
        region->next->previous = region->previous;
    if (region->previous) {
        region->previous->next = region->next;
        return;
    }
    int bin = bin_of(region->size);
    bins->first[bin] = region->next;
    if (!region->next)
        bins->filled &= ~(UINT64_C(1) << bin);
}

/* Uses `size` of the `room` bytes at `region`, and frees the rest if that is worth listing. */
static void occupy(ArenaBins *bins, Region *region, size_t room, size_t size) {
    if (room - size < REGION_SIZE_MIN)
        size = room;
    ASAN_UNPOISON_MEMORY_REGION(region, room > size ? size + sizeof *region : size);
    set_size(region, size, false);
    if (room > size)
        list_free(bins, region_after(region), room - size);
}

static Region *find_free(const ArenaBins *bins, size_t size) {
    int bin = bin_of(size);
    Region *region = bins->first[bin];
    for (int tries = 0; region && tries < FIT_TRIES; tries++, region = region->next)
        if (region->size >= size)
            return region;
    uint64_t larger = bins->filled >> bin >> 1;
    return larger ? bins->first[bin + 1 + __builtin_ctzll(larger)] : NULL;
}

static size_t chunk_size_for(size_t region_size) {
    return (region_size + REGION_SIZE_MIN + CHUNK_STEP - 1) / CHUNK_STEP * CHUNK_STEP;
}

/* Returns the room before its last region. */
static size_t end_chunk(Span chunk) {
    size_t room = chunk.size - REGION_SIZE_MIN;
    memset(region_at(chunk.data, (ptrdiff_t)room), 0, REGION_SIZE_MIN);
    return room;
}

static Region *clear_chunk(ArenaBins *bins, Span chunk) {
    Region *region = region_at(chunk.data, 0);
    ASAN_UNPOISON_MEMORY_REGION(chunk.data, chunk.size);
    region->size_before = 0;
    list_free(bins, region, end_chunk(chunk));
    return region;
}

/* Returns the size of the chunks that remain. */
static size_t drop_empty_chunks(Arena *arena) {
    size_t count = 0, total = 0;
    for (size_t i = 0; i < arena->chunk_count; i++) {
        Region *first = region_at(arena->chunks[i].data, 0);
        if (i >= arena->kept_count && first->is_free && !region_after(first)->size) {
            unlist(&arena->bins, first);
            free(first);
        } else {
            total += arena->chunks[i].size;
            arena->chunks[count++] = arena->chunks[i];
        }
    }
    arena->chunk_count = count;
    return total;
}

/* Chunks grow with the arena, so that a value that keeps growing leaves few of them behind. */
static Region *add_chunk(Arena *arena, size_t region_size) {
    size_t size = drop_empty_chunks(arena) / 4;
    if (size < CHUNK_SIZE_MIN)
        size = CHUNK_SIZE_MIN;
    size = chunk_size_for(size < region_size ? region_size : size);
    Span chunk = {malloc(size), size};
    if (!chunk.data)
        return NULL;
    *ARRAY_PUSH(arena->chunks, arena->chunk_count) = chunk;
    return clear_chunk(&arena->bins, chunk);
}

void *arena_take(Arena *arena, size_t size) {
    size = region_size_for(size);
    Region *region = find_free(&arena->bins, size);
    if (!region && !(region = add_chunk(arena, size)))
        return NULL;
    unlist(&arena->bins, region);
    occupy(&arena->bins, region, region->size, size);
    return (char *)region + ARENA_OVERHEAD;
}

void arena_give_back(Arena *arena, void *contents) {
    Region *region = region_at(contents, -ARENA_OVERHEAD), *after = region_after(region);
    Region *before = region_at(region, -(ptrdiff_t)region->size_before);
    size_t size = region->size;
    ASAN_POISON_MEMORY_REGION(region + 1, size - sizeof *region);
    if (after->is_free) {
        unlist(&arena->bins, after);
        size += after->size;
    }
    if (before->is_free) {
        unlist(&arena->bins, before);
        size += before->size;
        region = before;
    }
    list_free(&arena->bins, region, size);
}

/* For a chunk with one region in use, at its start. The C library can often grow a large block
   without copying it. */
static Region *grow_chunk(Arena *arena, Region *region, size_t region_size) {
    size_t index = arena->kept_count;
    while (index < arena->chunk_count && arena->chunks[index].data != (char *)region)
        index++;
    if (index == arena->chunk_count)
        return NULL;
    Span *chunk = &arena->chunks[index];
    size_t old_size = region->size, new_size = chunk_size_for(region_size);
    if (region_after(region)->is_free)
        unlist(&arena->bins, region_after(region));
    Region *moved = realloc(region, new_size);
    if (!moved) {
        occupy(&arena->bins, region, end_chunk(*chunk), old_size);
        return NULL;
    }
    *chunk = (Span){(char *)moved, new_size};
    occupy(&arena->bins, moved, end_chunk(*chunk), region_size);
    return moved;
}

void *arena_resize(Arena *arena, void *contents, size_t size) {
    Region *region = region_at(contents, -ARENA_OVERHEAD), *after = region_after(region);
    size_t room = (size_t)region->size + (after->is_free ? (size_t)after->size : 0);
    size = region_size_for(size);
    if (size > room) {
        bool is_alone = !region->size_before && !region_at(region, (ptrdiff_t)room)->size;
        region = is_alone ? grow_chunk(arena, region, size) : NULL;
        return region ? (char *)region + ARENA_OVERHEAD : NULL;
    }
    if (after->is_free)
        unlist(&arena->bins, after);
    occupy(&arena->bins, region, room, size);
    return contents;
}

void arena_free(Arena *arena) {
    for (size_t i = 0; i < arena->chunk_count; i++)
        free((void *)arena->chunks[i].data);
    free(arena->chunks);
    *arena = (Arena){0};
}

static void write_chunk(Span chunk, char *copy, ArenaVisitor *visit, void *context) {
    const Region *region = region_at(chunk.data, 0);
    ASAN_UNPOISON_MEMORY_REGION(chunk.data, chunk.size);
    for (; region->size; copy += region->size, region = region_after(region)) {
        size_t used = region->is_free ? sizeof *region : region->size;
        memcpy(copy, region, used);
        memset(copy + used, 0, region->size - used);
        if (!region->is_free)
            visit((const char *)region + ARENA_OVERHEAD, copy + ARENA_OVERHEAD, context);
    }
    memcpy(copy, region, REGION_SIZE_MIN);
}

void arena_write(Arena *arena, Buffer *out, ArenaVisitor *visit, void *context) {
    drop_empty_chunks(arena);
    arena->kept_count = arena->chunk_count;
    buffer_append(out, &arena->bins, sizeof arena->bins);
    buffer_append(out, &arena->chunk_count, sizeof arena->chunk_count);
    for (size_t i = 0; i < arena->chunk_count; i++)
        write_chunk(arena->chunks[i], buffer_extend(out, arena->chunks[i].size), visit, context);
}

static void read_bytes(Span *image, void *out, size_t size) {
    assert(image->size >= size);
    memcpy(out, image->data, size);
    *image = span_skip(*image, size);
}

void arena_read(Arena *arena, Span *image, ArenaVisitor *visit, void *context) {
    size_t count;
    read_bytes(image, &arena->bins, sizeof arena->bins);
    read_bytes(image, &count, sizeof count);
    assert(count <= arena->kept_count);
    for (size_t i = 0; i < count; i++) {
        Region *region = region_at(arena->chunks[i].data, 0);
        ASAN_UNPOISON_MEMORY_REGION(region, arena->chunks[i].size);
        read_bytes(image, region, arena->chunks[i].size);
        for (; region->size; region = region_after(region)) {
            char *contents = (char *)region + ARENA_OVERHEAD;
            if (!region->is_free)
                visit(contents, contents, context);
        }
    }
    for (size_t i = count; i < arena->chunk_count; i++)
        clear_chunk(&arena->bins, arena->chunks[i]);
}
