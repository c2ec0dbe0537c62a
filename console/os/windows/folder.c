#include "os/folder.h"

#include <stdlib.h>
#include <string.h>

#include "os/windows/wide.h"

bool folder_read(const char *path, NameList *list) {
    char *pattern = text_printf("%s/*", path);
    wchar_t *wide = wide_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    bool has_entry = search != INVALID_HANDLE_VALUE;
    /* The root of an empty drive has not even a dot. */
    bool ok = note_result(has_entry || GetLastError() == ERROR_FILE_NOT_FOUND);
    for (; has_entry; has_entry = FindNextFileW(search, &entry))
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            name_list_add(list, narrow_text(entry.cFileName));
    if (search != INVALID_HANDLE_VALUE)
        FindClose(search);
    free(wide);
    free(pattern);
    return ok;
}

void folder_add_other_drives(const char *real_path, NameList *list) {
    DWORD drives = *real_path && strcmp(real_path + 1, ":/") == 0 ? GetLogicalDrives() : 0;
    for (char letter = 'A'; drives; letter++, drives >>= 1)
        if (drives & 1 && letter != *real_path)
            name_list_add(list, text_printf("%c:", letter));
}
