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

typedef struct Breakpoint {
    Where where;           /* as messages name places */
    const char *condition; /* Lua; empty to stop every time. One that fails stops too. */
} Breakpoint;

/* The host's, which may change it whenever the cart is not running. All zeros asks for nothing. */
typedef struct Debugger {
    Breakpoint *breakpoints;
    size_t breakpoint_count;
    DebugStep step;                /* cleared when the cart stops */
    double (*clock_seconds)(void); /* with this, the profile is kept */
    char chosen_file[256]; /* as the cart knows it. A name finds its locals before other files'. */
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

enum { WATCHES_MAX = 16, VARIABLE_TEXT_SIZE = 200 };

typedef struct VariableRow {
    char text[VARIABLE_TEXT_SIZE]; /* `name = value` */
    int name_size, depth;
    int watch;     /* the one that it shows, or -1 */
    uint64_t path; /* the same for the same names, from one list to the next */
    bool is_table, is_unfolded, has_failed;
} VariableRow;

/* A zeroed list is empty and ready. */
typedef struct VariableList {
    char *watches[WATCHES_MAX]; /* expressions, which it owns */
    int watch_count;
    uint64_t *unfolded; /* paths */
    size_t unfolded_count;
    VariableRow *rows;
    size_t row_count;
} VariableList;

/* Fills the rows: the watches, and then the variables that one of those calls can see, if there is
   such a call. The entries of an unfolded table follow it. */
void script_list_variables(Script *script, int call, VariableList *list);
void variables_switch_fold(VariableList *list, uint64_t path);
void variables_free(VariableList *list);

/* Runs an expression or statements, which see that call's variables if there is such a call.
   Appends the values, with tables in lines of about `width` characters, or else the error. */
bool script_evaluate(Script *script, int call, Span code, int width, Buffer *out);
