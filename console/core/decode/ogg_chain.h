/* An Ogg file may be several joined end to end, of which libsndfile reads only the first. This
   parts them by their pages, and walks through packets, without decoding. */
#pragma once

#include "base/buffer.h"

typedef struct OggLink {
    Span bytes;
    size_t header_size;  /* of the pages before the sound, which hold the tags */
    double largest_page; /* where that ends, from 0 at the sound's start to 1 at its end */
    bool is_intact;      /* no page is missing or cut short, and every checksum is right */
} OggLink;

bool ogg_begins(Span bytes);
/* Takes the next link off `rest`, which must begin as an Ogg. What follows its last page and
   is no page, such as an ID3 tag, is dropped. */
OggLink ogg_take_link(Span *rest);

/* A place among the packets of a link's first stream. A copy is a bookmark. */
typedef struct OggPackets {
    Span rest; /* from the present page on */
    const char *serial;
    int segment;    /* the next in that page */
    size_t body_at; /* where that segment lies among the page's */
} OggPackets;

/* `link` must begin as an Ogg. */
OggPackets ogg_packets_of(Span link);
/* Replaces what `packet` holds with the next one. Returns false at the end. */
bool ogg_take_packet(OggPackets *packets, Buffer *packet);
