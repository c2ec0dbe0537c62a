#include "os/folder.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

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
    folder_read(path, &list);
    name_list_sort(&list);
    return list;
}
