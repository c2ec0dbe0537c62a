#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static bool report_errno(Report *report, const char *path, const char *action) {
    return report_error(report, where_file(path), "cannot %s: %s", action, strerror(errno));
}

static bool read_open_file(int descriptor, const char *path, size_t size_max, Buffer *out,
                           Report *report) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return report_errno(report, path, "read it");
    if (!S_ISREG(status.st_mode))
        return report_error(report, where_file(path), "this is %s; name a file",
                            S_ISDIR(status.st_mode) ? "a folder" : "a device or pipe");
    if ((uint64_t)status.st_size > size_max)
        return report_error(report, where_file(path), "it is %.1f MiB; the limit is %zu MiB",
                            (double)status.st_size / (1 << 20), size_max >> 20);

    size_t start = out->size, size = (size_t)status.st_size, done = 0;
    char *room = buffer_extend(out, size);
    ssize_t count = 1;
    while (done < size && (count = read(descriptor, room + done, size - done)) > 0)
        done += (size_t)count;
    buffer_truncate(out, start + done);
    return count >= 0 || report_errno(report, path, "read it");
}

bool file_read(const char *path, size_t size_max, Buffer *out, Report *report) {
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return report_errno(report, path, "open it");
    bool ok = read_open_file(descriptor, path, size_max, out, report);
    close(descriptor);
    return ok;
}

static char *temporary_path(const char *target, int attempt) {
    char *folder = file_folder_prefix(target);
    char *path = text_printf("%s.sprat-%ld-%d.tmp", folder, (long)getpid(), attempt);
    free(folder);
    return path;
}

