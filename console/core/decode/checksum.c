#include "decode/checksum.h"

#include <errno.h>
#include <inttypes.h>
#include <ogg/ogg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/hash.h"
#include "base/lines.h"

enum {
    BLOCK_SIZE = CHECKSUM_BLOCK_SIZE,
    KEY_SIZE = sizeof CHECKSUM_KEY - 1,
    DIGIT_COUNT = CHECKSUM_TEXT_SIZE - KEY_SIZE,
    READ_SIZE = 8 * BLOCK_SIZE,
};

static const char *const BLANK_DIGITS = &CHECKSUM_BLANK[KEY_SIZE];

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool begins(Span bytes, const char *magic) {
    return span_common_head(bytes, span_of(magic)) == strlen(magic);
}

/* Returns the offset of the first checksum's digits, or 0. */
static size_t find_digits(Span bytes) {
    for (size_t at = 0; at + CHECKSUM_TEXT_SIZE <= bytes.size; at++)
        if (memcmp(bytes.data + at, CHECKSUM_KEY, KEY_SIZE) == 0)
            return at + KEY_SIZE;
    return 0;
}

/* PNG and Ogg have CRCs of their own, which must follow the digits. */

#define PNG_MAGIC "\x89PNG"
#define PNG_TEXT "tEXtComment\0" CHECKSUM_BLANK
enum { PNG_HEADER_SIZE = 33, PNG_TEXT_SIZE = sizeof PNG_TEXT - 1, PNG_WORD_SIZE = 4 };

static void mend_png(uint8_t *head, size_t size, size_t digits) {
    size_t end = digits + DIGIT_COUNT;
    if (end < PNG_TEXT_SIZE || end + PNG_WORD_SIZE > size)
        return;
    uLong crc = crc32(0, head + end - PNG_TEXT_SIZE, PNG_TEXT_SIZE);
    for (int i = 0; i < PNG_WORD_SIZE; i++)
        head[end + i] = (uint8_t)(crc >> (24 - 8 * i));
}

static void mend_ogg(uint8_t *head, size_t size, size_t digits) {
    enum { FIXED_SIZE = 27 };
    for (size_t at = 0; at + FIXED_SIZE <= size;) {
        ogg_page page = {.header = head + at, .header_len = FIXED_SIZE + head[at + FIXED_SIZE - 1]};
        if ((at += (size_t)page.header_len) > size)
            return;
        page.body = head + at;
        for (long i = FIXED_SIZE; i < page.header_len; i++)
            page.body_len += page.header[i];
        if ((at += (size_t)page.body_len) <= size && at > digits) {
            ogg_page_checksum_set(&page);
            return;
        }
    }
}

static void set_digits(Checksum *sum, size_t offset, const char *digits) {
    memcpy(sum->head + offset, digits, DIGIT_COUNT);
    Span head = {sum->head, sum->head_size};
    if (begins(head, PNG_MAGIC))
        mend_png((uint8_t *)sum->head, head.size, offset);
    else if (begins(head, "OggS"))
        mend_ogg((uint8_t *)sum->head, head.size, offset);
}

void checksum_add(Checksum *sum, int64_t offset, Span bytes) {
    if (offset < BLOCK_SIZE && bytes.size) {
        size_t count = least(bytes.size, BLOCK_SIZE - (size_t)offset), end = (size_t)offset + count;
        memcpy(sum->head + offset, bytes.data, count);
        sum->head_size = end > sum->head_size ? end : sum->head_size;
        bytes = span_skip(bytes, count);
    }
    while (bytes.size) {
        size_t held = sum->rest_size % BLOCK_SIZE, count = least(bytes.size, BLOCK_SIZE - held);
        const char *block = count == BLOCK_SIZE ? bytes.data : sum->waiting;
        if (count < BLOCK_SIZE)
            memcpy(sum->waiting + held, bytes.data, count);
        if (!held && bytes.size >= 4 * BLOCK_SIZE)
            sum->rest_hash =
                hash_quarters_in_lanes(sum->rest_hash, (Span){block, count = 4 * BLOCK_SIZE});
        else if (held + count == BLOCK_SIZE)
            sum->rest_hash = hash_in_lanes(sum->rest_hash, (Span){block, BLOCK_SIZE});
        sum->rest_size += count;
        bytes = span_skip(bytes, count);
    }
}

static void write_digits(const Checksum *sum, char digits[DIGIT_COUNT + 1]) {
    uint64_t hash =
        hash_in_lanes(sum->rest_hash, (Span){sum->waiting, sum->rest_size % BLOCK_SIZE});
    hash = hash_in_lanes(hash, (Span){sum->head, sum->head_size});
    snprintf(digits, DIGIT_COUNT + 1, "%016" PRIx64, hash);
}

