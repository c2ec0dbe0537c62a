#include "decode/deflate.h"

#include <assert.h>
#define ZLIB_CONST
#include <zlib.h>

void deflate_append(Span bytes, DeflateWrapping wrapping, Buffer *out) {
    /* The best level takes minutes over some large files, and gains little on them. */
    enum { SMALL_SIZE = 2 << 20 };
    z_stream stream = {.next_in = (const Bytef *)bytes.data, .avail_in = (uInt)bytes.size};
    deflateInit2(&stream, bytes.size < SMALL_SIZE ? Z_BEST_COMPRESSION : Z_DEFAULT_COMPRESSION,
                 Z_DEFLATED, wrapping, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)bytes.size);
    stream.next_out = (Bytef *)buffer_extend(out, stream.avail_out);
    int status = deflate(&stream, Z_FINISH);
    assert(status == Z_STREAM_END);
    buffer_truncate(out, out->size - stream.avail_out);
    deflateEnd(&stream);
}

bool inflate_append(Span packed, DeflateWrapping wrapping, size_t size, Buffer *out) {
    z_stream stream = {.next_in = (const Bytef *)packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = (Bytef *)buffer_extend(out, size),
                       .avail_out = (uInt)size};
    bool ok = inflateInit2(&stream, wrapping) == Z_OK &&
              inflate(&stream, Z_FINISH) == Z_STREAM_END && !stream.avail_out;
    buffer_truncate(out, out->size - stream.avail_out);
    inflateEnd(&stream);
    return ok;
}

uint32_t deflate_crc(Span bytes) {
    return (uint32_t)crc32(0, (const Bytef *)bytes.data, (uInt)bytes.size);
}
