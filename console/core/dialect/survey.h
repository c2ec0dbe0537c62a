/* What a file of native code does with globals, as far as can be told without running it. */
#pragma once

#include "base/span.h"

typedef enum UseKind {
    USE_READ,
    USE_WRITE,
    USE_TEST,     /* asks whether it exists, as in `jit and ...`; it is listed as a read too */
    USE_CALL,     /* with a plain string for its first argument; likewise */
    USE_LOCAL,    /* not of a global: it declares a local, which a misspelt name may have meant */
    USE_ANY_NAME, /* may set globals whose names are not in the code, as through `_G[name]` */
} UseKind;

typedef struct GlobalUse {
    UseKind kind;
    int line;
    Span name;
    Span field;    /* in `name.field`; it is then the field that is read or written */
    Span argument; /* of a call, without its quotes */
} GlobalUse;

/* The spans point into the code. Release `uses` with free(). */
typedef struct Survey {
    GlobalUse *uses;
    size_t count;
} Survey;

/* Returns false, with no uses, for code that has a syntax error. */
bool survey_code(Span code, Survey *survey);
/* Quick for code that does not. */
bool survey_sets_global(Span code, const char *name);
