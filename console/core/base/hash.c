#include "base/hash.h"

static uint64_t fold(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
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

uint64_t hash_halves_in_lanes(uint64_t hash, Span bytes) {
    Span early = {bytes.data, bytes.size / 2}, late = span_skip(bytes, early.size);
    Lanes one = {1, 2, 3, 4}, other = one;
    for (size_t at = 0; at + LANES_SIZE <= early.size; at += LANES_SIZE) {
        one = fold_lanes(one, (const uint8_t *)early.data + at);
        other = fold_lanes(other, (const uint8_t *)late.data + at);
    }
    return join_lanes(join_lanes(hash, one, early), other, late);
}
