/* Finds a name's place in someone's array, in a time that does not grow with the array. */
#pragma once

#include "base/buffer.h"

/* A zeroed NameIndex is empty and ready. It keeps its own copy of each name. */
typedef struct NameIndex {
    bool ignores_case; /* of ASCII letters; set it before the first name */
    struct NameSlot *slots;
    size_t slot_count, count;
    Buffer text;
} NameIndex;

/* Returns -1 for a name that has no place. */
int names_find(const NameIndex *index, Span name);
/* Replaces any place that the name had. A place of -1 forgets it. */
void names_set(NameIndex *index, Span name, int place);
/* Leaves it empty and ready, with `ignores_case` as it was. */
void names_free(NameIndex *index);
