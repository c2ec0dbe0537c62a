#include "os/windows/wide.h"

#include <aclapi.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { BUSY_TRIES = 10, PATH_COUNT_MAX = 32768 };

char *path_from_host(char *path) {
    /* Explorer's "Copy as path" adds quotes, which no name can hold. */
    size_t size = strlen(path);
    if (size > 2 && path[0] == '"' && path[size - 1] == '"') {
        memmove(path, path + 1, size - 2);
        path[size - 2] = '\0';
    }
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/' || (path[0] && path[1] == ':');
}

char *path_real(const char *path) {
    HANDLE handle = path_is_device(path) ? NULL : handle_open(path, 0, OPEN_EXISTING, 0);
    if (!handle)
        return NULL;
    wchar_t *real = memory_new(PATH_COUNT_MAX, sizeof *real);
    /* Some drivers of RAM disks and shared folders cannot say. They have no links either. */
    if (!GetFinalPathNameByHandleW(handle, real, PATH_COUNT_MAX, FILE_NAME_NORMALIZED)) {
        wchar_t *given = wide_path(path);
        GetLongPathNameW(given, real, PATH_COUNT_MAX);
        free(given);
    }
    char *narrow = note_result(*real) ? narrow_path(real) : NULL;
    CloseHandle(handle);
    free(real);
    return narrow;
}

FileFacts file_facts(const char *path) {
    /* Opening a pipe would use up its reader. */
    if (path_is_device(path))
        return (FileFacts){.type = FILE_IS_STREAM};
    HANDLE handle = handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0);
    if (!handle)
        return (FileFacts){0};
    FileFacts facts = handle_facts(handle);
    CloseHandle(handle);
    return facts;
}

bool file_is_symbolic_link(const char *path) {
    if (path_is_device(path))
        return false;
    HANDLE handle =
        handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    if (!handle)
        return false;
    FILE_ATTRIBUTE_TAG_INFO info = {0};
    GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &info, sizeof info);
    CloseHandle(handle);
    /* A file that OneDrive keeps is a reparse point too, but stands for no other name. */
    return info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(info.ReparseTag);
}

bool file_is_writable(const char *path) {
    HANDLE handle = handle_open(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    if (handle)
        CloseHandle(handle);
    /* Whoever is reading it may have finished by the time that it is replaced. */
    return handle || errno == EBUSY;
}

typedef BOOL Change(const wchar_t *path, const wchar_t *other_path);

/* Virus scanners and the search index open every new file for a moment, and so get in the way. */
static bool change_patiently(Change *change, const char *path, const char *other_path) {
    wchar_t *wide = wide_path(path), *other = wide_path(other_path);
    bool ok = note_result(change(wide, other));
    for (int i = 0; i < BUSY_TRIES && !ok && (errno == EBUSY || errno == EACCES); i++) {
        Sleep(1 << i);
        ok = note_result(change(wide, other));
    }
    free(wide);
    free(other);
    return ok;
}

static BOOL delete_file(const wchar_t *path, const wchar_t *unused) {
    (void)unused;
    return DeleteFileW(path);
}

static BOOL move_file(const wchar_t *path, const wchar_t *new_path) {
    return MoveFileExW(path, new_path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static BOOL link_file(const wchar_t *path, const wchar_t *new_path) {
    return CreateHardLinkW(new_path, path, NULL);
}

static BOOL link_symbolically(const wchar_t *path, const wchar_t *target) {
    enum { EVEN_WITHOUT_PRIVILEGE = 2 };
    return CreateSymbolicLinkW(path, target, EVEN_WITHOUT_PRIVILEGE);
}

bool file_remove(const char *path) {
    return change_patiently(delete_file, path, "");
}

bool file_rename(const char *path, const char *new_path) {
    return change_patiently(move_file, path, new_path);
}

bool file_add_name(const char *path, const char *new_path) {
    return change_patiently(link_file, path, new_path);
}

bool file_make_symbolic_link(const char *path, const char *target) {
    return change_patiently(link_symbolically, path, target);
}

bool folder_create(const char *path) {
    wchar_t *wide = wide_path(path);
    bool ok = note_result(CreateDirectoryW(wide, NULL));
    free(wide);
    return ok;
}

void file_copy_permissions(const char *path, const char *model_path) {
    wchar_t *wide = wide_path(path), *model = wide_path(model_path);
    PSECURITY_DESCRIPTOR security;
    PACL list;
    if (GetNamedSecurityInfoW(model, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, &list,
                              NULL, &security) == ERROR_SUCCESS) {
        SECURITY_DESCRIPTOR_CONTROL control = 0;
        GetSecurityDescriptorControl(security, &control, &(DWORD){0});
        SECURITY_INFORMATION inheritance = control & SE_DACL_PROTECTED
                                               ? PROTECTED_DACL_SECURITY_INFORMATION
                                               : UNPROTECTED_DACL_SECURITY_INFORMATION;
        if (list && file_is_writable(model_path))
            SetNamedSecurityInfoW(wide, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance,
                                  NULL, NULL, list, NULL);
        LocalFree(security);
    }
    free(model);
    free(wide);
}

/* All that Sprat makes private lies in the user's profile, which is private already. */
void file_make_private(const char *path) {
    (void)path;
}

/* Here the name's ending decides that. */
void file_make_executable(const char *path) {
    (void)path;
}
