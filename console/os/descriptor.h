/* Files that are open, each known by a number. A call that fails sets errno. */
#pragma once

#include "base/sink.h"
#include "os/path.h"

typedef enum OpenMode {
    OPEN_TO_READ,  /* without waiting, if it is a pipe */
    OPEN_TO_WRITE, /* what exists, without emptying it */
    OPEN_NEW,      /* to read and write; EEXIST if the name is taken */
} OpenMode;

/* Each returns -1 if it fails. The second is a file without a name, which goes when it is closed.
 */
int descriptor_open(const char *path, OpenMode mode);
int descriptor_open_temporary(void);
void descriptor_close(int descriptor);

FileFacts descriptor_facts(int descriptor);
/* Returns how many bytes it read, which is fewer than `count` only at the end, or -1. */
int64_t descriptor_read_at(int descriptor, int64_t offset, size_t count, char *out);
bool descriptor_write(int descriptor, Span bytes);
bool descriptor_write_at(int descriptor, int64_t offset, Span bytes);
/* As in Sink. */
int64_t descriptor_seek(int descriptor, int64_t offset, int whence);
bool descriptor_set_size(int descriptor, int64_t size);
/* Returns once all of it is on the disk. */
bool descriptor_flush(int descriptor);
/* Tells the system that the file will grow to at least that size, which makes writing it cheaper.
 */
void descriptor_expect_size(int descriptor, int64_t size);
/* Sets the disk to work on what lies past `offset`, and does not wait. */
void descriptor_start_flush(int descriptor, int64_t offset);
