/* Zip archives, made in memory. The same files give the same bytes. */
#pragma once

#include "base/buffer.h"

/* A zeroed Zip is empty and ready. It holds up to 65,535 files and 4 GiB. */
typedef struct Zip {
    Buffer entries, directory;
    unsigned count;
} Zip;

typedef enum ZipMode { ZIP_FILE = 0644, ZIP_PROGRAM = 0755 } ZipMode;

/* `name` is UTF-8, with `/` between folders. */
void zip_add(Zip *zip, const char *name, Span bytes, ZipMode mode);
/* For sound, which takes long to deflate and gains little. */
void zip_add_uncompressed(Zip *zip, const char *name, Span bytes);
/* Appends the archive, which has a place for the checksum, and releases `zip`. */
void zip_finish(Zip *zip, Buffer *out);
