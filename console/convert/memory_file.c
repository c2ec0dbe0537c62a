#include "convert/memory_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool write_bytes(intptr_t handle, Span bytes) {
    MemoryFile *file = (MemoryFile *)handle;
    if (file->place + bytes.size > file->bytes.size)
        buffer_extend(&file->bytes, file->place + bytes.size - file->bytes.size);
    if (bytes.size)
        memcpy(file->bytes.data + file->place, bytes.data, bytes.size);
    file->place += bytes.size;
    return true;
}

static int64_t seek(intptr_t handle, int64_t offset, int whence) {
    MemoryFile *file = (MemoryFile *)handle;
    offset += (int64_t)(whence == SEEK_CUR   ? file->place
                        : whence == SEEK_END ? file->bytes.size
                                             : 0);
    if (offset < 0 || offset > (int64_t)file->bytes.size) {
        errno = EINVAL;
        return -1;
    }
    file->place = (size_t)offset;
    return offset;
}

Sink memory_file_sink(MemoryFile *file) {
    return (Sink){(intptr_t)file, write_bytes, seek};
}
