#include <string.h>

#include "base/maths.h"
#include "script/heap.h"
#include "script/script.h"
#include "unit.h"

enum { SLOTS = 500 };

typedef struct Held {
    uint8_t *bytes;
    size_t size;
    uint8_t fill;
} Held;

static size_t footprint(const Heap *heap) {
    size_t total = 0;
    for (size_t i = 0; i < heap->arena.chunk_count; i++)
        total += heap->arena.chunks[i].size;
    return total;
}

static void assert_filled(const Held *held, size_t size) {
    assert_true(size == 0 || (held->bytes[0] == held->fill &&
                              memcmp(held->bytes, held->bytes + 1, size - 1) == 0));
}

static void resize(Heap *heap, Held *held, size_t size, uint8_t fill) {
    assert_filled(held, held->size);
    held->bytes = heap_allocate(heap, held->bytes, held->size, size);
    assert_int_equal((uintptr_t)held->bytes % 8, 0);
    assert_filled(held, size < held->size ? size : held->size);
    held->size = size;
    held->fill = fill;
    if (size)
        memset(held->bytes, fill, size);
}

TEST(blocks_keep_their_bytes_and_memory_stays_flat_through_random_changes) {
    Heap heap = {0};
    Held held[SLOTS] = {0};
    uint64_t seed = 1;
    size_t most_bytes = 0;
    for (int step = 0; step < 100000; step++) {
        size_t limit = (size_t)2 << maths_random(&seed) % 16;
        size_t size = step % 4 ? maths_random(&seed) % limit : 0;
        resize(&heap, &held[maths_random(&seed) % SLOTS], size, (uint8_t)step);
        most_bytes = heap.bytes > most_bytes ? heap.bytes : most_bytes;
    }
    assert_true(footprint(&heap) < 2 * most_bytes);
    for (int i = 0; i < SLOTS; i++)
        resize(&heap, &held[i], 0, 0);
    assert_int_equal(heap.bytes, 0);
    heap_free(&heap);
}

TEST(memory_that_one_size_has_done_with_serves_another) {
    Heap heap = {0};
    for (size_t size = 16; size < 5000; size += size / 4) {
        void *last = NULL;
        while (heap.bytes < 1 << 20) {
            void **block = heap_allocate(&heap, NULL, 0, size);
            *block = last;
            last = block;
        }
        while (last) {
            void *before = *(void **)last;
            heap_allocate(&heap, last, size, 0);
            last = before;
        }
    }
    assert_true(footprint(&heap) < 3 << 20);
    heap_free(&heap);
}

TEST(a_block_that_keeps_growing_leaves_little_behind) {
    Heap heap = {0};
    Held held = {0};
    for (size_t size = 100; size < 4 << 20; size += size / 16)
        resize(&heap, &held, size, 1);
    assert_true(footprint(&heap) < 3 * held.size);
    assert_null(heap_allocate(&heap, held.bytes, held.size, SCRIPT_HEAP_MAX + 1));
    assert_filled(&held, held.size);
    heap_free(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_keep_their_bytes_and_memory_stays_flat_through_random_changes),
        cmocka_unit_test(memory_that_one_size_has_done_with_serves_another),
        cmocka_unit_test(a_block_that_keeps_growing_leaves_little_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
