#include "studio/project/private_copy.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"

bool write_like(const char *path, const char *model_path, Span bytes, Report *report) {
    FileDraft draft;
    struct stat model;
    if (!file_draft_open(&draft, path, report))
        return false;
    if (stat(model_path, &model) == 0)
        fchmod(draft.descriptor, (model.st_mode & 0777) | S_IWUSR);
    if (file_draft_write(&draft, bytes, report))
        return file_draft_commit(&draft, report);
    file_draft_discard(&draft);
    return false;
}

bool is_symbolic_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool is_linked(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_nlink > 1 || is_symbolic_link(path));
}

bool link_like(const char *path, const char *old_path) {
    char *folder = file_folder_prefix(path), *old_folder = file_folder_prefix(old_path);
    /* A relative link would lead somewhere else from another folder. */
    char *target = is_symbolic_link(old_path) && strcmp(folder, old_folder) != 0
                       ? realpath(old_path, NULL)
                       : NULL;
    bool ok = (target ? symlink(target, path) : linkat(AT_FDCWD, old_path, AT_FDCWD, path, 0)) == 0;
    free(target);
    free(old_folder);
    free(folder);
    return ok;
}
