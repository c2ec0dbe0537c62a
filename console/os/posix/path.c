#include "os/path.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/posix/facts.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

char *path_from_host(char *path) {
    return path;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

char *path_real(const char *path) {
    return realpath(path, NULL);
}

FileFacts facts_from_status(const struct stat *status) {
    mode_t mode = status->st_mode;
    return (FileFacts){.type = S_ISREG(mode)   ? FILE_IS_REGULAR
                               : S_ISDIR(mode) ? FILE_IS_FOLDER
                               : S_ISBLK(mode) ? FILE_IS_DISK
                                               : FILE_IS_STREAM,
                       .identity = {(uint64_t)status->st_dev, status->st_ino},
                       .size = status->st_size,
                       .changed_time = (uint64_t)status->st_mtim.tv_sec * 1000000000 +
                                       (uint64_t)status->st_mtim.tv_nsec,
                       .name_count = (int)status->st_nlink};
}

FileFacts file_facts(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? facts_from_status(&status) : (FileFacts){0};
}

bool file_is_symbolic_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool file_is_writable(const char *path) {
    return access(path, W_OK) == 0;
}

bool file_remove(const char *path) {
    return remove(path) == 0;
}

bool file_rename(const char *path, const char *new_path) {
    return rename(path, new_path) == 0;
}

bool file_add_name(const char *path, const char *new_path) {
    return linkat(AT_FDCWD, path, AT_FDCWD, new_path, 0) == 0;
}

bool file_make_symbolic_link(const char *path, const char *target) {
    return symlink(target, path) == 0;
}

bool folder_create(const char *path) {
    return mkdir(path, 0777) == 0;
}

void file_copy_permissions(const char *path, const char *model_path) {
    struct stat model;
    if (stat(model_path, &model) == 0)
        chmod(path, (model.st_mode & 0777) | S_IWUSR);
}

void file_make_private(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        chmod(path, status.st_mode & 0700);
}

void file_make_executable(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2);
}
