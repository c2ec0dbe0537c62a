#include "os/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "os/program.h"

static bool report_errno(Report *report, const char *path, const char *action) {
    return report_error(report, where_file(path), "cannot %s: %s", action, strerror(errno));
}

static bool read_open_file(int descriptor, const char *path, size_t size_max, Buffer *out,
                           Report *report) {
    FileFacts facts = descriptor_facts(descriptor);
    if (facts.type == FILE_IS_MISSING)
        return report_errno(report, path, "read it");
    if (facts.type != FILE_IS_REGULAR)
        return report_error(report, where_file(path), "this is %s; name a file",
                            facts.type == FILE_IS_FOLDER ? "a folder" : "a device or pipe");
    if ((uint64_t)facts.size > size_max)
        return report_error(report, where_file(path), "it is %.1f MiB; the limit is %zu MiB",
                            (double)facts.size / (1 << 20), size_max >> 20);

    size_t start = out->size, size = (size_t)facts.size;
    int64_t count = descriptor_read_at(descriptor, 0, size, buffer_extend(out, size));
    buffer_truncate(out, start + (count < 0 ? 0 : (size_t)count));
    return count >= 0 || report_errno(report, path, "read it");
}

bool file_read(const char *path, size_t size_max, Buffer *out, Report *report) {
    int descriptor = descriptor_open(path, OPEN_TO_READ);
    if (descriptor < 0)
        return report_errno(report, path, "open it");
    bool ok = read_open_file(descriptor, path, size_max, out, report);
    descriptor_close(descriptor);
    return ok;
}

static char *temporary_path(const char *target, int attempt) {
    char *folder = file_folder_prefix(target);
    char *path = text_printf("%s.sprat-%ld-%d.tmp", folder, program_id(), attempt);
    free(folder);
    return path;
}

/* mkstemp would do, but its files ignore the umask. */
static void create_temporary(FileDraft *draft) {
    for (int attempt = 0;; attempt++) {
        draft->temporary = temporary_path(draft->target, attempt);
        draft->descriptor = descriptor_open(draft->temporary, OPEN_NEW);
        if (draft->descriptor >= 0)
            break;
        free(draft->temporary);
        draft->temporary = NULL;
        if (errno != EEXIST)
            break;
    }
}

bool file_draft_open(FileDraft *draft, const char *path, Report *report) {
    char *resolved = path_real(path);
    *draft = (FileDraft){.descriptor = -1,
                         .path = span_copy(span_of(path)),
                         .target = resolved ? resolved : span_copy(span_of(path)),
                         .old_stamp = file_stamp(0, path)};
    FileType type = file_facts(path).type;
    bool exists = type != FILE_IS_MISSING;
    if (exists && type != FILE_IS_REGULAR)
        draft->descriptor = descriptor_open(path, OPEN_TO_WRITE);
    else if (exists ? file_is_writable(path) : errno == ENOENT)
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
        file_copy_permissions(draft->temporary, path);
    return true;
}

static bool write_all(intptr_t descriptor, Span bytes) {
    return descriptor_write((int)descriptor, bytes);
}

bool file_draft_write(FileDraft *draft, Span bytes, Report *report) {
    return write_all(draft->descriptor, bytes) || report_errno(report, draft->path, "write it");
}

static bool copy_range(int from, int to, int64_t start, int64_t end) {
    char bytes[1 << 16];
    bool ok = true;
    for (int64_t count; ok && start < end; start += count) {
        count = end - start < (int64_t)sizeof bytes ? end - start : (int64_t)sizeof bytes;
        ok = descriptor_read_at(from, start, (size_t)count, bytes) == count &&
             descriptor_write_at(to, start, (Span){bytes, (size_t)count});
    }
    return ok;
}

/* Gives the target one more name. Returns NULL if it cannot. */
static char *link_spare_name(const char *target) {
    for (int attempt = 0;; attempt++) {
        char *spare = temporary_path(target, attempt);
        if (file_add_name(target, spare))
            return spare;
        free(spare);
        if (errno != EEXIST)
            return NULL;
    }
}

/* Makes `to` a copy of `from`. It grows first, so that on a full disk it can be left as it was,
 * which `is_intact` then tells. */
static bool rewrite(int from, int to, bool *is_intact) {
    int64_t old_size = descriptor_facts(to).size, size = descriptor_facts(from).size;
    if (!copy_range(from, to, old_size, size)) {
        int cause = errno;
        *is_intact = descriptor_set_size(to, old_size);
        errno = cause;
        return false;
    }
    *is_intact = copy_range(from, to, 0, size < old_size ? size : old_size) &&
                 descriptor_set_size(to, size) && descriptor_flush(to);
    return *is_intact;
}

