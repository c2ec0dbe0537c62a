/* zlib, on whole buffers. */
#pragma once

#include "base/buffer.h"

/* The values are zlib's `windowBits`. */
typedef enum DeflateWrapping { DEFLATE_BARE = -15, DEFLATE_GZIP = 31 } DeflateWrapping;

void deflate_append(Span bytes, DeflateWrapping wrapping, Buffer *out);
/* Returns false unless `packed` is whole, and gives exactly `size` bytes. */
bool inflate_append(Span packed, DeflateWrapping wrapping, size_t size, Buffer *out);
/* The CRC-32 of zip and PNG. */
uint32_t deflate_crc(Span bytes);
