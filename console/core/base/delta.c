/* A delta has the size of the part that is compared, and the rest of the new bytes as they are.
   Each block of 64 words that differs then has its number and a mask of the words that differ, and
   each of those a mask of its bytes that differ, and those bytes. */
#include "base/delta.h"

#include "base/packing.h"

enum { WORD_SIZE = sizeof(uint64_t), BLOCK_WORDS = 64, BLOCK_SIZE = BLOCK_WORDS * WORD_SIZE };

static void write_block(const char *base, const char *now, uint32_t block, Buffer *out) {
    char changes[BLOCK_WORDS * (WORD_SIZE + 1) + 1], *end = changes;
    uint64_t word_mask = 0;
    for (size_t word = 0; word < BLOCK_WORDS; word++, base += WORD_SIZE, now += WORD_SIZE) {
        if (memcmp(base, now, WORD_SIZE) == 0)
            continue;
        word_mask |= (uint64_t)1 << word;
        char *mask_place = end++;
        unsigned byte_mask = 0;
        for (int i = 0; i < WORD_SIZE; i++) {
            bool differs = base[i] != now[i];
            byte_mask |= (unsigned)differs << i;
            *end = now[i];
            end += differs;
        }
        *mask_place = (char)byte_mask;
    }
    PACK(out, block);
    PACK(out, word_mask);
    buffer_append(out, changes, (size_t)(end - changes));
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
        uint64_t word_mask;
        UNPACK(&delta, block);
        UNPACK(&delta, word_mask);
        const char *next = delta.data;
        for (; word_mask; word_mask &= word_mask - 1) {
            char *word = out->data + (size_t)block * BLOCK_SIZE +
                         (size_t)__builtin_ctzll(word_mask) * WORD_SIZE;
            for (unsigned byte_mask = (uint8_t)*next++; byte_mask; byte_mask &= byte_mask - 1)
                word[__builtin_ctz(byte_mask)] = *next++;
        }
        unpack_bytes(&delta, (size_t)(next - delta.data));
    }
}
