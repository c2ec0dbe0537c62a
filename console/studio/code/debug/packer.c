#include "studio/code/debug/packer.h"

#include <assert.h>
#include <zstd.h>

/* A quick one, since a frame waits for it. */
enum { LEVEL = -1 };

static void pack(Span bytes, Buffer *out) {
    size_t start = out->size, room = ZSTD_compressBound(bytes.size);
    size_t size = ZSTD_compress(buffer_extend(out, room), room, bytes.data, bytes.size, LEVEL);
    assert(!ZSTD_isError(size));
    buffer_truncate(out, start + size);
}

static void unpack(Span packed, Buffer *out) {
    size_t size = (size_t)ZSTD_getFrameContentSize(packed.data, packed.size);
    size_t made = ZSTD_decompress(buffer_extend(out, size), size, packed.data, packed.size);
    assert(made == size);
}

const Packer SNAPSHOT_PACKER = {pack, unpack};
