/* The inside of script_tune(), which changes the code of a running cart and keeps its state.

   Lua cannot give a function new code. So each function of a changed file that is still alive is
   compiled again on its own, joined to the variables that the old one had, and put wherever the old
   one was. Then the values that the file defines are given again where they have changed. */
#pragma once

#include "script/sandbox/sandbox.h"
#include "script/tuning/outline.h"

/* One file, or all of a PICO-8 cart's code. */
typedef struct Unit {
    char *source;         /* as Lua names its chunk */
    const CartFile *file; /* NULL for the cart's own code */
    bool is_changed;
    Outline old, now;
} Unit;

typedef struct Tuning {
    lua_State *L;
    Unit *units;
    size_t unit_count;
    Buffer text;
    Span lost_name; /* of the variable that pieces.c last failed to find */
} Tuning;

/* Places on the stack. */
enum {
    /* By address: for a unit, its cells by name; for a function's node, what makes it; for a
       definition, its last known value. A cell is a function whose one upvalue is a variable. */
    SLOT_STORE = 2,
    SLOT_LIVE, /* the list of all objects */
};

/* tuning.c: raises the reason why the edit cannot be made in place. */
int tuning_give_up(Tuning *tuning, const Unit *unit, const Node *node, const char *format, ...);
int tuning_give_up_on_lost(Tuning *tuning, const Unit *unit, const Node *node);

/* pieces.c: parts of a file, compiled on their own. */
/* Notes the file's variables that the function at `closure` holds. `function` is its old code. */
void pieces_note_cells(Tuning *tuning, Unit *unit, Node *function, int closure);
/* Pushes the function with variables of its own. */
void piece_push_unjoined(Tuning *tuning, Unit *unit, Outline *outline, Node *function);
/* Pushes the function, joined to the file's variables, and to others that the function at `model`
   has, if that is not 0. Returns false, having pushed nothing, if a variable is lost. */
bool piece_push(Tuning *tuning, Unit *unit, Outline *outline, Node *function, int model);

typedef enum PieceResult { PIECE_DONE, PIECE_LOST, PIECE_FAILED } PieceResult;

/* Pushes the value of an expression, and nothing unless it is done. */
PieceResult piece_evaluate(Tuning *tuning, Unit *unit, Outline *outline, const Node *value);
/* Pops a value, and gives it to the target. */
PieceResult piece_assign(Tuning *tuning, Unit *unit, Outline *outline, const Node *target);

/* functions.c */
/* Pushes a table that gives the old Function, by its address, of each live one. */
void functions_identify(Tuning *tuning);
void functions_replace(Tuning *tuning, int identities);

/* values.c */
/* Call before anything changes. */
void values_note(Tuning *tuning);
void values_renew(Tuning *tuning);
