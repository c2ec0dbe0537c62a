/* Breakpoints, stepping, a profile, and a look inside a cart that has stopped. Lua's hooks are set
   only while one of the first three is in use. */
#pragma once

#include "base/report.h"

typedef struct Script Script;

enum { PROFILE_SIZE = 2048, DEBUG_NAME_SIZE = 64, DEBUG_CALLS_MAX = 64 };

typedef struct ProfileEntry {
    uintptr_t identity; /* 0 in an entry that is free */
    int line_defined;
    char name[DEBUG_NAME_SIZE];
    Where where; /* without a file for the console's own functions */
    int64_t call_count;
    double seconds; /* in its own code, and not in what it calls */
} ProfileEntry;

/* Where to stop next, besides at a breakpoint. */
typedef enum DebugStep {
    DEBUG_STEP_NONE,
    DEBUG_STEP_INTO,
    DEBUG_STEP_OVER,
    DEBUG_STEP_OUT
} DebugStep;

/* The host's, which may change it whenever the cart is not running. All zeros asks for nothing. */
typedef struct Debugger {
    Where *breakpoints; /* as messages name places */
    size_t breakpoint_count;
    DebugStep step;                /* cleared when the cart stops */
    double (*clock_seconds)(void); /* with this, the profile is kept */
    ProfileEntry profile[PROFILE_SIZE];
} Debugger;

/* Whether the cart waits at a line, in the middle of its start or of a frame. */
bool script_is_held(const Script *script);

typedef struct DebugCall {
    Where where;
    char name[DEBUG_NAME_SIZE];
} DebugCall;

/* The calls under way in a cart that is held or has failed, the innermost first. */
int script_list_calls(Script *script, DebugCall calls[DEBUG_CALLS_MAX]);
/* Appends a line of `name = value` for each variable that one of those calls can see. */
void script_list_locals(Script *script, int call, Buffer *out);
/* Runs an expression or statements, which see that call's variables if there is such a call.
   Appends the values, with tables in lines of about `width` characters, or else the error. */
bool script_evaluate(Script *script, int call, Span code, int width, Buffer *out);
