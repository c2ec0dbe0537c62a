#include "os/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

int lock_try(const char *path) {
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    /* A file system that has no locks is still worth writing to. */
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return lock;
    close(lock);
    return LOCK_IS_HELD;
}

void lock_release(int lock) {
    close(lock);
}
