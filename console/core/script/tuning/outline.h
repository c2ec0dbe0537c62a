/* A file of code as live tuning compares it: its functions, the values that it defines, and a hash
   of all else that it does when it loads. Spacing, comments and line numbers do not count. */
#pragma once

#include "base/names.h"
#include "dialect/tree.h"

typedef struct Function {
    Node *node;
    uint64_t label; /* of where it stands: the names that it and those around it are given */
    uint64_t hash;
    struct Function *partner; /* in the other version, or NULL */
} Function;

/* One `target = value`. A table constructor is followed by a definition for each of its fields. */
typedef struct Definition {
    Node *target, *value;
    uint64_t key;   /* the same for the same target */
    uint64_t shape; /* of the value, without the insides of its functions */
    int parent;     /* the place of the constructor that it is a field of, or -1 */
    bool has_fields;
    bool is_pure;        /* working out the value again has no effects, and gives the same */
    bool is_repeated;    /* the target is given several values in turn */
    bool is_in_function; /* which may or may not have run */
    bool is_in_init;
    struct Definition *partner;

    /* For tuning's own use. */
    bool has_known_value;
    bool is_settled; /* as a whole, with any fields */
} Definition;

/* A local of the file itself. */
typedef struct TopVariable {
    Node *node;
    bool is_repeated; /* a later one has its name */
    bool is_shared;   /* its value is passed or stored somewhere */
    bool is_module;   /* it is what the file returns */
} TopVariable;

typedef struct Outline {
    Tree tree;
    Function *functions; /* a function's node has its place here for a `value` */
    Definition *definitions;
    TopVariable *variables;
    size_t function_count, definition_count, variable_count;
    NameIndex variable_places;
    uint64_t rest;
    bool changes_env; /* somewhere it has an _ENV of its own */
    Fixed last_stamp;
} Outline;

/* Fills a zeroed outline, which points into the code. Returns false for a syntax error. */
bool outline_read(Outline *outline, Translation *code);
void outline_free(Outline *outline);

/* Finds the partners. Returns false if the two differ in more than functions and definitions. */
bool outline_pair(Outline *old, Outline *now);

/* Returns NULL unless the file has exactly one local of that name. */
TopVariable *outline_variable(const Outline *outline, Span name);
bool outline_is_top(const Outline *outline, const Node *variable);

/* Whether it is made of literals and other such <const> variables alone. */
bool outline_is_constant(const Node *value);

enum { OUTER_VARIABLES_MAX = 255 };

typedef struct OuterVariables {
    Node *list[OUTER_VARIABLES_MAX];
    int count;
} OuterVariables;

/* Those that a function uses and does not declare. */
void outline_list_outer(Outline *outline, Node *function, OuterVariables *outer);
