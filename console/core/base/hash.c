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

uint64_t hash_in_lanes(uint64_t hash, Span bytes) {
    const uint8_t *b = (const uint8_t *)bytes.data;
    size_t left = bytes.size;
    uint64_t first = 1, second = 2, third = 3, fourth = 4;
    for (; left >= 32; left -= 32, b += 32) {
        first = fold(first, word_at(b));
        second = fold(second, word_at(b + 8));
        third = fold(third, word_at(b + 16));
        fourth = fold(fourth, word_at(b + 24));
    }
    hash = fold(fold(fold(fold(hash, first), second), third), fourth);
    return hash_bytes(hash, (Span){(const char *)b, left});
}
