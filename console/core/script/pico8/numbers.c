/* 16.16 numbers at run time: the operators that translated code cannot do itself, and the maths
   functions. Every number that reaches a PICO-8 cart must be a multiple of 1/65536. */
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "script/pico8/pico8.h"

static inline bool to_fixed(lua_State *L, int index, Fixed *value) {
    int is_number;
    double number = lua_tonumberx(L, index, &is_number);
    *value = (Fixed)number_to_fixed(number);
    if ((is_number && fabs(number) <= 32768) || lua_type(L, index) != LUA_TSTRING)
        return is_number;
    return fixed_parse(arg_span(L, index), value);
}

/* Anything that is not a number counts as 0. */
static inline Fixed arg(lua_State *L, int index) {
    Fixed value;
    return to_fixed(L, index, &value) ? value : 0;
}

static inline int result(lua_State *L, Fixed value) {
    if (value % FIXED_ONE == 0)
        lua_pushinteger(L, fixed_whole(value));
    else
        lua_pushnumber(L, fixed_to_double(value));
    return 1;
}

static int refuse_operand(lua_State *L) {
    Fixed value;
    int culprit = to_fixed(L, 1, &value) ? 2 : 1;
    return luaL_error(L, "attempt to perform arithmetic on a %s value", luaL_typename(L, culprit));
}

static int finish_call(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 1;
}

static int call_metamethod(lua_State *L, const char *name) {
    lua_settop(L, 2);
    for (int i = 1; i <= 2; i++)
        if (lua_istable(L, i) && luaL_getmetafield(L, i, name) != LUA_TNIL) {
            lua_insert(L, 1);
            lua_callk(L, 2, 1, 0, finish_call);
            return 1;
        }
    return refuse_operand(L);
}

static Fixed peek_fixed(lua_State *L, Fixed address, int size) {
    uint32_t bits = machine_peek_routed(machine_of(L), (uint32_t)address >> 16, size);
    return (Fixed)(size == 4 ? bits : bits << 16);
}

#define BINARY(name, value)                                                                        \
    static int operate_##name(lua_State *L) {                                                      \
        Fixed a, b;                                                                                \
        if (to_fixed(L, 1, &a) && to_fixed(L, 2, &b))                                              \
            return result(L, value);                                                               \
        return call_metamethod(L, "__" #name);                                                     \
    }

#define UNARY(name, value)                                                                         \
    static int operate_##name(lua_State *L) {                                                      \
        Fixed a;                                                                                   \
        if (to_fixed(L, 1, &a))                                                                    \
            return result(L, value);                                                               \
        lua_settop(L, 1);                                                                          \
        lua_pushvalue(L, 1);                                                                       \
        return call_metamethod(L, "__" #name);                                                     \
    }

/* clang-format off */
BINARY(add, fixed_add(a, b))
BINARY(sub, fixed_subtract(a, b))
BINARY(mul, fixed_multiply(a, b))
BINARY(div, fixed_divide(a, b))
BINARY(idiv, fixed_floor_divide(a, b))
BINARY(mod, fixed_modulo(a, b))
BINARY(pow, fixed_power(a, b))
BINARY(and, a & b)
BINARY(or, a | b)
BINARY(xor, a ^ b)
BINARY(shl, fixed_shift_left(a, b))
BINARY(shr, fixed_shift_right(a, b))
BINARY(lshr, fixed_shift_right_logical(a, b))
BINARY(rotl, fixed_rotate_left(a, b))
BINARY(rotr, fixed_rotate_right(a, b))
UNARY(unm, fixed_subtract(0, a))
UNARY(not, ~a)
UNARY(peek, peek_fixed(L, a, 1))
UNARY(peek2, peek_fixed(L, a, 2))
UNARY(peek4, peek_fixed(L, a, 4))
/* clang-format on */

static int operate_len(lua_State *L) {
    lua_settop(L, 1);
    lua_len(L, 1);
    return lua_isinteger(L, 2) ? result(L, arg(L, 2)) : 1;
}

static int help_text(lua_State *L) {
    lua_settop(L, 1);
    if (lua_type(L, 1) == LUA_TNUMBER)
        script_push_text(L, 1, NULL);
    return 1;
}

