/* What a binding needs: the running cart, and its arguments read as PICO-8 reads them, where
   anything that is not a number counts as 0.

   A Lua error skips C cleanup, so a binding holds no heap memory across a call that can raise. */
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <math.h>

#include "audio/mixer/mixer.h"
#include "machine/machine.h"
#include "script/api/api.h"
#include "script/lua_value.h"

/* The start of a Script; the rest is private to the sandbox. */
typedef struct BindingContext {
    Machine *machine;
    const SoundBank *sounds;
    struct Shortcuts *shortcuts;
} BindingContext;

static inline BindingContext *context_of(lua_State *L) {
    return *(BindingContext **)lua_getextraspace(L);
}

static inline Machine *machine_of(lua_State *L) {
    return context_of(L)->machine;
}

static inline bool is_pico8(lua_State *L) {
    return machine_of(L)->is_pico8;
}

/* Raises an error if the host wants the cart stopped. Every loop in C whose length the cart
   chooses must call it now and then. */
void script_poll(lua_State *L);

/* Pushes and returns the value as `tostr` and `print` show it. */
const char *script_push_text(lua_State *L, int index, size_t *size);

/* arg_int() stays within this either way, so that sums of a few arguments fit an int. */
enum { ARG_INT_MAX = 1 << 28 };

/* Rounds down and clamps. NaN counts as far below zero, so that it is off the screen. */
static inline int number_to_int(double number) {
    if (!(number > -ARG_INT_MAX))
        return -ARG_INT_MAX;
    if (number > ARG_INT_MAX)
        return ARG_INT_MAX;
    int whole = (int)number;
    return whole - (number < whole);
}

/* The number's bits in 16.16 fixed point, wrapping as PICO-8 does. NaN and infinity give 0. */
static inline uint32_t number_to_fixed(double number) {
    if (!(fabs(number) < 0x1p46))
        number = isfinite(number) ? fmod(number, 65536) : 0;
    return (uint32_t)(int64_t)(number * 65536);
}

double arg_number(lua_State *L, int index);
/* The same, through number_to_int(). */
int arg_rounded(lua_State *L, int index);

static inline int arg_int(lua_State *L, int index) {
    const Value *value = stack_value(L, index);
    return value && value->tag == TAG_INTEGER && value->integer > -32768 && value->integer < 32768
               ? (int)value->integer
               : arg_rounded(L, index);
}

static inline uint32_t arg_fixed(lua_State *L, int index) {
    return number_to_fixed(arg_number(L, index));
}

/* Raises an error unless the argument is a string or a number. */
static inline Span arg_span(lua_State *L, int index) {
    Span span;
    span.data = luaL_checklstring(L, index, &span.size);
    return span;
}

/* As in PICO-8, only an absent argument takes the default: nil counts as 0. */
static inline int arg_int_or(lua_State *L, int index, int fallback) {
    return stack_count(L) >= index ? arg_int(L, index) : fallback;
}

/* Pushes a whole number as a Lua integer, so that it never prints as "3.0". */
static inline void push_number(lua_State *L, double number) {
    if (fabs(number) < 0x1p63 && number == (double)(lua_Integer)number)
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

static inline void push_fixed(lua_State *L, uint32_t bits) {
    push_number(L, (int32_t)bits / 65536.0);
}
