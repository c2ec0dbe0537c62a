#include "os/windows/wide.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

wchar_t *wide_text(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = memory_new((size_t)count, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *narrow_text(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = memory_new((size_t)size, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

bool path_is_device(const char *path) {
    Span text = span_of(path);
    return span_is(text, "NUL") || span_is(text, "CON") || span_starts_with(text, "//./pipe/");
}

/* With backslashes, and one at its end. Windows takes a last step such as `con.store` for a device,
   so the path is resolved with one more step, which is then taken off. */
static char *resolve(const char *path) {
    char *longer = text_printf("%s/x", path);
    wchar_t *given = wide_text(longer);
    DWORD count = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *whole = memory_new(count + 1, sizeof *whole);
    if ((count = GetFullPathNameW(given, count, whole, NULL)))
        whole[count - 1] = L'\0';
    char *resolved = narrow_text(whole);
    free(whole);
    free(given);
    free(longer);
    return resolved;
}

wchar_t *wide_path(const char *path) {
    if (!*path || path_is_device(path))
        return wide_text(path);
    char *resolved = resolve(path);
    Span whole = span_of(resolved);
    if (span_starts_with(whole, "\\\\?\\"))
        whole = span_skip(whole, 4);
    bool is_on_network = span_starts_with(whole, "\\\\");
    whole.size -= whole.size > strlen("C:\\");
    /* After the drive, a colon would name a hidden stream inside some other file. */
    char *text = whole.size > 2 && strchr(whole.data + 2, ':')
                     ? text_printf("<")
                     : text_printf("\\\\?\\%s%.*s", is_on_network ? "UNC" : "",
                                   (int)whole.size - is_on_network, whole.data + is_on_network);
    wchar_t *wide = wide_text(text);
    free(text);
    free(resolved);
    return wide;
}

char *narrow_path(const wchar_t *path) {
    if (wcsncmp(path, L"\\\\?\\UNC\\", 8) != 0)
        return path_from_host(narrow_text(path + (wcsncmp(path, L"\\\\?\\", 4) == 0 ? 4 : 0)));
    char *narrow = narrow_text(path + 6);
    narrow[0] = '/';
    return path_from_host(narrow);
}

static int errno_for(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_PRIVILEGE_NOT_HELD:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_PARAMETER:
        return EINVAL;
    default:
        return EIO;
    }
}

bool note_result(bool ok) {
    if (!ok)
        errno = errno_for(GetLastError());
    return ok;
}

HANDLE handle_open(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wchar_t *wide = wide_path(path);
    HANDLE handle =
        CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    creation, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    bool ok = note_result(handle != INVALID_HANDLE_VALUE);
    free(wide);
    return ok ? handle : NULL;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

FileFacts handle_facts(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION file;
    if (GetFileType(handle) != FILE_TYPE_DISK)
        return (FileFacts){.type = FILE_IS_STREAM};
    if (!note_result(GetFileInformationByHandle(handle, &file)))
        return (FileFacts){0};
    return (FileFacts){
        .type = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_IS_FOLDER : FILE_IS_REGULAR,
        .identity = {file.dwVolumeSerialNumber, joined(file.nFileIndexHigh, file.nFileIndexLow)},
        .size = (int64_t)joined(file.nFileSizeHigh, file.nFileSizeLow),
        .changed_time =
            joined(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime),
        .name_count = (int)file.nNumberOfLinks};
}

void handle_interrupt(HANDLE thread, void (*call)(void *context), void *context) {
    if (SuspendThread(thread) == (DWORD)-1)
        return;
    /* The thread has really stopped only once its registers can be read. */
    if (GetThreadContext(thread, &(CONTEXT){.ContextFlags = CONTEXT_CONTROL}))
        call(context);
    ResumeThread(thread);
}
