#include "convert/ogg_chain.h"

#include <ogg/ogg.h>
#include <string.h>

enum { CHECKSUM_AT = 22, CHECKSUM_SIZE = 4, FIXED_HEADER_SIZE = 27, SEGMENTS_MAX = 255 };

bool ogg_begins(Span bytes) {
    return bytes.size >= FIXED_HEADER_SIZE && memcmp(bytes.data, "OggS", 4) == 0;
}

/* Returns false unless a whole, undamaged page begins there. libogg's own reader would copy every
   byte. `header` is room for the page's, which checking it writes to. */
static bool read_page(Span bytes, unsigned char *header, ogg_page *page) {
    if (!ogg_begins(bytes))
        return false;
    size_t header_size = FIXED_HEADER_SIZE + (uint8_t)bytes.data[FIXED_HEADER_SIZE - 1];
    size_t body_size = 0;
    for (size_t i = FIXED_HEADER_SIZE; i < header_size && i < bytes.size; i++)
        body_size += (uint8_t)bytes.data[i];
    if (header_size + body_size > bytes.size)
        return false;
    *page = (ogg_page){memcpy(header, bytes.data, header_size), (long)header_size,
                       (unsigned char *)bytes.data + header_size, (long)body_size};
    ogg_page_checksum_set(page);
    return memcmp(header + CHECKSUM_AT, bytes.data + CHECKSUM_AT, CHECKSUM_SIZE) == 0;
}

OggLink ogg_take_link(Span *rest) {
    OggLink link = {.is_intact = true};
    unsigned char header[FIXED_HEADER_SIZE + SEGMENTS_MAX];
    int64_t granule = 0, largest_granule = 0, next_number = 0;
    size_t at = 0, largest_size = 0;
    int serial = 0;
    for (bool is_past_start = false, has_ended = false; at < rest->size;) {
        ogg_page page;
        if (!read_page(span_skip(*rest, at), header, &page)) {
            link.is_intact &= has_ended;
            const char *next = memchr(rest->data + at + 1, 'O', rest->size - at - 1);
            at = next ? (size_t)(next - rest->data) : rest->size;
            continue;
        }
        if (ogg_page_bos(&page) && is_past_start)
            break;
        is_past_start |= !ogg_page_bos(&page);
        if (at == 0)
            serial = ogg_page_serialno(&page);
        size_t size = (size_t)(page.header_len + page.body_len);
        at += size;
        if (ogg_page_serialno(&page) != serial) {
            link.is_intact &= !has_ended;
            continue;
        }
        link.is_intact &= ogg_page_pageno(&page) == next_number++;
        has_ended = ogg_page_eos(&page);
        if (granule == 0 && ogg_page_granulepos(&page) <= 0) {
            link.header_size = at;
        } else if (size > largest_size) {
            largest_size = size;
            largest_granule = granule;
        }
        if (ogg_page_granulepos(&page) > granule)
            granule = ogg_page_granulepos(&page);
    }
    link.bytes = (Span){rest->data, at};
    link.largest_page = granule ? (double)largest_granule / (double)granule : 0;
    *rest = span_skip(*rest, at);
    return link;
}
