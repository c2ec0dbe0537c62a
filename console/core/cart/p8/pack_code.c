/* PICO-8's `pxa` compression, which image.c unpacks. A byte is a place in a list of the bytes most
   lately used, a run is a copy of earlier text, and a block is plain bytes. The cheapest mix is
   found as a shortest path, in which each place carries the list as its best path leaves it. */
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "cart/p8/p8.h"

enum {
    HEADER_SIZE = 8,
    RUN_MIN = 3,
    /* Past these, looking further gains next to nothing. */
    CANDIDATES_MAX = 4096,
    RUN_LENGTHS_TRIED = 48,
    RUN_MAX = 1024,
    BIT = 2, /* costs are in halves */
    BLOCK_BITS = BIT * (13 + 8),
    HASH_SIZE = 1 << 15,
};

/* A run's distance has 5, 10 or 15 bits. */
enum { REACH_COUNT = 3 };
static const int REACH_BITS[REACH_COUNT] = {5, 10, 15};

/* The bytes, the most lately used first. */
typedef struct Recent {
    uint8_t bytes[256];
} Recent;

static Recent first_recent(void) {
    Recent recent;
    for (int i = 0; i < 256; i++)
        recent.bytes[i] = (uint8_t)i;
    return recent;
}

static int place_of(const Recent *recent, uint8_t byte) {
    return (int)((const uint8_t *)memchr(recent->bytes, byte, sizeof *recent) - recent->bytes);
}

static void use_byte(Recent *recent, uint8_t byte) {
    memmove(recent->bytes + 1, recent->bytes, (size_t)place_of(recent, byte));
    recent->bytes[0] = byte;
}

static int width_of(int place) {
    return 31 - __builtin_clz((unsigned)place + 16);
}

typedef struct Run {
    int length, distance;
} Run;

/* How the text up to some place is best spelt: its last piece. */
typedef struct Piece {
    int bits; /* the cost of all the text so far */
    int length;
    int distance; /* 0 for a byte, and -1 for a block */
} Piece;

typedef struct Packer {
    const uint8_t *text;
    int size;
    Run (*runs)[REACH_COUNT]; /* the longest at each place, within each reach */
    Recent *recents;
    Piece *pieces;
} Packer;

static void find_runs(Packer *packer) {
    const uint8_t *text = packer->text;
    int *latest = memory_new(HASH_SIZE, sizeof *latest);
    int *earlier = memory_new((size_t)packer->size + 1, sizeof *earlier); /* each plus 1 */
    for (int at = 0; at + RUN_MIN <= packer->size; at++) {
        int hash = (text[at] * 1089 + text[at + 1] * 33 + text[at + 2]) % HASH_SIZE;
        int most = int_min(packer->size - at, RUN_MAX), longest = RUN_MIN - 1;
        for (int from = latest[hash] - 1, tries = 0;
             from >= 0 && at - from <= 1 << 15 && tries < CANDIDATES_MAX && longest < most;
             from = earlier[from] - 1, tries++) {
            int length = 0, distance = at - from;
            while (text[from + longest] == text[at + longest] && length < most &&
                   text[from + length] == text[at + length])
                length++;
            if (length <= longest)
                continue;
            longest = length;
            packer->runs[at][(distance > 1 << 5) + (distance > 1 << 10)] = (Run){length, distance};
        }
        earlier[at] = latest[hash];
        latest[hash] = at + 1;
    }
    free(earlier);
    free(latest);
}

static void consider(Packer *packer, int end, Piece piece) {
    if (piece.bits <= packer->pieces[end].bits)
        packer->pieces[end] = piece;
}

static void consider_runs(Packer *packer, int at) {
    for (int reach = 0; reach < REACH_COUNT; reach++) {
        Run run = packer->runs[at][reach];
        int bits = packer->pieces[at].bits +
                   BIT * ((reach == REACH_COUNT - 1 ? 2 : 3) + REACH_BITS[reach]);
        for (int length = RUN_MIN; length <= run.length; length++) {
            length = length > RUN_LENGTHS_TRIED ? run.length : length;
            consider(packer, at + length,
                     (Piece){bits + BIT * 3 * ((length - RUN_MIN) / 7 + 1), length, run.distance});
        }
    }
}

