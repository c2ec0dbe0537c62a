/* What a folder holds, and taking turns at changing it. */
#pragma once

#include "base/report.h"

/* A zeroed NameList is empty and ready. */
typedef struct NameList {
    char **names;
    size_t count;
} NameList;

/* Takes over `name`. */
void name_list_add(NameList *list, char *name);
/* By their bytes, keeping one of each. */
void name_list_sort(NameList *list);
void name_list_free(NameList *list);

/* The names in a folder, sorted, without `.` and `..`. It is empty if the folder cannot be read. */
NameList folder_list(const char *path);

/* Keeps out other programs that lock the same folder. Waits for a moment if one has it, and then
   reports. Returns a handle for folder_unlock(), or -1. */
int folder_lock(const char *path, Report *report);
void folder_unlock(int lock);
