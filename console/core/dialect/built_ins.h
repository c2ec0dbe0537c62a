/* Private to dialect/: what the translator knows of PICO-8's own functions. */
#pragma once

#include "dialect/tree.h"

typedef struct BuiltIn {
    const char *name;
    int cycles; /* that a call takes in PICO-8, whatever its arguments */
    /* PICO-8 makes it a local of the cart, so it is still there when the cart changes _ENV, and
       only an assignment to its name can replace it. */
    bool is_local;
    bool takes_numbers; /* it reads every argument as a number, and wraps it */
    Facts result;       /* of a call with up to `arguments_max`, if it is settled */
    int arguments_max;
} BuiltIn;

/* The locals come first, and it ends with one whose name is NULL. There are at most 128. */
extern const BuiltIn BUILT_INS[];

/* Returns NULL unless `name` is a global that has the name of one. */
const BuiltIn *built_in_named(const Node *name);
/* Returns NULL unless the call is sure to reach one. */
const BuiltIn *built_in_called(const Tree *tree, const Node *call);
/* Notes which of them the cart replaces. */
void built_ins_find_replaced(Tree *tree);
