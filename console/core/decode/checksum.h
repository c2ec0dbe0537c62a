/* The checksum that each of Sprat's outputs carries, by which it is known to be unchanged. A format
   takes part by holding CHECKSUM_BLANK, as a comment or a tag, in its first CHECKSUM_BLOCK_SIZE
   bytes or as its very last. docs/outputs.md has the definition, which must never alter. */
#pragma once

#include "base/buffer.h"
#include "base/sink.h"

#define CHECKSUM_KEY "sprat-checksum="
#define CHECKSUM_BLANK CHECKSUM_KEY "0000000000000000"

enum {
    CHECKSUM_BLOCK_SIZE = 1 << 14,
    CHECKSUM_TEXT_SIZE = sizeof CHECKSUM_BLANK - 1,
    CHECKSUM_LINE_SIZE_MAX = CHECKSUM_TEXT_SIZE + 5, /* what a text grows by */
};

/* Fills in the checksum of a whole file. A PNG, or a text format of ours, is given a place for it.
 */
void checksum_embed(Buffer *file);
/* Whether the file carries a checksum, and is as it was when it got it. */
bool checksum_holds(Span file);
bool checksum_holds_in(ByteSource source);

/* For a file that is streamed, which need then never be read back. A zeroed one is ready. */
typedef struct Checksum {
    char head[CHECKSUM_BLOCK_SIZE], waiting[CHECKSUM_BLOCK_SIZE];
    size_t head_size, rest_size;
    uint64_t rest_hash;
} Checksum;

/* Takes note of a write. The first block may be written over; the rest must come in order. */
void checksum_add(Checksum *sum, int64_t offset, Span bytes);
/* Fills in the blank of the finished file. One that has gone down a pipe stays blank. Returns false
   with errno set. */
bool checksum_store(Checksum *sum, Sink file);