/* It takes 2 * width - 2 bits. A rare byte is counted as a little less, since its next use gains.
 */
static int byte_cost(int place) {
    return BIT * 3 * width_of(place) / 2;
}

static void find_path(Packer *packer) {
    for (int at = 1; at <= packer->size; at++)
        packer->pieces[at].bits = INT32_MAX;
    Piece block = {INT32_MAX / 2, 0, -1};
    for (int at = 0; at < packer->size; at++) {
        int bits = packer->pieces[at].bits;
        Piece last = packer->pieces[at];
        Recent *recent = &packer->recents[at];
        *recent = at ? recent[-last.length] : first_recent();
        if (at && last.distance == 0)
            use_byte(recent, packer->text[at - 1]);
        consider(packer, at + 1,
                 (Piece){bits + byte_cost(place_of(recent, packer->text[at])), 1, 0});
        consider_runs(packer, at);
        block = bits + BLOCK_BITS < block.bits ? (Piece){bits + BLOCK_BITS, 0, -1} : block;
        block.bits += BIT * 8;
        block.length++;
        consider(packer, at + 1, block);
    }
}

typedef struct BitWriter {
    Buffer bytes;
    size_t count;
    Recent recent;
} BitWriter;

static void put_bits(BitWriter *writer, unsigned value, int count) {
    for (int i = 0; i < count; i++, writer->count++) {
        if (writer->count % 8 == 0)
            *buffer_extend(&writer->bytes, 1) = 0;
        ((uint8_t *)writer->bytes.data)[writer->count / 8] |= (value >> i & 1) << writer->count % 8;
    }
}

static void put_byte(BitWriter *writer, uint8_t byte) {
    int place = place_of(&writer->recent, byte), width = width_of(place);
    put_bits(writer, ~0u, width - 3);
    put_bits(writer, 0, 1);
    put_bits(writer, (unsigned)place + 16, width);
    use_byte(&writer->recent, byte);
}

static void put_piece(BitWriter *writer, const uint8_t *text, Piece piece) {
    if (piece.distance == 0) {
        put_byte(writer, *text);
    } else if (piece.distance < 0) {
        put_bits(writer, 2, 13);
        for (int i = 0; i <= piece.length; i++)
            put_bits(writer, i < piece.length ? text[i] : 0, 8);
    } else {
        int reach = (piece.distance > 1 << 5) + (piece.distance > 1 << 10);
        put_bits(writer, (const unsigned[]){6, 2, 0}[reach], reach == REACH_COUNT - 1 ? 2 : 3);
        put_bits(writer, (unsigned)piece.distance - 1, REACH_BITS[reach]);
        for (int rest = piece.length - RUN_MIN; rest >= 0; rest -= 7)
            put_bits(writer, (unsigned)int_min(rest, 7), 3);
    }
}

static Buffer write_path(Packer *packer) {
    int *ends = memory_new((size_t)packer->size + 1, sizeof *ends);
    for (int end = packer->size; end > 0; end -= packer->pieces[end].length)
        ends[end - packer->pieces[end].length] = end;
    BitWriter writer = {.recent = first_recent()};
    for (int at = 0; at < packer->size; at = ends[at])
        put_piece(&writer, packer->text + at, packer->pieces[ends[at]]);
    free(ends);
    return writer.bytes;
}

void p8_pack_code(Span codes, Buffer *out) {
    size_t count = codes.size + 1;
    Packer packer = {(const uint8_t *)codes.data, (int)codes.size,
                     memory_new(count, sizeof *packer.runs), memory_new(count, sizeof(Recent)),
                     memory_new(count, sizeof(Piece))};
    find_runs(&packer);
    find_path(&packer);
    Buffer packed = write_path(&packer);
    size_t total = packed.size + HEADER_SIZE;
    uint8_t header[HEADER_SIZE] = {0,
                                   'p',
                                   'x',
                                   'a',
                                   (uint8_t)(codes.size >> 8),
                                   (uint8_t)codes.size,
                                   (uint8_t)(total >> 8),
                                   (uint8_t)total};
    buffer_append(out, header, sizeof header);
    buffer_append_span(out, buffer_span(&packed));
    buffer_free(&packed);
    free(packer.runs);
    free(packer.recents);
    free(packer.pieces);
}
