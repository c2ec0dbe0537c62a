/* Whole files, read within a limit and replaced atomically. Failures are reported by path. */
#pragma once

#include "base/file_name.h"
#include "base/report.h"
#include "os/descriptor.h"

/* Appends a regular file to `out`. One larger than `size_max` is refused before it is read. */
bool file_read(const char *path, size_t size_max, Buffer *out, Report *report);

/* Replaces `path` with `bytes`: afterwards it is wholly old or wholly new. Its other names, if it
 * has hard links, follow. */
bool file_write(const char *path, Span bytes, Report *report);

/* The same for output that is streamed: write to `descriptor`, then commit or discard. */
typedef struct FileDraft {
    int descriptor;
    char *path;         /* as the user gave it */
    char *target;       /* with links resolved, so that a link stays a link */
    char *temporary;    /* beside the target; NULL when writing straight to a device or pipe */
    uint64_t old_stamp; /* file_stamp() of what was there at the start */
} FileDraft;

bool file_draft_open(FileDraft *draft, const char *path, Report *report);
bool file_draft_write(FileDraft *draft, Span bytes, Report *report);
/* Both close and release the draft. */
bool file_draft_commit(FileDraft *draft, Report *report);
void file_draft_discard(FileDraft *draft);

/* An open file, for code that knows nothing of files. */
Sink file_sink(int descriptor);
ByteSource file_source(int descriptor, size_t size);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
/* True when both exist and are one file, under whatever names. */
bool file_is_same(const char *a, const char *b);
bool facts_are_of_same_file(FileFacts first, FileFacts second);
/* Folds its time, size and identity into `stamp`, which a save therefore changes. */
uint64_t file_stamp(uint64_t stamp, const char *path);
/* Creates the folder and any missing parents. */
bool file_make_folder(const char *path, Report *report);
/* The folder that holds `path`, with links resolved and a slash at its end, so that it begins the
   real path of all that is inside. Returns NULL and sets errno if it is missing. Release with
   free(). */
char *file_real_folder(const char *path);
