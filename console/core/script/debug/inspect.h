/* What the files that look inside a stopped cart share. */
#pragma once

#include "script/sandbox/sandbox.h"

/* One call, or with no thread just the globals. */
struct InspectScope {
    lua_State *thread;
    int level;
    lua_Debug call;
    const Buffer *names; /* of its locals, where Lua cannot give them */
    /* Is given the values of an expression, with the job's own context. */
    void (*take_values)(lua_State *L, void *context);
    void *context;
};

/* inspect.c. The first counts only calls of the cart's own code. */
InspectScope inspect_find_scope(Script *script, int index);
/* Pushes a local, counted from 1, or an upvalue, from -1, and returns its name; or returns NULL. */
const char *inspect_push_variable(lua_State *L, InspectScope *scope, int number);
/* Runs an expression or statements. Returns false after appending the error. */
bool inspect_evaluate(Script *script, InspectScope *scope, Span code, Buffer *error);

/* describe.c: values as text. None of the cart's metamethods is called. */
/* Stops soon after `size_max` more bytes. Tables take lines of about `width`, or one line for 0. */
void describe_value(lua_State *L, int index, size_t size_max, int width, Buffer *out);
/* As `name` or `[1]`. */
void describe_key(lua_State *L, int index, Buffer *out);