static bool rewrite_by_path(const char *from_path, const char *to_path, bool *is_intact) {
    int from = descriptor_open(from_path, OPEN_TO_READ);
    int to = from < 0 ? -1 : descriptor_open(to_path, OPEN_TO_WRITE);
    *is_intact = true;
    bool ok = to >= 0 && rewrite(from, to, is_intact);
    int cause = errno;
    if (from >= 0)
        descriptor_close(from);
    if (to >= 0)
        descriptor_close(to);
    errno = cause;
    return ok;
}

/* Hard links share one file, which a rename would leave behind and which cannot be rewritten in one
 * step. So the draft holds the target's name while the shared file is rewritten, and then gives it
 * back. Wherever a kill falls, that name has a whole file. */
static bool replace_linked(const FileDraft *draft) {
    char *spare = link_spare_name(draft->target);
    bool is_intact = false;
    bool ok = spare && file_rename(draft->temporary, draft->target) &&
              rewrite_by_path(draft->target, spare, &is_intact);
    int cause = errno;
    if (is_intact && !file_rename(spare, draft->target)) {
        ok = is_intact = false;
        cause = errno;
    }
    if (spare && !is_intact)
        file_remove(spare);
    free(spare);
    errno = cause;
    return ok;
}

static bool replace_target(FileDraft *draft) {
    if (!descriptor_flush(draft->descriptor))
        return false;
    /* Windows renames no open file. */
    descriptor_close(draft->descriptor);
    draft->descriptor = -1;
    FileFacts old = file_facts(draft->target);
    if (old.type == FILE_IS_REGULAR && old.name_count > 1)
        return replace_linked(draft);
    return file_rename(draft->temporary, draft->target);
}

bool file_draft_commit(FileDraft *draft, Report *report) {
    bool ok = !draft->temporary || replace_target(draft);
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
        descriptor_close(draft->descriptor);
    if (draft->temporary)
        file_remove(draft->temporary);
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
    return descriptor_seek((int)descriptor, offset, whence);
}

Sink file_sink(int descriptor) {
    return (Sink){descriptor, write_all, seek};
}

static bool read_at(intptr_t descriptor, size_t offset, size_t count, char *out) {
    return descriptor_read_at((int)descriptor, (int64_t)offset, count, out) == (int64_t)count;
}

ByteSource file_source(int descriptor, size_t size) {
    return (ByteSource){descriptor, size, read_at};
}

bool file_exists(const char *path) {
    return file_facts(path).type != FILE_IS_MISSING || file_is_symbolic_link(path);
}

bool file_is_folder(const char *path) {
    return file_facts(path).type == FILE_IS_FOLDER;
}

uint64_t file_stamp(uint64_t stamp, const char *path) {
    FileFacts facts = file_facts(path);
    uint64_t parts[] = {facts.changed_time, (uint64_t)facts.size, facts.identity.number};
    return hash_bytes(stamp, (Span){(const char *)parts, sizeof parts});
}

bool facts_are_of_same_file(FileFacts first, FileFacts second) {
    return first.type != FILE_IS_MISSING && first.type == second.type &&
           first.identity.device == second.identity.device &&
           first.identity.number == second.identity.number;
}

bool file_is_same(const char *a, const char *b) {
    return facts_are_of_same_file(file_facts(a), file_facts(b));
}

/* Where the part of the path ends that is a folder already. It is searched from the end, because
 * the first steps of a network path are no folders. */
static char *end_of_existing(char *path) {
    for (char *slash = path + strlen(path) - 1; slash > path; slash--) {
        if (*slash != '/')
            continue;
        *slash = '\0';
        bool exists = file_is_folder(path);
        *slash = '/';
        if (exists)
            return slash;
    }
    return path;
}

bool file_make_folder(const char *path, Report *report) {
    char *partial = text_printf("%s/", path);
    bool ok = true;
    for (char *slash = end_of_existing(partial); ok && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        /* Another run may be making the same folder. */
        if (!file_is_folder(partial) && !folder_create(partial) &&
            (errno != EEXIST || !file_is_folder(partial)))
            ok = report_errno(report, partial, "create this folder");
        *slash = '/';
    }
    free(partial);
    return ok;
}

char *file_real_folder(const char *path) {
    char *prefix = file_folder_prefix(path), *real = path_real(*prefix ? prefix : ".");
    char *folder =
        real ? text_printf("%s%s", real, span_ends_with(span_of(real), "/") ? "" : "/") : NULL;
    free(real);
    free(prefix);
    return folder;
}
