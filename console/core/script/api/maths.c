#include "script/api/maths.h"

#include "base/maths.h"
#include "dialect/fixed.h"

/* Makes the first `count` arguments numbers, so that integers keep all their 64 bits. */
static void coerce_arguments(lua_State *L, int count) {
    lua_settop(L, count);
    for (int i = 1; i <= count; i++)
        if (lua_type(L, i) != LUA_TNUMBER) {
            push_number(L, arg_number(L, i));
            lua_replace(L, i);
        }
}

static int round_with(lua_State *L, double (*rounding)(double)) {
    if (lua_isinteger(L, 1))
        lua_settop(L, 1);
    else
        push_number(L, rounding(arg_number(L, 1)));
    return 1;
}

static int api_flr(lua_State *L) {
    return round_with(L, floor);
}

static int api_ceil(lua_State *L) {
    return round_with(L, ceil);
}

static int api_abs(lua_State *L) {
    coerce_arguments(L, 1);
    if (lua_tonumber(L, 1) < 0)
        lua_arith(L, LUA_OPUNM);
    return 1;
}

static int api_sgn(lua_State *L) {
    lua_pushinteger(L, arg_number(L, 1) < 0 ? -1 : 1);
    return 1;
}

static int lesser(lua_State *L, int a, int b) {
    return lua_compare(L, b, a, LUA_OPLT) ? b : a;
}

static int greater(lua_State *L, int a, int b) {
    return lua_compare(L, a, b, LUA_OPLT) ? b : a;
}

static int api_min(lua_State *L) {
    coerce_arguments(L, 2);
    lua_pushvalue(L, lesser(L, 1, 2));
    return 1;
}

static int api_max(lua_State *L) {
    coerce_arguments(L, 2);
    lua_pushvalue(L, greater(L, 1, 2));
    return 1;
}

static int api_mid(lua_State *L) {
    coerce_arguments(L, 3);
    lua_pushvalue(L, greater(L, lesser(L, 1, 2), lesser(L, greater(L, 1, 2), 3)));
    return 1;
}

static int api_sqrt(lua_State *L) {
    double number = arg_number(L, 1);
    push_number(L, number > 0 ? sqrt(number) : 0);
    return 1;
}

static int api_sin(lua_State *L) {
    push_number(L, -maths_sin(arg_number(L, 1)));
    return 1;
}

static int api_cos(lua_State *L) {
    push_number(L, maths_cos(arg_number(L, 1)));
    return 1;
}

static int api_atan2(lua_State *L) {
    double x = arg_number(L, 1), y = arg_number(L, 2);
    double turns = x == 0 && y == 0 ? 0.25 : maths_atan2(-y, x);
    turns += turns < 0;
    push_number(L, turns == 1 ? 0 : turns);
    return 1;
}

/* Within PICO-8's range this is PICO-8's sequence, in steps of 1/65536. */
static double random_below(Machine *machine, double limit) {
    uint32_t bits = machine_random(machine);
    if (limit >= 0x1p-16 && limit < 0x1p15)
        return bits % number_to_fixed(limit) / 65536.0;
    if (limit < 1)
        return limit * (bits * 0x1p-32);
    return limit * ((bits * 0x1p20 + (machine_random(machine) >> 12)) * 0x1p-52);
}

int push_random_item(lua_State *L) {
    lua_Unsigned count = lua_rawlen(L, 1), bits = machine_random(machine_of(L)) >> 8;
    lua_rawgeti(L, 1, count ? (lua_Integer)(bits % count) + 1 : 1);
    return 1;
}

static int api_rnd(lua_State *L) {
    if (lua_istable(L, 1))
        return push_random_item(L);
    double limit = lua_gettop(L) ? arg_number(L, 1) : 1;
    double number = random_below(machine_of(L), fabs(limit));
    lua_pushnumber(L, limit < 0 ? 0 - number : number);
    return 1;
}

static int api_srand(lua_State *L) {
    /* Folds in what 16.16 cannot hold, so that large seeds differ too. */
    double seed = arg_number(L, 1);
    uint32_t excess = fabs(seed) < 0x1p15 ? 0 : number_to_fixed(trunc(seed / 0x1p15) / 65536);
    machine_seed_random(machine_of(L), number_to_fixed(seed) ^ excess * 0x9e3779b1u);
    return 0;
}

static int api_band(lua_State *L) {
    push_fixed(L, arg_fixed(L, 1) & arg_fixed(L, 2));
    return 1;
}

static int api_bor(lua_State *L) {
    push_fixed(L, arg_fixed(L, 1) | arg_fixed(L, 2));
    return 1;
}

static int api_bxor(lua_State *L) {
    push_fixed(L, arg_fixed(L, 1) ^ arg_fixed(L, 2));
    return 1;
}

static int api_bnot(lua_State *L) {
    push_fixed(L, ~arg_fixed(L, 1));
    return 1;
}

