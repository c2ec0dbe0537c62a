/* A delta has the size of the part that is compared, the rest of the new bytes as they are, and
   for each block of 64 words that differs: its number, a mask of the words that differ, and those
   words. */
#include "base/delta.h"

#include "base/packing.h"

enum { WORD_SIZE = sizeof(uint64_t), BLOCK_WORDS = 64, BLOCK_SIZE = BLOCK_WORDS * WORD_SIZE };

static void write_block(const char *base, const char *now, uint32_t block, Buffer *out) {
    uint64_t words[BLOCK_WORDS + 1], mask = 0;
    size_t count = 0;
    for (size_t i = 0; i < BLOCK_WORDS; i++) {
        uint64_t old;
        memcpy(&old, base + i * WORD_SIZE, WORD_SIZE);
        memcpy(&words[count], now + i * WORD_SIZE, WORD_SIZE);
        bool differs = old != words[count];
        mask |= (uint64_t)differs << i;
        count += differs;
    }
    PACK(out, block);
    PACK(out, mask);
    buffer_append(out, words, count * WORD_SIZE);
}

void delta_write(Span base, Span now, Buffer *out) {
    size_t compared = (base.size < now.size ? base.size : now.size) / BLOCK_SIZE * BLOCK_SIZE;
    PACK(out, compared);
    pack_span(out, span_skip(now, compared));
    for (size_t at = 0; at < compared; at += BLOCK_SIZE)
        if (memcmp(base.data + at, now.data + at, BLOCK_SIZE) != 0)
            write_block(base.data + at, now.data + at, (uint32_t)(at / BLOCK_SIZE), out);
}

void delta_apply(Span base, Span delta, Buffer *out) {
    size_t compared;
    UNPACK(&delta, compared);
    buffer_truncate(out, 0);
    buffer_append(out, base.data, compared);
    buffer_append_span(out, unpack_span(&delta));
    while (delta.size) {
        uint32_t block;
        uint64_t mask;
        UNPACK(&delta, block);
        UNPACK(&delta, mask);
        const char *word =
            unpack_bytes(&delta, (size_t)__builtin_popcountll(mask) * WORD_SIZE).data;
        char *to = out->data + (size_t)block * BLOCK_SIZE;
        for (; mask; mask &= mask - 1, word += WORD_SIZE)
            memcpy(to + (size_t)__builtin_ctzll(mask) * WORD_SIZE, word, WORD_SIZE);
    }
}