/* Returns the bytes to write at `offset`, which last as long as the sum does. */
static Span fill_blank(Checksum *sum, size_t *offset) {
    char digits[DIGIT_COUNT + 1];
    write_digits(sum, digits);
    size_t place = find_digits((Span){sum->head, sum->head_size});
    *offset = place ? 0 : sum->head_size + sum->rest_size - DIGIT_COUNT;
    if (!place)
        return (Span){memcpy(sum->waiting, digits, DIGIT_COUNT), DIGIT_COUNT};
    set_digits(sum, place, digits);
    return (Span){sum->head, sum->head_size};
}

bool checksum_store(Checksum *sum, Sink file) {
    size_t offset;
    Span patch = fill_blank(sum, &offset);
    if (file.seek(file.handle, (int64_t)offset, SEEK_SET) < 0)
        return errno == ESPIPE;
    return file.write(file.handle, patch);
}

static void insert(Buffer *file, size_t offset, Span bytes) {
    size_t moved = file->size - offset;
    buffer_extend(file, bytes.size);
    memmove(file->data + offset + bytes.size, file->data + offset, moved);
    memcpy(file->data + offset, bytes.data, bytes.size);
}

static void add_blank_chunk(Buffer *png) {
    char chunk[PNG_TEXT_SIZE + 2 * PNG_WORD_SIZE] = {0, 0, 0, PNG_TEXT_SIZE - PNG_WORD_SIZE};
    memcpy(chunk + PNG_WORD_SIZE, PNG_TEXT, PNG_TEXT_SIZE);
    insert(png, PNG_HEADER_SIZE, (Span){chunk, sizeof chunk});
}

/* It is the second line. A cart that is made from an output has one there already. */
static void add_blank_comment(Buffer *text) {
    Lines lines = lines_of(buffer_span(text), where_file(""));
    Span first = span_of(""), second;
    lines_next(&lines, &first);
    size_t offset = text->size - lines.rest.size;
    Span line_end = {first.data + first.size, (size_t)(lines.rest.data - first.data) - first.size};
    lines_next(&lines, &second);
    if (find_digits((Span){text->data, text->size - lines.rest.size}))
        return;
    char *comment = line_end.size ? text_printf("-- " CHECKSUM_BLANK "%.*s", SPAN_QUOTE(line_end))
                                  : text_printf("\n-- " CHECKSUM_BLANK "\n");
    insert(text, offset, span_of(comment));
    free(comment);
}

static bool is_our_text(Span file) {
    Lines lines = lines_of(file, where_file(""));
    Span line = span_of("");
    while (!span_strip_comment(line).size && lines_next(&lines, &line)) {
    }
    return span_is(span_take_word(&line), "sprat");
}

static bool read_memory(intptr_t bytes, size_t offset, size_t count, char *out) {
    memcpy(out, (const char *)bytes + offset, count);
    return true;
}

static ByteSource memory_source(Span bytes) {
    return (ByteSource){(intptr_t)bytes.data, bytes.size, read_memory};
}

/* Sums the file as it was with its blank, and gives the digits that it has. Returns false if it has
   none. */
static bool sum_blanked(ByteSource source, Checksum *sum, char digits[DIGIT_COUNT]) {
    char part[READ_SIZE];
    size_t done = least(source.size, BLOCK_SIZE), end = source.size;
    if (end < CHECKSUM_TEXT_SIZE || !source.read(source.handle, 0, done, part))
        return false;
    checksum_add(sum, 0, (Span){part, done});
    size_t place = find_digits((Span){part, done});
    if (place) {
        memcpy(digits, part + place, DIGIT_COUNT);
        set_digits(sum, place, BLANK_DIGITS);
    } else {
        end -= DIGIT_COUNT;
        if (!source.read(source.handle, end - KEY_SIZE, CHECKSUM_TEXT_SIZE, part) ||
            !find_digits((Span){part, CHECKSUM_TEXT_SIZE}))
            return false;
        memcpy(digits, part + KEY_SIZE, DIGIT_COUNT);
    }
    for (size_t count; done < end; done += count) {
        count = least(end - done, READ_SIZE);
        if (!source.read(source.handle, done, count, part))
            return false;
        checksum_add(sum, (int64_t)done, (Span){part, count});
    }
    checksum_add(sum, (int64_t)end, (Span){BLANK_DIGITS, source.size - end});
    return true;
}

void checksum_embed(Buffer *file) {
    if (begins(buffer_span(file), PNG_MAGIC))
        add_blank_chunk(file);
    else if (is_our_text(buffer_span(file)))
        add_blank_comment(file);
    Checksum sum = {0};
    char digits[DIGIT_COUNT];
    if (!sum_blanked(memory_source(buffer_span(file)), &sum, digits))
        return;
    size_t offset;
    Span patch = fill_blank(&sum, &offset);
    memcpy(file->data + offset, patch.data, patch.size);
}

bool checksum_holds_in(ByteSource source) {
    Checksum sum = {0};
    char found[DIGIT_COUNT], expected[DIGIT_COUNT + 1];
    if (!sum_blanked(source, &sum, found))
        return false;
    write_digits(&sum, expected);
    return memcmp(found, expected, DIGIT_COUNT) == 0;
}

bool checksum_holds(Span file) {
    return checksum_holds_in(memory_source(file));
}
