#include "os/lock.h"

#include <errno.h>
#include <string.h>

#include "os/clock.h"

enum { TRIES = 500 };
static const double WAIT_SECONDS = 0.002;

int lock_take(const char *path, Report *report) {
    int lock = lock_try(path);
    for (int tries = 1; tries < TRIES && lock == LOCK_IS_HELD; tries++) {
        clock_sleep(WAIT_SECONDS);
        lock = lock_try(path);
    }
    if (lock == LOCK_FAILED)
        report_error(report, where_file(path), "cannot open it: %s", strerror(errno));
    if (lock == LOCK_IS_HELD)
        report_error(report, where_file(path), "cannot write here: another program has it locked");
    return lock < 0 ? LOCK_FAILED : lock;
}
