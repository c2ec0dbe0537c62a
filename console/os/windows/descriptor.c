#include "os/descriptor.h"

#include <errno.h>
#include <stdlib.h>

#include "os/windows/wide.h"

enum { TRANSFER_SIZE_MAX = 1 << 30 };

/* Windows promises that a handle fits in 32 bits. */
static HANDLE handle_of(int descriptor) {
    return LongToHandle(descriptor);
}

static int descriptor_of(HANDLE handle) {
    return handle ? HandleToLong(handle) : -1;
}

int descriptor_open(const char *path, OpenMode mode) {
    static const DWORD ACCESS[] = {[OPEN_TO_READ] = GENERIC_READ,
                                   [OPEN_TO_WRITE] = GENERIC_WRITE,
                                   [OPEN_NEW] = GENERIC_READ | GENERIC_WRITE};
    return descriptor_of(
        handle_open(path, ACCESS[mode], mode == OPEN_NEW ? CREATE_NEW : OPEN_EXISTING, 0));
}

/* The C library's tmpfile() writes to the root of the drive, where a user may not. */
int descriptor_open_temporary(void) {
    wchar_t folder[MAX_PATH + 1], wide[MAX_PATH];
    if (!note_result(GetTempPathW(MAX_PATH + 1, folder) &&
                     GetTempFileNameW(folder, L"spr", 0, wide)))
        return -1;
    char *path = narrow_path(wide);
    HANDLE handle =
        handle_open(path, GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
    free(path);
    return descriptor_of(handle);
}

void descriptor_close(int descriptor) {
    CloseHandle(handle_of(descriptor));
}

FileFacts descriptor_facts(int descriptor) {
    return handle_facts(handle_of(descriptor));
}

static DWORD transfer_size(size_t size) {
    return size < TRANSFER_SIZE_MAX ? (DWORD)size : TRANSFER_SIZE_MAX;
}

int64_t descriptor_read_at(int descriptor, int64_t offset, size_t count, char *out) {
    int64_t place = descriptor_seek(descriptor, 0, FILE_CURRENT);
    bool ok = place >= 0 && descriptor_seek(descriptor, offset, FILE_BEGIN) >= 0;
    size_t done = 0;
    for (DWORD got = 1; ok && got && done < count; done += got)
        ok = note_result(
            ReadFile(handle_of(descriptor), out + done, transfer_size(count - done), &got, NULL));
    return ok && descriptor_seek(descriptor, place, FILE_BEGIN) >= 0 ? (int64_t)done : -1;
}

bool descriptor_write(int descriptor, Span bytes) {
    for (DWORD count; bytes.size; bytes = span_skip(bytes, count))
        if (!note_result(WriteFile(handle_of(descriptor), bytes.data, transfer_size(bytes.size),
                                   &count, NULL)))
            return false;
    return true;
}

bool descriptor_write_at(int descriptor, int64_t offset, Span bytes) {
    int64_t place = descriptor_seek(descriptor, 0, FILE_CURRENT);
    return place >= 0 && descriptor_seek(descriptor, offset, FILE_BEGIN) >= 0 &&
           descriptor_write(descriptor, bytes) &&
           descriptor_seek(descriptor, place, FILE_BEGIN) >= 0;
}

/* SEEK_SET and its kin have the values of FILE_BEGIN and its kin. */
int64_t descriptor_seek(int descriptor, int64_t offset, int whence) {
    HANDLE handle = handle_of(descriptor);
    LARGE_INTEGER place = {.QuadPart = offset};
    DWORD type = GetFileType(handle);
    bool is_nul = type == FILE_TYPE_CHAR && !GetConsoleMode(handle, &(DWORD){0});
    if (is_nul)
        return 0;
    /* On a pipe, seeking would claim to work. */
    if (type != FILE_TYPE_DISK) {
        errno = ESPIPE;
        return -1;
    }
    return note_result(SetFilePointerEx(handle, place, &place, (DWORD)whence)) ? place.QuadPart
                                                                               : -1;
}

bool descriptor_set_size(int descriptor, int64_t size) {
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = size};
    return note_result(
        SetFileInformationByHandle(handle_of(descriptor), FileEndOfFileInfo, &end, sizeof end));
}

bool descriptor_flush(int descriptor) {
    return note_result(FlushFileBuffers(handle_of(descriptor)));
}

void descriptor_expect_size(int descriptor, int64_t size) {
    (void)descriptor, (void)size;
}

/* Windows starts on that by itself within a second. */
void descriptor_start_flush(int descriptor, int64_t offset) {
    (void)descriptor, (void)offset;
}
