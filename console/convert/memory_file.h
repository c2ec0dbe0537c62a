/* A file that is only ever in memory, for writers that need to seek. */
#pragma once

#include "base/buffer.h"
#include "base/sink.h"

/* A zeroed one is empty and ready. Release `bytes` with buffer_free(). */
typedef struct MemoryFile {
    Buffer bytes;
    size_t place;
} MemoryFile;

/* The file must stay where it is while the sink is used. */
Sink memory_file_sink(MemoryFile *file);
