/* Memory that can be copied out whole and put back at the same addresses. It is taken from the C
   library in chunks, which are cut into regions and joined again as those are freed. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

/* These let AddressSanitizer catch a use of freed memory, as it does with malloc(). */
#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

/* What a region takes beyond its contents. */
enum { ARENA_OVERHEAD = 8, ARENA_BIN_COUNT = 64 };

/* The free regions, listed by size. */
typedef struct ArenaBins {
    uint64_t filled; /* a bit for each list that is not empty */
    struct Region *first[ARENA_BIN_COUNT];
} ArenaBins;

/* A zeroed Arena is empty and ready. */
typedef struct Arena {
    ArenaBins bins;
    Span *chunks;
    size_t chunk_count;
    size_t kept_count; /* the first chunks, which an image refers to */
} Arena;

/* Returns memory aligned to 8 bytes, or NULL if the system has none. `size` is under 1 GiB. */
void *arena_take(Arena *arena, size_t size);
void arena_give_back(Arena *arena, void *contents);
/* Returns where the contents now are; or NULL, changing nothing, if they must be copied. */
void *arena_resize(Arena *arena, void *contents, size_t size);
void arena_free(Arena *arena);

/* Is given each region in use, and where its contents now are. */
typedef void ArenaVisitor(const void *contents, void *copy, void *context);

/* Appends an image, in which an address always has the same offset and free memory is zeros. */
void arena_write(Arena *arena, Buffer *out, ArenaVisitor *visit, void *context);
/* Takes one of this arena's images off the front of `image`, and puts it back. */
void arena_read(Arena *arena, Span *image, ArenaVisitor *visit, void *context);
