/* Lua's patterns. Lua's own matcher cannot be interrupted, and forty characters can keep it busy
   for years; this one polls the watchdog as it goes. */
#pragma once

#include <lua.h>

#include "base/span.h"

enum { PATTERN_CAPTURES_MAX = 32 };

typedef struct Capture {
    const char *start;
    enum { CAPTURE_OPEN, CAPTURE_TEXT, CAPTURE_POSITION } kind;
    size_t size;
} Capture;

typedef struct Matcher {
    lua_State *L; /* a malformed pattern raises its error here */
    Span subject, pattern;
    Capture captures[PATTERN_CAPTURES_MAX];
    int capture_count, depth;
    size_t work; /* since the last poll */
} Matcher;

void matcher_start(Matcher *matcher, lua_State *L, Span subject, Span pattern);

/* Returns the end of the match that begins at `start`, or NULL. */
const char *matcher_try(Matcher *matcher, const char *start);

/* Returns the first place from `start` where the pattern stands as plain text, or NULL. */
const char *matcher_find_text(Matcher *matcher, const char *start);
