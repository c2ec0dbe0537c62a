#include "studio/project/recovery.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/lock.h"
#include "os/program.h"
#include "os/thread.h"
#include "studio/project/private_copy.h"
#include "studio/project/recovery_file.h"

enum { DISMISSED_KEPT = 20 };

struct Recovery {
    char *folder, *path, *lock_path;
    int lock; /* held from the first write until the program ends, however it ends */
    Thread *thread;
    bool has_result;
    atomic_bool is_writing;
    /* The thread's, while it runs. */
    Project *project;
    Report report;
};

Recovery *recovery_open(const char *folder) {
    Recovery *recovery = memory_new(1, sizeof *recovery);
    WallTime now = clock_wall_time();
    recovery->folder = span_copy(span_of(folder));
    recovery->path = text_printf("%s/%011lld.%09ld-%ld.recovery", folder, (long long)now.seconds,
                                 now.nanoseconds, program_id());
    recovery->lock_path = text_printf("%s.lock", recovery->path);
    recovery->lock = LOCK_FAILED;
    return recovery;
}

static void finish_write(Recovery *recovery) {
    thread_join(recovery->thread);
    recovery->thread = NULL;
}

void recovery_clear(Recovery *recovery) {
    finish_write(recovery);
    file_remove(recovery->path);
    recovery->has_result = false;
}

void recovery_close(Recovery *recovery) {
    finish_write(recovery);
    if (recovery->lock >= 0) {
        file_remove(recovery->lock_path);
        lock_release(recovery->lock);
    }
    report_free(&recovery->report);
    free(recovery->lock_path);
    free(recovery->path);
    free(recovery->folder);
    free(recovery);
}

static void take_lock(Recovery *recovery) {
    if (recovery->lock >= 0)
        return;
    int created = descriptor_open(recovery->lock_path, OPEN_NEW);
    if (created >= 0)
        descriptor_close(created);
    file_make_private(recovery->lock_path);
    /* The work is worth keeping even without a lock. */
    Report ignored = {0};
    recovery->lock = lock_take(recovery->lock_path, &ignored);
    report_free(&ignored);
}

static void run_write(void *context) {
    Recovery *recovery = context;
    Buffer text = {0};
    recovery_write(project_finish_copy(recovery->project), &text);
    if (file_make_folder(recovery->folder, &recovery->report)) {
        take_lock(recovery);
        /* The lock is for the user's eyes only, as the work may be. */
        write_like(recovery->path, recovery->lock_path, buffer_span(&text), &recovery->report);
    }
    buffer_free(&text);
    project_free(recovery->project);
    recovery->is_writing = false;
}

static void prepare_write(Recovery *recovery, const Project *project) {
    finish_write(recovery);
    report_free(&recovery->report);
    recovery->project = project_begin_copy(project);
    recovery->has_result = true;
}

bool recovery_keep(Recovery *recovery, const Project *project) {
    if (recovery->is_writing)
        return false;
    prepare_write(recovery, project);
    recovery->is_writing = true;
    recovery->thread = thread_start(run_write, recovery);
    if (!recovery->thread)
        run_write(recovery);
    return true;
}

void recovery_keep_now(Recovery *recovery, const Project *project) {
    prepare_write(recovery, project);
    run_write(recovery);
}

bool recovery_take_result(Recovery *recovery, Report *report) {
    if (recovery->is_writing || !recovery->has_result)
        return false;
    finish_write(recovery);
    *report = recovery->report;
    recovery->report = (Report){0};
    recovery->has_result = false;
    return true;
}

static void set_aside(const char *path) {
    char *dismissed = NULL;
    for (int number = 1; !dismissed || file_exists(dismissed); number++) {
        free(dismissed);
        dismissed = text_printf("%s.%03d.dismissed", path, number);
    }
    file_rename(path, dismissed);
    free(dismissed);
}

void recovery_discard(Recovery *recovery, const Project *project) {
    recovery_keep_now(recovery, project);
    set_aside(recovery->path);
}

static bool is_in_use(const char *path) {
    char *lock_path = text_printf("%s.lock", path);
    int lock = lock_try(lock_path);
    if (lock >= 0)
        lock_release(lock);
    free(lock_path);
    return lock == LOCK_IS_HELD;
}

char *recovery_find(const Recovery *recovery, const char *before) {
    NameList entries = folder_list(recovery->folder);
    char *found = NULL;
    int dismissed = 0;
    for (size_t i = entries.count; i-- > 0;) {
        char *path = text_printf("%s/%s", recovery->folder, entries.names[i]);
        if (span_ends_with(span_of(path), ".dismissed") && ++dismissed > DISMISSED_KEPT)
            file_remove(path);
        if (!found && (!before || strcmp(path, before) < 0) &&
            span_ends_with(span_of(path), ".recovery") && !is_in_use(path))
            found = path;
        else
            free(path);
    }
    name_list_free(&entries);
    return found;
}

static void remove_lock(const char *path) {
    char *lock_path = text_printf("%s.lock", path);
    file_remove(lock_path);
    free(lock_path);
}

void recovery_adopt(Recovery *recovery, const char *path) {
    finish_write(recovery);
    take_lock(recovery);
    if (file_rename(path, recovery->path))
        remove_lock(path);
}

void recovery_dismiss(const char *path) {
    set_aside(path);
    remove_lock(path);
}
