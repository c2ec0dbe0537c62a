#include "convert/zip.h"

#include <string.h>

#include "decode/checksum.h"
#include "decode/deflate.h"

enum {
    VERSION_NEEDED = 20,
    MADE_ON_UNIX = 3 << 8, /* so that a program's mode counts */
    NAME_IS_UTF8 = 1 << 11,
    METHOD_STORED = 0,
    METHOD_DEFLATED = 8,
    FIRST_DAY_OF_1980 = 1 << 5 | 1,
    REGULAR_FILE = 0100000,
    CHECKSUM_FIELD_ID = 'S' | 'p' << 8,
    FIELD_HEADER_SIZE = 4,
};

static void put(Buffer *out, size_t number, int size) {
    for (int i = 0; i < size; i++)
        *buffer_extend(out, 1) = (char)(number >> 8 * i);
}

static void add_entry(Zip *zip, const char *name, Span bytes, ZipMode mode, bool compresses) {
    Buffer deflated = {0}, facts = {0}, *entries = &zip->entries, *directory = &zip->directory;
    if (compresses)
        deflate_append(bytes, DEFLATE_BARE, &deflated);
    bool shrinks = compresses && deflated.size < bytes.size;
    Span stored = shrinks ? buffer_span(&deflated) : bytes;

    /* An entry and its line of the directory both have these. */
    put(&facts, VERSION_NEEDED, 2);
    put(&facts, NAME_IS_UTF8, 2);
    put(&facts, shrinks ? METHOD_DEFLATED : METHOD_STORED, 2);
    put(&facts, 0, 2);
    put(&facts, FIRST_DAY_OF_1980, 2);
    put(&facts, deflate_crc(bytes), 4);
    put(&facts, stored.size, 4);
    put(&facts, bytes.size, 4);
    put(&facts, strlen(name), 2);

    buffer_append_text(directory, "PK\1\2");
    put(directory, MADE_ON_UNIX | VERSION_NEEDED, 2);
    buffer_append_span(directory, buffer_span(&facts));
    /* It has no extra field, comment, disk number or internal attributes. */
    buffer_append(directory, (char[8]){0}, 8);
    put(directory, (size_t)(REGULAR_FILE | mode) << 16, 4);
    put(directory, entries->size, 4);
    buffer_append_text(directory, name);

    /* The checksum must come before any that a stored file has, and outside every CRC. */
    bool has_checksum = zip->count++ == 0;
    buffer_append_text(entries, "PK\3\4");
    buffer_append_span(entries, buffer_span(&facts));
    put(entries, has_checksum ? FIELD_HEADER_SIZE + CHECKSUM_TEXT_SIZE : 0, 2);
    buffer_append_text(entries, name);
    if (has_checksum) {
        put(entries, CHECKSUM_FIELD_ID, 2);
        put(entries, CHECKSUM_TEXT_SIZE, 2);
        buffer_append_text(entries, CHECKSUM_BLANK);
    }
    buffer_append_span(entries, stored);
    buffer_free(&facts);
    buffer_free(&deflated);
}

void zip_add(Zip *zip, const char *name, Span bytes, ZipMode mode) {
    add_entry(zip, name, bytes, mode, true);
}

void zip_add_uncompressed(Zip *zip, const char *name, Span bytes) {
    add_entry(zip, name, bytes, ZIP_FILE, false);
}

void zip_finish(Zip *zip, Buffer *out) {
    buffer_append_span(out, buffer_span(&zip->entries));
    buffer_append_span(out, buffer_span(&zip->directory));
    buffer_append_text(out, "PK\5\6");
    put(out, 0, 4);
    put(out, zip->count, 2);
    put(out, zip->count, 2);
    put(out, zip->directory.size, 4);
    put(out, zip->entries.size, 4);
    put(out, 0, 2);
    buffer_free(&zip->entries);
    buffer_free(&zip->directory);
    zip->count = 0;
}
