#include "base/hash.h"

#include "base/specialised.h"

/* For a word, or a vector of them. */
#define FOLD(hash, word) ((hash) = ((hash) ^ (word)) * 0x9e3779b97f4a7c15u, (hash) ^= (hash) >> 29)

static uint64_t fold(uint64_t hash, uint64_t word) {
    return FOLD(hash, word);
}

static inline uint64_t word_at(const uint8_t *b) {
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

uint64_t hash_bytes(uint64_t hash, Span bytes) {
    const uint8_t *b = (const uint8_t *)bytes.data;
    size_t left = bytes.size;
    for (; left >= 8; left -= 8, b += 8)
        hash = fold(hash, word_at(b));
    for (; left; left--)
        hash = fold(hash, *b++);
    return fold(hash, bytes.size);
}

typedef struct Lanes {
    uint64_t first, second, third, fourth;
} Lanes;

enum { LANES_SIZE = sizeof(Lanes) };

static inline Lanes fold_lanes(Lanes lanes, const uint8_t *b) {
    return (Lanes){fold(lanes.first, word_at(b)), fold(lanes.second, word_at(b + 8)),
                   fold(lanes.third, word_at(b + 16)), fold(lanes.fourth, word_at(b + 24))};
}

static uint64_t join_lanes(uint64_t hash, Lanes lanes, Span bytes) {
    hash = fold(fold(fold(fold(hash, lanes.first), lanes.second), lanes.third), lanes.fourth);
    return hash_bytes(hash, span_skip(bytes, bytes.size / LANES_SIZE * LANES_SIZE));
}

uint64_t hash_in_lanes(uint64_t hash, Span bytes) {
    Lanes lanes = {1, 2, 3, 4};
    for (size_t at = 0; at + LANES_SIZE <= bytes.size; at += LANES_SIZE)
        lanes = fold_lanes(lanes, (const uint8_t *)bytes.data + at);
    return join_lanes(hash, lanes, bytes);
}

WIDE uint64_t hash_quarters_in_lanes(uint64_t hash, Span bytes) {
    typedef uint64_t Words __attribute__((vector_size(LANES_SIZE)));
    size_t size = bytes.size / 4;
    Words sums[4] = {{1, 2, 3, 4}, {1, 2, 3, 4}, {1, 2, 3, 4}, {1, 2, 3, 4}};
    for (size_t at = 0; at + LANES_SIZE <= size; at += LANES_SIZE) {
#pragma GCC unroll 4
        for (size_t quarter = 0; quarter < 4; quarter++) {
            const uint8_t *b = (const uint8_t *)bytes.data + quarter * size + at;
            Words words = {word_at(b), word_at(b + 8), word_at(b + 16), word_at(b + 24)};
            FOLD(sums[quarter], words);
        }
    }
    for (size_t quarter = 0; quarter < 4; quarter++) {
        Words sum = sums[quarter];
        hash = join_lanes(hash, (Lanes){sum[0], sum[1], sum[2], sum[3]},
                          (Span){bytes.data + quarter * size, size});
    }
    return hash;
}