/* Lua 5.4 refuses a step of 0, which PICO-8 takes for one downwards. Where a cart has worked it
   out, a loop that never ends cannot be what it wants, so it gets a single turn. */
static int help_step(lua_State *L) {
    Fixed step;
    lua_settop(L, 1);
    if (!to_fixed(L, 1, &step))
        return 1;
    if (step)
        return result(L, step);
    lua_pushinteger(L, -0x10000);
    return 1;
}

/* Translated code scales its operands on the way to a result, so this must not wrap. */
static int operate_on_string(lua_State *L) {
    Fixed a, b;
    if (!to_fixed(L, 1, &a) || !to_fixed(L, 2, &b))
        return refuse_operand(L);
    for (int i = 1; i <= 2; i++)
        if (lua_type(L, i) == LUA_TSTRING)
            result(L, i == 1 ? a : b);
        else
            lua_pushvalue(L, i);
    lua_arith(L, (int)lua_tointeger(L, lua_upvalueindex(1)));
    return 1;
}

static int index_string(lua_State *L) {
    Span text = arg_span(L, 1);
    int place = lua_type(L, 2) == LUA_TNUMBER ? arg_int(L, 2) : 0;
    if (place < 0)
        place += (int)text.size + 1;
    if (place < 1 || (size_t)place > text.size)
        return 0;
    lua_pushlstring(L, text.data + place - 1, 1);
    return 1;
}

