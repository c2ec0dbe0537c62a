#include "os/user_folders.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "os/file.h"

char *user_make_data_folder(Report *report) {
    char *folder = user_data_folder();
    if (folder && file_is_folder(folder))
        return folder;
    Report found = {0};
    if (folder && file_make_folder(folder, &found)) {
        file_make_private(folder);
        return folder;
    }
    report_error(report, where_file("sprat"),
                 "there is no folder for saves and settings; set XDG_DATA_HOME to one");
    report_add(report, &found);
    report_free(&found);
    free(folder);
    return NULL;
}

void everyday_folders_add(EverydayFolders *folders, char *path) {
    char *inside = path ? text_printf("%s/", path) : NULL;
    char *real = inside ? file_real_folder(inside) : NULL;
    if (real)
        *ARRAY_PUSH(folders->paths, folders->count) = real;
    free(inside);
    free(path);
}

const char *everyday_folder_of(const EverydayFolders *folders, const char *real_path) {
    const char *innermost = NULL;
    for (size_t i = 0; i < folders->count; i++) {
        size_t size = strlen(folders->paths[i]);
        if (strncmp(real_path, folders->paths[i], size) == 0 &&
            (!innermost || size > strlen(innermost)))
            innermost = folders->paths[i];
    }
    return innermost;
}

void everyday_folders_free(EverydayFolders *folders) {
    for (size_t i = 0; i < folders->count; i++)
        free(folders->paths[i]);
    free(folders->paths);
}
