#include "decode/ogg_chain.h"

#include <ogg/ogg.h>
#include <string.h>

enum {
    SERIAL_AT = 14,
    CHECKSUM_AT = 22,
    FIELD_SIZE = 4,
    FULL_SEGMENT_SIZE = 255,
    FIXED_HEADER_SIZE = 27,
    SEGMENTS_MAX = 255
};

bool ogg_begins(Span bytes) {
    return bytes.size >= FIXED_HEADER_SIZE && memcmp(bytes.data, "OggS", 4) == 0;
}

/* Returns false unless a whole page begins there. libogg's own reader would copy every byte. */
static bool find_page(Span bytes, ogg_page *page) {
    if (!ogg_begins(bytes))
        return false;
    unsigned char *header = (unsigned char *)bytes.data;
    size_t header_size = FIXED_HEADER_SIZE + header[FIXED_HEADER_SIZE - 1], body_size = 0;
    for (size_t i = FIXED_HEADER_SIZE; i < header_size && i < bytes.size; i++)
        body_size += header[i];
    if (header_size + body_size > bytes.size)
        return false;
    *page = (ogg_page){header, (long)header_size, header + header_size, (long)body_size};
    return true;
}

static bool has_right_checksum(const ogg_page *page) {
    unsigned char header[FIXED_HEADER_SIZE + SEGMENTS_MAX];
    ogg_page copy = *page;
    copy.header = memcpy(header, page->header, (size_t)page->header_len);
    ogg_page_checksum_set(&copy);
    return memcmp(header + CHECKSUM_AT, page->header + CHECKSUM_AT, FIELD_SIZE) == 0;
}

OggLink ogg_take_link(Span *rest) {
    OggLink link = {.is_intact = true};
    int64_t granule = 0, largest_granule = 0, next_number = 0;
    size_t at = 0, end = 0, largest_size = 0;
    int serial = 0;
    for (bool is_past_start = false, has_ended = false; at < rest->size;) {
        ogg_page page;
        if (!find_page(span_skip(*rest, at), &page) || !has_right_checksum(&page)) {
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
        end = at += size;
        if (ogg_page_serialno(&page) != serial) {
            link.is_intact &= !has_ended;
            continue;
        }
        link.is_intact &= ogg_page_pageno(&page) == next_number++;
        has_ended = ogg_page_eos(&page);
        if (ogg_page_granulepos(&page) > granule)
            granule = ogg_page_granulepos(&page);
        if (granule == 0) {
            link.header_size = at;
        } else if (size > largest_size) {
            largest_size = size;
            largest_granule = granule;
        }
    }
    link.bytes = (Span){rest->data, link.is_intact ? end : at};
    link.largest_page = granule ? (double)largest_granule / (double)granule : 0;
    *rest = span_skip(*rest, at);
    return link;
}

OggPackets ogg_packets_of(Span link) {
    return (OggPackets){.rest = link, .serial = link.data + SERIAL_AT};
}

bool ogg_take_packet(OggPackets *packets, Buffer *packet) {
    buffer_append(packet, "", 0);
    buffer_truncate(packet, 0);
    while (packets->rest.size) {
        ogg_page page;
        size_t size = 1;
        if (find_page(packets->rest, &page)) {
            bool is_ours = memcmp(page.header + SERIAL_AT, packets->serial, FIELD_SIZE) == 0;
            while (is_ours && FIXED_HEADER_SIZE + packets->segment < page.header_len) {
                size_t segment_size = page.header[FIXED_HEADER_SIZE + packets->segment++];
                buffer_append(packet, page.body + packets->body_at, segment_size);
                packets->body_at += segment_size;
                if (segment_size < FULL_SEGMENT_SIZE)
                    return true;
            }
            size = (size_t)(page.header_len + page.body_len);
        }
        *packets = (OggPackets){.rest = span_skip(packets->rest, size), .serial = packets->serial};
    }
    return false;
}
