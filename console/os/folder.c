#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

enum { LOCK_TRIES = 500, LOCK_WAIT_NANOSECONDS = 2000000 };

void name_list_add(NameList *list, char *name) {
    *ARRAY_PUSH(list->names, list->count) = name;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void name_list_sort(NameList *list) {
    if (!list->count)
        return;
    qsort(list->names, list->count, sizeof *list->names, compare_names);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++)
        if (strcmp(list->names[i], list->names[kept - 1]) == 0)
            free(list->names[i]);
        else
            list->names[kept++] = list->names[i];
    list->count = kept;
}

void name_list_free(NameList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (NameList){0};
}

NameList folder_list(const char *path) {
    NameList list = {0};
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            name_list_add(&list, span_copy(span_of(entry->d_name)));
    if (folder)
        closedir(folder);
    name_list_sort(&list);
    return list;
}

int folder_lock(const char *path, Report *report) {
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    if (lock < 0) {
        report_error(report, where_file(path), "cannot open it: %s", strerror(errno));
        return -1;
    }
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        /* A file system that has no locks is still worth writing to. */
        if (flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return lock;
        nanosleep(&(struct timespec){.tv_nsec = LOCK_WAIT_NANOSECONDS}, NULL);
    }
    close(lock);
    report_error(report, where_file(path), "cannot write here: another program has it locked");
    return -1;
}

void folder_unlock(int lock) {
    close(lock);
}
