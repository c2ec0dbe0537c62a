/* Matches a name against a pattern, as a shell does, and alike on every system. */
#pragma once

#include <stdbool.h>

/* `*` is any bytes, `?` one, and `[a-c]`, `[!a-c]` or `[[:digit:]]` one of a set. None of them
   matches the dot that begins a name. */
bool wildcard_matches(const char *pattern, const char *name);
