#define _GNU_SOURCE /* NOLINT: for fallocate() */
#include "os/descriptor.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "os/posix/facts.h"

int descriptor_open(const char *path, OpenMode mode) {
    static const int FLAGS[] = {[OPEN_TO_READ] = O_RDONLY | O_NONBLOCK,
                                [OPEN_TO_WRITE] = O_WRONLY,
                                [OPEN_NEW] = O_RDWR | O_CREAT | O_EXCL};
    return open(path, FLAGS[mode] | O_CLOEXEC, 0666);
}

int descriptor_open_temporary(void) {
    FILE *file = tmpfile();
    if (!file)
        return -1;
    int descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    fclose(file);
    return descriptor;
}

void descriptor_close(int descriptor) {
    close(descriptor);
}

FileFacts descriptor_facts(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 ? facts_from_status(&status) : (FileFacts){0};
}

int64_t descriptor_read_at(int descriptor, int64_t offset, size_t count, char *out) {
    size_t done = 0;
    for (ssize_t got = 1; got && done < count; done += (size_t)got)
        if ((got = pread(descriptor, out + done, count - done, offset + (off_t)done)) < 0)
            return -1;
    return (int64_t)done;
}

bool descriptor_write(int descriptor, Span bytes) {
    while (bytes.size) {
        ssize_t count = write(descriptor, bytes.data, bytes.size);
        if (count < 0)
            return false;
        bytes = span_skip(bytes, (size_t)count);
    }
    return true;
}

bool descriptor_write_at(int descriptor, int64_t offset, Span bytes) {
    for (ssize_t count; bytes.size; offset += count) {
        if ((count = pwrite(descriptor, bytes.data, bytes.size, offset)) < 0)
            return false;
        bytes = span_skip(bytes, (size_t)count);
    }
    return true;
}

int64_t descriptor_seek(int descriptor, int64_t offset, int whence) {
    return lseek(descriptor, offset, whence);
}

bool descriptor_set_size(int descriptor, int64_t size) {
    return ftruncate(descriptor, size) == 0;
}

bool descriptor_flush(int descriptor) {
    return fsync(descriptor) == 0;
}

void descriptor_expect_size(int descriptor, int64_t size) {
#ifdef FALLOC_FL_KEEP_SIZE
    fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, size);
#else
    (void)descriptor, (void)size;
#endif
}

void descriptor_start_flush(int descriptor, int64_t offset) {
#ifdef POSIX_FADV_DONTNEED
    posix_fadvise(descriptor, offset, 0, POSIX_FADV_DONTNEED);
#else
    (void)descriptor, (void)offset;
#endif
}
