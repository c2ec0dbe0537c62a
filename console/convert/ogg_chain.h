/* An Ogg file may be several joined end to end, of which libsndfile reads only the first. This
   parts them by their pages, without decoding. */
#pragma once

#include "base/span.h"

typedef struct OggLink {
    Span bytes;
    size_t header_size;  /* of the pages before the sound, which hold the tags */
    double largest_page; /* where that begins, from 0 at the sound's start to 1 at its end */
    bool is_intact;      /* no page is missing or cut short, and every checksum is right */
} OggLink;

bool ogg_begins(Span bytes);
/* Takes the next link off `rest`, which must begin as an Ogg. Bytes that are no page, such as a
   tag at the end, stay with the link before them. */
OggLink ogg_take_link(Span *rest);
