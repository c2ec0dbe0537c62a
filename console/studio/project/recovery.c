/* flock() is in every Unix and in no standard. */
#define _DEFAULT_SOURCE /* NOLINT */
#include "studio/project/recovery.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/file.h"
#include "studio/project/private_copy.h"
#include "studio/project/recovery_file.h"

enum { DISMISSED_KEPT = 20 };

struct Recovery {
    char *folder, *path, *lock_path;
    int lock; /* held from the first write until the program ends, however it ends */
    pthread_t thread;
    bool has_thread, has_result;
    atomic_bool is_writing;
    /* The thread's, while it runs. */
    Project *project;
    Report report;
};

Recovery *recovery_open(const char *folder) {
    Recovery *recovery = memory_new(1, sizeof *recovery);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    recovery->folder = span_copy(span_of(folder));
    recovery->path = text_printf("%s/%011lld.%09ld-%ld.recovery", folder, (long long)now.tv_sec,
                                 now.tv_nsec, (long)getpid());
    recovery->lock_path = text_printf("%s.lock", recovery->path);
    recovery->lock = -1;
    return recovery;
}

static void finish_write(Recovery *recovery) {
    if (recovery->has_thread)
        pthread_join(recovery->thread, NULL);
    recovery->has_thread = false;
}

void recovery_clear(Recovery *recovery) {
    finish_write(recovery);
    remove(recovery->path);
    recovery->has_result = false;
}

void recovery_close(Recovery *recovery) {
    finish_write(recovery);
    if (recovery->lock >= 0) {
        remove(recovery->lock_path);
        close(recovery->lock);
    }
    report_free(&recovery->report);
    free(recovery->lock_path);
    free(recovery->path);
    free(recovery->folder);
    free(recovery);
}

static void take_lock(Recovery *recovery) {
    if (recovery->lock < 0)
        recovery->lock = open(recovery->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    flock(recovery->lock, LOCK_EX);
}

static void *run_write(void *context) {
    Recovery *recovery = context;
    Buffer text = {0};
    recovery_write(recovery->project, &text);
    if (file_make_folder(recovery->folder, &recovery->report)) {
        take_lock(recovery);
        /* The lock is for the user's eyes only, as the work may be. */
        write_like(recovery->path, recovery->lock_path, buffer_span(&text), &recovery->report);
    }
    buffer_free(&text);
    project_free(recovery->project);
    recovery->is_writing = false;
    return NULL;
}

static void prepare_write(Recovery *recovery, const Project *project) {
    finish_write(recovery);
    report_free(&recovery->report);
    recovery->project = project_copy(project);
    recovery->has_result = true;
}

bool recovery_keep(Recovery *recovery, const Project *project) {
    if (recovery->is_writing)
        return false;
    prepare_write(recovery, project);
    recovery->is_writing = true;
    recovery->has_thread = pthread_create(&recovery->thread, NULL, run_write, recovery) == 0;
    if (!recovery->has_thread)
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
    rename(path, dismissed);
    free(dismissed);
}

void recovery_discard(Recovery *recovery, const Project *project) {
    recovery_keep_now(recovery, project);
    set_aside(recovery->path);
}

static bool is_in_use(const char *path) {
    char *lock_path = text_printf("%s.lock", path);
    int lock = open(lock_path, O_RDWR | O_CLOEXEC);
    bool in_use = lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0;
    if (lock >= 0)
        close(lock);
    free(lock_path);
    return in_use;
}

char *recovery_find(const Recovery *recovery, const char *before) {
    struct dirent **entries = NULL;
    char *found = NULL;
    int dismissed = 0;
    for (int i = scandir(recovery->folder, &entries, NULL, alphasort); i-- > 0;) {
        char *path = text_printf("%s/%s", recovery->folder, entries[i]->d_name);
        if (span_ends_with(span_of(path), ".dismissed") && ++dismissed > DISMISSED_KEPT)
            remove(path);
        if (!found && (!before || strcoll(path, before) < 0) &&
            span_ends_with(span_of(path), ".recovery") && !is_in_use(path))
            found = path;
        else
            free(path);
        free(entries[i]);
    }
    free(entries);
    return found;
}

static void remove_lock(const char *path) {
    char *lock_path = text_printf("%s.lock", path);
    remove(lock_path);
    free(lock_path);
}

void recovery_adopt(Recovery *recovery, const char *path) {
    finish_write(recovery);
    take_lock(recovery);
    if (rename(path, recovery->path) == 0)
        remove_lock(path);
}

void recovery_dismiss(const char *path) {
    set_aside(path);
    remove_lock(path);
}
