/* Taking turns with other programs. A lock is let go when its program ends, however that ends. */
#pragma once

#include "base/report.h"

/* What lock_try() returns instead of a lock. LOCK_FAILED comes with errno. */
enum { LOCK_FAILED = -1, LOCK_IS_HELD = -2 };

/* Locks a file or folder that exists, without waiting. */
int lock_try(const char *path);
/* Waits for a moment if another program has it, and then reports and returns LOCK_FAILED. */
int lock_take(const char *path, Report *report);
void lock_release(int lock);
