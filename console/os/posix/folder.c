#include "os/folder.h"

#include <dirent.h>
#include <string.h>

bool folder_read(const char *path, NameList *list) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            name_list_add(list, span_copy(span_of(entry->d_name)));
    closedir(folder);
    return true;
}

/* Here every drive lies somewhere under the one root. */
void folder_add_other_drives(const char *real_path, NameList *list) {
    (void)real_path, (void)list;
}
