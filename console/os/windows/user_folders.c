#include "os/user_folders.h"

#include <stdlib.h>

#include "base/memory.h"
#include "os/file.h"
#include "os/program.h"
#include "os/windows/wide.h"

#include <shlobj.h>

static char *known_folder(const KNOWNFOLDERID *id) {
    wchar_t *wide = NULL;
    char *path = SHGetKnownFolderPath(id, 0, NULL, &wide) == S_OK ? narrow_path(wide) : NULL;
    CoTaskMemFree(wide);
    return path;
}

char *user_home_folder(void) {
    return known_folder(&FOLDERID_Profile);
}

void user_leave_program_folder(void) {
    char *program = program_path(), *own = file_folder_prefix(program ? program : "");
    wchar_t *documents = NULL;
    if (file_is_same(".", own) &&
        SHGetKnownFolderPath(&FOLDERID_Documents, 0, NULL, &documents) == S_OK)
        SetCurrentDirectoryW(documents);
    CoTaskMemFree(documents);
    free(own);
    free(program);
}

char *user_data_folder(void) {
    const wchar_t *chosen = _wgetenv(L"XDG_DATA_HOME");
    char *base = chosen ? narrow_path(chosen) : NULL;
    if (!base || !path_is_absolute(base)) {
        free(base);
        base = known_folder(&FOLDERID_RoamingAppData);
    }
    char *folder =
        base ? text_printf("%s%ssprat/", base, span_ends_with(span_of(base), "/") ? "" : "/")
             : NULL;
    free(base);
    return folder;
}

EverydayFolders everyday_folders_find(void) {
    const KNOWNFOLDERID *ids[] = {&FOLDERID_Profile, &FOLDERID_Desktop, &FOLDERID_Documents,
                                  &FOLDERID_Downloads};
    EverydayFolders folders = {0};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        everyday_folders_add(&folders, known_folder(ids[i]));
    return folders;
}
