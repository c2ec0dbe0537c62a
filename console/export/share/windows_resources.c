#include "export/share/windows_resources.h"

#include <string.h>
#include <utf8proc.h>

#include "convert/label_icon.h"

/* Places in Microsoft's PE format. */
enum {
    HEADER_POINTER_AT = 0x3c,
    SECTION_COUNT_AT = 6,
    OPTIONAL_SIZE_AT = 20,
    OPTIONAL_AT = 24,
    CHECKSUM_AT = OPTIONAL_AT + 64,
    SECTION_SIZE = 40,
    SECTION_ADDRESS_AT = 12,
    SECTION_BYTES_AT = 20,
    DIRECTORY_COUNT_AT = 14,
    DIRECTORY_SIZE = 16,
    ENTRY_SIZE = 8,
    TYPE_ICON = 3,
    TYPE_VERSION = 16,
    BITMAP_WIDTH_AT = 4,
    BITMAP_HEADER_SIZE = 40,
};

enum { ICON_SIZE_MAX = 128 };

typedef struct Resources {
    Buffer *program;
    size_t start, address; /* of their section, in the file and in memory */
} Resources;

/* What lies past the end reads as 0. */
static size_t number_at(Span bytes, size_t at, size_t size) {
    size_t number = 0;
    for (size_t i = size; i-- > 0 && at + size <= bytes.size;)
        number = number << 8 | (uint8_t)bytes.data[at + i];
    return number;
}

static bool find_section(Resources *resources, size_t header) {
    Span file = buffer_span(resources->program);
    size_t section = header + OPTIONAL_AT + number_at(file, header + OPTIONAL_SIZE_AT, 2);
    for (size_t left = number_at(file, header + SECTION_COUNT_AT, 2); left--;
         section += SECTION_SIZE)
        if (span_starts_with(span_skip(file, section), ".rsrc")) {
            resources->start = number_at(file, section + SECTION_BYTES_AT, 4);
            resources->address = number_at(file, section + SECTION_ADDRESS_AT, 4);
            return true;
        }
    return false;
}

static size_t entry_count(const Resources *resources, size_t directory) {
    return number_at(buffer_span(resources->program), directory + DIRECTORY_COUNT_AT, 2);
}

/* An entry is an id, and the place of what it leads to. */
static size_t entry_part(const Resources *resources, size_t directory, size_t index, size_t part) {
    size_t at = directory + DIRECTORY_SIZE + index * ENTRY_SIZE + 4 * part;
    return number_at(buffer_span(resources->program), at, 4) & INT32_MAX;
}

/* The bytes of that type's resource number `index`, or none. The tree goes by type, then by number
   and then by language. */
static Span find_resource(const Resources *resources, size_t type, size_t index) {
    Span file = buffer_span(resources->program);
    size_t root = resources->start;
    for (size_t i = 0; i < entry_count(resources, root); i++) {
        size_t numbers = root + entry_part(resources, root, i, 1);
        if (entry_part(resources, root, i, 0) != type || index >= entry_count(resources, numbers))
            continue;
        size_t languages = root + entry_part(resources, numbers, index, 1);
        size_t leaf = root + entry_part(resources, languages, 0, 1);
        Span rest = span_skip(file, root + number_at(file, leaf, 4) - resources->address);
        size_t size = number_at(file, leaf + 4, 4);
        return (Span){rest.data, size <= rest.size ? size : 0};
    }
    return (Span){0};
}

/* A bitmap is blue first, and from the bottom up. */
static bool paint_icon(Span bitmap, const Cart *cart) {
    size_t size = number_at(bitmap, BITMAP_WIDTH_AT, 4);
    uint8_t rgba[ICON_SIZE_MAX * ICON_SIZE_MAX][4];
    if (size > ICON_SIZE_MAX || bitmap.size < BITMAP_HEADER_SIZE + 4 * size * size)
        return false;
    if (!label_icon(cart, (int)size, *rgba))
        return true;
    uint8_t *out = (uint8_t *)bitmap.data + BITMAP_HEADER_SIZE;
    for (size_t y = size; y-- > 0;)
        for (size_t x = 0; x < size; x++, out += 4) {
            const uint8_t *pixel = rgba[y * size + x];
            memcpy(out, (uint8_t[]){pixel[2], pixel[1], pixel[0], pixel[3]}, 4);
        }
    return true;
}

/* As much as fits in `count` units of UTF-16, with zeros after it. */
static void write_wide(char *out, size_t count, Span text) {
    memset(out, 0, 2 * count);
    utf8proc_int32_t code;
    for (utf8proc_ssize_t size; (size = utf8proc_iterate((const uint8_t *)text.data,
                                                         (utf8proc_ssize_t)text.size, &code)) > 0;
         text = span_skip(text, (size_t)size)) {
        uint16_t units[] = {(uint16_t)(code > 0xffff ? 0xd7c0 + (code >> 10) : code),
                            (uint16_t)(0xdc00 + (code & 0x3ff))};
        size_t used = 1 + (code > 0xffff);
        if (used > count)
            return;
        memcpy(out, units, 2 * used);
        out += 2 * used;
        count -= used;
    }
}

/* The player is called "Sprat", with spaces after it to leave room. */
static bool write_title(Span version, const char *title) {
    static const char OWN_NAME[] = "S\0p\0r\0a\0t\0 ";
    bool has_room = false;
    for (size_t at = 0; at + sizeof OWN_NAME <= version.size; at += 2) {
        if (memcmp(version.data + at, OWN_NAME, sizeof OWN_NAME) != 0)
            continue;
        size_t count = 0;
        while (number_at(version, at + 2 * count, 2))
            count++;
        write_wide((char *)version.data + at, count, span_of(title));
        at += 2 * count;
        has_room = true;
    }
    return has_room;
}

bool windows_resources_set(Buffer *program, const Cart *cart, const char *title) {
    Resources resources = {.program = program};
    size_t header = number_at(buffer_span(program), HEADER_POINTER_AT, 4);
    if (header + CHECKSUM_AT + 4 > program->size || !find_section(&resources, header))
        return false;
    /* It is optional, and a wrong one would make virus scanners suspicious. */
    memset(program->data + header + CHECKSUM_AT, 0, 4);
    Span bitmap;
    for (size_t i = 0; (bitmap = find_resource(&resources, TYPE_ICON, i)).size; i++)
        if (!paint_icon(bitmap, cart))
            return false;
    return write_title(find_resource(&resources, TYPE_VERSION, 0), title);
}
