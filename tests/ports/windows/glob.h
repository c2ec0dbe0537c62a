#pragma once

#include <stddef.h>

typedef struct {
    char **gl_pathv;
    size_t gl_pathc;
} glob_t;

enum { GLOB_APPEND = 1 };

int glob(const char *pattern, int flags, void *unused, glob_t *found);
void globfree(glob_t *found);