static void give_strings_operators(lua_State *L) {
    static const char *const NAMES[] = {
        [LUA_OPADD] = "__add", [LUA_OPSUB] = "__sub",   [LUA_OPMUL] = "__mul",
        [LUA_OPMOD] = "__mod", [LUA_OPIDIV] = "__idiv", [LUA_OPUNM] = "__unm",
    };
    lua_pushliteral(L, "");
    lua_newtable(L);
    for (int i = 0; i < (int)COUNT_OF(NAMES); i++)
        if (NAMES[i]) {
            lua_pushinteger(L, i);
            lua_pushcclosure(L, operate_on_string, 1);
            lua_setfield(L, -2, NAMES[i]);
        }
    lua_pushcfunction(L, index_string);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

void pico8_push_helpers(lua_State *L) {
    static const luaL_Reg HELPERS[] = {
        {"add", operate_add},
        {"sub", operate_sub},
        {"mul", operate_mul},
        {"div", operate_div},
        {"idiv", operate_idiv},
        {"mod", operate_mod},
        {"pow", operate_pow},
        {"and", operate_and},
        {"or", operate_or},
        {"xor", operate_xor},
        {"shl", operate_shl},
        {"shr", operate_shr},
        {"lshr", operate_lshr},
        {"rotl", operate_rotl},
        {"rotr", operate_rotr},
        {"unm", operate_unm},
        {"not", operate_not},
        {"len", operate_len},
        {"peek", operate_peek},
        {"peek2", operate_peek2},
        {"peek4", operate_peek4},
        {"text", help_text},
        {"step", help_step},
        {"idle", script_idle},
        {"bind", script_bind_callbacks},
        {0},
    };
    give_strings_operators(L);
    luaL_newlib(L, HELPERS);
}

double arg_wide_number(lua_State *L, int index, double number) {
    Fixed value;
    if (!is_pico8(L) || lua_type(L, index) != LUA_TSTRING)
        return number;
    return fixed_parse(arg_span(L, index), &value) ? fixed_to_double(value) : 0;
}

void pico8_push_converted(lua_State *L, Span text) {
    Fixed value;
    if (fixed_parse(text, &value))
        result(L, value);
    else
        lua_pushlstring(L, text.data, text.size);
}

/* Every character counts as a digit, if only as 0. */
static Fixed read_bare_hex(Span text, bool as_bits) {
    uint32_t whole = 0, fraction = 0;
    Span high = text;
    if (as_bits || !span_take_until(&text, '.', &high))
        text.size = 0;
    for (size_t i = 0; i < high.size; i++)
        whole = whole << 4 | int_max(hex_digit_value(high.data[i]), 0);
    for (size_t i = 0; i < 4; i++)
        fraction = fraction << 4 | (i < text.size ? int_max(hex_digit_value(text.data[i]), 0) : 0);
    return (Fixed)(as_bits ? whole : whole << 16 | fraction);
}

static bool read_bits(Span text, Fixed *value) {
    Span whole;
    int64_t number;
    text = span_trim(text);
    span_take_until(&text, '.', &whole);
    if (span_starts_with(whole, "0x"))
        number = read_bare_hex(span_skip(whole, 2), true);
    else if (!span_to_int(whole, &number))
        return false;
    *value = (Fixed)number;
    return true;
}

static int pico8_tonum(lua_State *L) {
    enum { AS_HEX = 1, AS_BITS = 2, ZERO_ON_FAILURE = 4 };
    int flags = lua_isboolean(L, 2) ? lua_toboolean(L, 2) : arg_int(L, 2), type = lua_type(L, 1);
    if (type == LUA_TNUMBER || type == LUA_TBOOLEAN)
        return result(L, type == LUA_TNUMBER ? arg(L, 1) : lua_toboolean(L, 1) * FIXED_ONE);
    Fixed value;
    if (type == LUA_TSTRING && flags & AS_HEX)
        return result(L, read_bare_hex(arg_span(L, 1), flags & AS_BITS));
    if (type == LUA_TSTRING && (flags & AS_BITS ? read_bits : fixed_parse)(arg_span(L, 1), &value))
        return result(L, value);
    return flags & ZERO_ON_FAILURE ? result(L, 0) : 0;
}

static int pico8_flr(lua_State *L) {
    lua_pushinteger(L, fixed_whole(arg(L, 1)));
    return 1;
}

static int pico8_ceil(lua_State *L) {
    lua_pushinteger(L, fixed_whole(fixed_add(arg(L, 1), FIXED_ONE - 1)));
    return 1;
}

static int pico8_abs(lua_State *L) {
    Fixed x = arg(L, 1);
    return result(L, x == INT32_MIN ? INT32_MAX : x < 0 ? -x : x);
}

static int pico8_min(lua_State *L) {
    return result(L, int_min(arg(L, 1), arg(L, 2)));
}

static int pico8_max(lua_State *L) {
    return result(L, int_max(arg(L, 1), arg(L, 2)));
}

static int pico8_mid(lua_State *L) {
    Fixed a = arg(L, 1), b = arg(L, 2);
    return result(L, int_clamp(arg(L, 3), int_min(a, b), int_max(a, b)));
}

static int pico8_sqrt(lua_State *L) {
    return result(L, fixed_sqrt(arg(L, 1)));
}

static int pico8_sin(lua_State *L) {
    return result(L, fixed_sin(arg(L, 1)));
}

static int pico8_cos(lua_State *L) {
    return result(L, fixed_cos(arg(L, 1)));
}

static int pico8_atan2(lua_State *L) {
    return result(L, fixed_atan2(arg(L, 1), arg(L, 2)));
}

/* The limit counts as unsigned, so rnd(-1) gives almost any number. */
static int pico8_rnd(lua_State *L) {
    if (lua_istable(L, 1))
        return sandbox_call_original(L);
    uint32_t limit = lua_gettop(L) ? (uint32_t)arg(L, 1) : FIXED_ONE;
    return result(L, limit ? (Fixed)(machine_random(machine_of(L)) % limit) : 0);
}

static int pico8_srand(lua_State *L) {
    machine_seed_random(machine_of(L), (uint32_t)arg(L, 1));
    return 0;
}

const luaL_Reg PICO8_MATHS[] = {
    {"flr", pico8_flr},     {"ceil", pico8_ceil},
    {"abs", pico8_abs},     {"min", pico8_min},
    {"max", pico8_max},     {"mid", pico8_mid},
    {"sqrt", pico8_sqrt},   {"sin", pico8_sin},
    {"cos", pico8_cos},     {"atan2", pico8_atan2},
    {"rnd", pico8_rnd},     {"srand", pico8_srand},
    {"tonum", pico8_tonum}, {0},
};
