/* The end of a message about an unknown word: the nearest valid one, and what the others are. */
#pragma once

#include "base/buffer.h"

/* Set `word`, and zero the rest. */
typedef struct Choices {
    Span word;
    char nearest[64], list[400];
    int nearest_distance, count, listed;
} Choices;

void choices_add(Choices *choices, const char *name);
/* `names` ends with NULL. */
void choices_add_all(Choices *choices, const char *const *names);

typedef struct Advice {
    char text[512];
} Advice;

/* Reads "did you mean 'sine'? The choices are sine, organ", or "there are none". It holds no heap
   memory, so it may be used in a call that raises a Lua error. */
Advice choices_advice(const Choices *choices);
