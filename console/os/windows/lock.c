#include "os/lock.h"

#include <stdio.h>

#include "os/windows/wide.h"

/* A folder cannot be locked, so the lock is an object that is named after it. Whoever makes the
   object has the lock, and it goes with the last handle. */
int lock_try(const char *path) {
    FileFacts facts = file_facts(path);
    if (facts.type == FILE_IS_MISSING)
        return LOCK_FAILED;
    char name[64];
    snprintf(name, sizeof name, "sprat-lock-%llx-%llx", facts.identity.device,
             facts.identity.number);
    HANDLE lock = CreateMutexA(NULL, FALSE, name);
    if (!note_result(lock))
        return LOCK_FAILED;
    if (GetLastError() != ERROR_ALREADY_EXISTS)
        return HandleToLong(lock);
    CloseHandle(lock);
    return LOCK_IS_HELD;
}

void lock_release(int lock) {
    CloseHandle(LongToHandle(lock));
}