/* mkstemp would do, but its files ignore the umask. */
static void create_temporary(FileDraft *draft) {
    for (int attempt = 0;; attempt++) {
        draft->temporary = temporary_path(draft->target, attempt);
        draft->descriptor = open(draft->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (draft->descriptor >= 0)
            break;
        free(draft->temporary);
        draft->temporary = NULL;
        if (errno != EEXIST)
            break;
    }
}

bool file_draft_open(FileDraft *draft, const char *path, Report *report) {
    char *resolved = realpath(path, NULL);
    *draft = (FileDraft){.descriptor = -1,
                         .path = span_copy(span_of(path)),
                         .target = resolved ? resolved : span_copy(span_of(path)),
                         .old_stamp = file_stamp(0, path)};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        draft->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else if (exists ? access(path, W_OK) == 0 : errno == ENOENT)
        create_temporary(draft);

    if (draft->descriptor < 0) {
        if (errno == ENOENT)
            report_error(report, where_file(path), "its folder does not exist; create that first");
        else
            report_errno(report, path, "write it");
        file_draft_discard(draft);
        return false;
    }
    if (exists && draft->temporary)
        fchmod(draft->descriptor, old.st_mode & 0777);
    return true;
}

static bool write_all(intptr_t descriptor, Span bytes) {
    while (bytes.size) {
        ssize_t count = write((int)descriptor, bytes.data, bytes.size);
        if (count < 0)
            return false;
        bytes = span_skip(bytes, (size_t)count);
    }
    return true;
}

bool file_draft_write(FileDraft *draft, Span bytes, Report *report) {
    return write_all(draft->descriptor, bytes) || report_errno(report, draft->path, "write it");
}

static bool copy_range(int from, int to, off_t start, off_t end) {
    char bytes[1 << 16];
    for (ssize_t count; start < end; start += count) {
        size_t wanted = end - start < (off_t)sizeof bytes ? (size_t)(end - start) : sizeof bytes;
        if ((count = pread(from, bytes, wanted, start)) <= 0 ||
            (count = pwrite(to, bytes, (size_t)count, start)) <= 0)
            return false;
    }
    return true;
}

/* Gives the target one more name. Returns NULL if it cannot. */
static char *link_spare_name(const char *target) {
    for (int attempt = 0;; attempt++) {
        char *spare = temporary_path(target, attempt);
        if (link(target, spare) == 0)
            return spare;
        free(spare);
        if (errno != EEXIST)
            return NULL;
    }
}

/* Makes the file `shared` a copy of the draft. It grows first, so that on a full disk it can be
 * left as it was, which `is_intact` then tells. */
static bool rewrite_shared(const FileDraft *draft, int shared, bool *is_intact) {
    off_t old_size = lseek(shared, 0, SEEK_END), size = lseek(draft->descriptor, 0, SEEK_END);
    if (!copy_range(draft->descriptor, shared, old_size, size)) {
        int cause = errno;
        *is_intact = ftruncate(shared, old_size) == 0;
        errno = cause;
        return false;
    }
    *is_intact = copy_range(draft->descriptor, shared, 0, size < old_size ? size : old_size) &&
                 ftruncate(shared, size) == 0 && fsync(shared) == 0;
    return *is_intact;
}

/* Hard links share one file, which a rename would leave behind and which cannot be rewritten in one
 * step. So the draft holds the target's name while the shared file is rewritten, and then gives it
 * back. Wherever a kill falls, that name has a whole file. */
static bool replace_linked(const FileDraft *draft) {
    int shared = open(draft->target, O_WRONLY | O_CLOEXEC);
    char *spare = shared < 0 ? NULL : link_spare_name(draft->target);
    bool is_intact = false;
    bool ok = spare && rename(draft->temporary, draft->target) == 0 &&
              rewrite_shared(draft, shared, &is_intact);
    int cause = errno;
    if (is_intact && rename(spare, draft->target) != 0) {
        ok = is_intact = false;
        cause = errno;
    }
    if (spare && !is_intact)
        unlink(spare);
    if (shared >= 0)
        close(shared);
    free(spare);
    errno = cause;
    return ok;
}

static bool replace_target(const FileDraft *draft) {
    struct stat old;
    if (stat(draft->target, &old) == 0 && S_ISREG(old.st_mode) && old.st_nlink > 1)
        return replace_linked(draft);
    return rename(draft->temporary, draft->target) == 0;
}

bool file_draft_commit(FileDraft *draft, Report *report) {
    bool ok = !draft->temporary || (fsync(draft->descriptor) == 0 && replace_target(draft));
    if (ok) {
        free(draft->temporary);
        draft->temporary = NULL;
    } else {
        report_errno(report, draft->path, "write it");
    }
    file_draft_discard(draft);
    return ok;
}

void file_draft_discard(FileDraft *draft) {
    if (draft->descriptor >= 0)
        close(draft->descriptor);
    if (draft->temporary)
        unlink(draft->temporary);
    free(draft->temporary);
    free(draft->target);
    free(draft->path);
    *draft = (FileDraft){.descriptor = -1};
}

bool file_write(const char *path, Span bytes, Report *report) {
    FileDraft draft;
    if (!file_draft_open(&draft, path, report))
        return false;
    if (file_draft_write(&draft, bytes, report))
        return file_draft_commit(&draft, report);
    file_draft_discard(&draft);
    return false;
}

static int64_t seek(intptr_t descriptor, int64_t offset, int whence) {
    return lseek((int)descriptor, offset, whence);
}

Sink file_sink(int descriptor) {
    return (Sink){descriptor, write_all, seek};
}

static bool read_at(intptr_t descriptor, size_t offset, size_t count, char *out) {
    return pread((int)descriptor, out, count, (off_t)offset) == (ssize_t)count;
}

ByteSource file_source(int descriptor, size_t size) {
    return (ByteSource){descriptor, size, read_at};
}

bool file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

uint64_t file_stamp(uint64_t stamp, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    int64_t facts[] = {status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
                       (int64_t)status.st_ino};
    return hash_bytes(stamp, (Span){(const char *)facts, sizeof facts});
}

bool file_is_same(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_make_folder(const char *path, Report *report) {
    char *partial = text_printf("%s/", path);
    bool ok = true;
    for (char *slash = strchr(partial + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        /* Another run may be making the same folder. */
        if (!file_is_folder(partial) && mkdir(partial, 0777) != 0 &&
            (errno != EEXIST || !file_is_folder(partial)))
            ok = report_errno(report, partial, "create this folder");
        *slash = '/';
    }
    free(partial);
    return ok;
}

char *file_real_folder(const char *path) {
    char *prefix = file_folder_prefix(path), *real = realpath(*prefix ? prefix : ".", NULL);
    char *folder = real ? text_printf("%s/", strcmp(real, "/") == 0 ? "" : real) : NULL;
    free(real);
    free(prefix);
    return folder;
}
