/* What a folder holds. */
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
/* Adds the same names in any order. Returns false and sets errno if the folder cannot be read. */
bool folder_read(const char *path, NameList *list);
/* If `real_path` is the top of a drive, adds the names of the others, such as "D:". */
void folder_add_other_drives(const char *real_path, NameList *list);
