/* What lies at a host's path. A call that fails sets errno.

   Inside Sprat a host's path is UTF-8 with `/` between its steps, on every system, so that
   base/file_name.h serves both it and a name inside a cart. Only a host's path can be absolute. */
#pragma once

#include "base/span.h"

/* Puts a path that was typed, dropped or given as an argument into that form, and returns it. */
char *path_from_host(char *path);
bool path_is_absolute(const char *path);
/* The absolute path with links resolved, or NULL if nothing is there. Release with free(). */
char *path_real(const char *path);

typedef enum FileType {
    FILE_IS_MISSING,
    FILE_IS_REGULAR,
    FILE_IS_FOLDER,
    FILE_IS_DISK,
    FILE_IS_STREAM, /* a pipe, a terminal or another device */
} FileType;

/* The same under each of a file's names. */
typedef struct FileIdentity {
    uint64_t device, number;
} FileIdentity;

typedef struct FileFacts {
    FileType type;
    FileIdentity identity;
    int64_t size;
    uint64_t changed_time; /* in units of the system's own */
    int name_count;
} FileFacts;

/* Of what a link leads to. All are zero if that is missing. */
FileFacts file_facts(const char *path);
bool file_is_symbolic_link(const char *path);
bool file_is_writable(const char *path);

bool file_remove(const char *path);
/* Replaces any file at `new_path` in one step. Neither should be open. */
bool file_rename(const char *path, const char *new_path);
/* Gives the file, or the symbolic link itself, one more name. */
bool file_add_name(const char *path, const char *new_path);
bool file_make_symbolic_link(const char *path, const char *target);
/* One folder, whose parent exists. */
bool folder_create(const char *path);

/* Lets the same people at it as can get at the model, if that exists. Its owner can always write
   to it. */
void file_copy_permissions(const char *path, const char *model_path);
/* For its owner alone. */
void file_make_private(const char *path);
/* For whoever can read it. */
void file_make_executable(const char *path);