/* Any count past 32 either way shifts every bit out. */
static int shift_with(lua_State *L, Fixed (*shift)(Fixed x, Fixed count)) {
    push_fixed(
        L, (uint32_t)shift((Fixed)arg_fixed(L, 1), int_clamp(arg_int(L, 2), -32, 32) * FIXED_ONE));
    return 1;
}

static int api_shl(lua_State *L) {
    return shift_with(L, fixed_shift_left);
}

static int api_lshr(lua_State *L) {
    return shift_with(L, fixed_shift_right_logical);
}

static int api_shr(lua_State *L) {
    return shift_with(L, fixed_shift_right);
}

static int rotate_with(lua_State *L, Fixed (*rotate)(Fixed x, Fixed count)) {
    push_fixed(L, (uint32_t)rotate((Fixed)arg_fixed(L, 1), (arg_int(L, 2) & 31) * FIXED_ONE));
    return 1;
}

static int api_rotl(lua_State *L) {
    return rotate_with(L, fixed_rotate_left);
}

static int api_rotr(lua_State *L) {
    return rotate_with(L, fixed_rotate_right);
}

const ApiGroup API_MATHS = {
    "Maths",
    "Numbers are Lua's 64-bit integers and floats, and anything else counts as 0. Angles are in "
    "turns, anticlockwise on a screen whose y grows downwards. `band` and the functions after it "
    "work on 32 bits with 16 after the point, so they keep fractions and wrap at ±32768; Lua's "
    "`&`, `|`, `~`, `<<` and `>>` work on whole 64-bit numbers.",
    (const ApiFunction[]){
        {"flr", api_flr, "x: number", "whole: integer", "Rounds down.", "assert(flr(-2.5) == -3)"},
        {"ceil", api_ceil, "x: number", "whole: integer", "Rounds up.", "assert(ceil(2.1) == 3)"},
        {"abs", api_abs, "x: number", "size: number", "Drops the sign.", "assert(abs(-4) == 4)"},
        {"sgn", api_sgn, "x: number", "sign: integer", "-1 below zero, and otherwise 1.",
         "assert(sgn(0) == 1)"},
        {"min", api_min, "a: number, b?: number", "lesser: number", "The lesser of two numbers.",
         "assert(min(3, 8) == 3)"},
        {"max", api_max, "a: number, b?: number", "greater: number", "The greater of two numbers.",
         "assert(max(-3) == 0)"},
        {"mid", api_mid, "a: number, b: number, c?: number", "middle: number",
         "The middle one of three numbers, which clamps.", "assert(mid(0, 130, 127) == 127)"},
        {"sqrt", api_sqrt, "x: number", "root: number", "The square root, or 0 below zero.",
         "assert(sqrt(16) == 4)"},
        {"sin", api_sin, "turns: number", "y: number", "The sine, negated to suit the screen.",
         "assert(sin(0.25) == -1)"},
        {"cos", api_cos, "turns: number", "x: number", "The cosine.", "assert(cos(0.5) == -1)"},
        {"atan2", api_atan2, "dx: number, dy: number", "turns: number",
         "The direction of a step, from 0 up to 1. It is 0.25 for no step at all.",
         "assert(atan2(0, -5) == 0.25)"},
        {"rnd", api_rnd, "limit?: number|any[]", "value: any",
         "A random number from 0 up to, but not including, `limit` (default 1); or a random item "
         "of a list. Limits below 32768 follow PICO-8's sequence.",
         "local die = flr(rnd(6)) + 1\nprint(die .. rnd({\" cod\", \" eels\"}))"},
        {"srand", api_srand, "seed: number", "", "Restarts `rnd` from a seed.",
         "srand(7)\nlocal first = rnd()\nsrand(7)\nassert(rnd() == first)"},
        {"band", api_band, "a: number, b: number", "bits: number", "The bits set in both.",
         "assert(band(5.5, 4.75) == 4.5)"},
        {"bor", api_bor, "a: number, b: number", "bits: number", "The bits set in either.",
         "assert(bor(4, 1) == 5)"},
        {"bxor", api_bxor, "a: number, b: number", "bits: number", "The bits set in just one.",
         "assert(bxor(6, 3) == 5)"},
        {"bnot", api_bnot, "x: number", "bits: number", "Flips every bit, the fraction's too.",
         "assert(band(bnot(4), 7) == 3)"},
        {"shl", api_shl, "x: number, count: integer", "bits: number", "Shifts left.",
         "assert(shl(0.5, 3) == 4)"},
        {"shr", api_shr, "x: number, count: integer", "bits: number",
         "Shifts right, keeping the sign.", "assert(shr(-1, 2) == -0.25)"},
        {"lshr", api_lshr, "x: number, count: integer", "bits: number",
         "Shifts right, bringing in zeros.", "assert(lshr(-32768, 4) == 2048)"},
        {"rotl", api_rotl, "x: number, count: integer", "bits: number", "Rotates left.",
         "assert(rotl(0x1234, 8) == 0x3400.0012)"},
        {"rotr", api_rotr, "x: number, count: integer", "bits: number", "Rotates right.",
         "assert(rotr(1, 1) == 0.5)"},
        {0},
    },
};
