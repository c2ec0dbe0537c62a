#include "base/hash.h"

static uint64_t fold(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

uint64_t hash_bytes(uint64_t hash, Span bytes) {
    const uint8_t *b = (const uint8_t *)bytes.data;
    size_t left = bytes.size;
    for (; left >= 8; left -= 8, b += 8)
        hash =
            fold(hash, b[0] | b[1] << 8 | b[2] << 16 | (uint64_t)b[3] << 24 | (uint64_t)b[4] << 32 |
                           (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56);
    for (; left; left--)
        hash = fold(hash, *b++);
    return fold(hash, bytes.size);
}
