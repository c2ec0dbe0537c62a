/* Most of a cart's calls are to small functions of a few numbers, for which setting up a
   call in Lua takes far longer than the work. The linker sends Lua's calls through shortcuts.c,
   which does such work on the stack itself. Where it cannot, the function is called as usual, and
   gives the same result. */
#pragma once

#include "dialect/fixed.h"
#include "script/binding.h"
#include "script/lua_value.h"

enum { SHORTCUT_ARGUMENTS_MAX = 4, SINE_STEPS = 16384 };

/* Is given from `least` to `most` arguments, and zeros after them. */
typedef Fixed Work(BindingContext *context, const Fixed *arguments);

typedef struct Shortcut {
    lua_CFunction function;
    Work *work;
    int8_t least, most;
    bool has_result;
    bool is_operator; /* which fails on nil, and asks a table for its metamethod */
    uint8_t event;    /* of that metamethod, if Lua has it */
} Shortcut;

enum { SHORTCUT_SLOTS = 512 };

typedef struct Shortcuts {
    Shortcut slots[SHORTCUT_SLOTS + 1];
    bool wraps_numbers; /* as a PICO-8 cart does */
    bool is_off;        /* while the profile counts calls */
    /* A PICO-8 cart has SINE_STEPS. Each is kept, plus SINE_BIAS, once it has been worked out. */
    int32_t sines[];
} Shortcuts;

/* Begins the script's table, with the built-in functions that both dialects have. */
void shortcuts_open(lua_State *L);
void shortcuts_add(lua_State *L, Shortcut shortcut);

/* Of an angle in turns, as fixed_sin() gives it. */
static inline Fixed shortcuts_sin(Shortcuts *shortcuts, Fixed turns) {
    enum { SINE_BIAS = 2 * FIXED_ONE };
    int32_t *sine = &shortcuts->sines[fixed_angle_step(turns) % SINE_STEPS];
    if (!*sine)
        *sine = fixed_sin(turns) + SINE_BIAS;
    return *sine - SINE_BIAS;
}
