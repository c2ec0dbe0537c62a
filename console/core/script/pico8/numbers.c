/* 16.16 numbers at run time: the operators that translated code cannot do itself, and the maths
   functions. Every number that reaches a PICO-8 cart must be a multiple of 1/65536. */
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "script/api/maths.h"
#include "script/pico8/pico8.h"
#include "script/shortcuts.h"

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

static int refuse_value(lua_State *L, int index) {
    return luaL_error(L, "attempt to perform arithmetic on a %s value", luaL_typename(L, index));
}

static int refuse_operand(lua_State *L) {
    return refuse_value(L, to_fixed(L, 1, &(Fixed){0}) ? 2 : 1);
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

static Fixed peek_fixed(const BindingContext *context, Fixed address, int size) {
    uint32_t bits = machine_peek_routed(context->machine, (uint32_t)address >> 16, size);
    return (Fixed)(size == 4 ? bits : bits << 16);
}

/* An operator of one operand gives its metamethod that operand twice, as Lua does. */
static int operate(lua_State *L, Work *work, int count, const char *metamethod) {
    Fixed operands[SHORTCUT_ARGUMENTS_MAX] = {0};
    for (int i = 0; i < count; i++) {
        if (to_fixed(L, i + 1, &operands[i]))
            continue;
        if (!metamethod)
            return refuse_value(L, i + 1);
        lua_settop(L, count);
        lua_pushvalue(L, 1);
        return call_metamethod(L, metamethod);
    }
    return result(L, work(context_of(L), operands));
}

static int apply(lua_State *L, Work *work, int count) {
    Fixed arguments[SHORTCUT_ARGUMENTS_MAX] = {0};
    for (int i = 0; i < count; i++)
        arguments[i] = arg(L, i + 1);
    return result(L, work(context_of(L), arguments));
}

static Fixed fixed_abs(Fixed x) {
    return x == INT32_MIN ? INT32_MAX : x < 0 ? -x : x;
}

#define PRODUCT(i) fixed_multiply(x[i], x[(i) + 1])

/* Each has its name, how many operands it takes, its metamethod, and its value for operands `x`. */
#define OPERATORS(ROW)                                                                             \
    ROW(add, 2, "__add", METAMETHOD_ADD, fixed_add(x[0], x[1]))                                    \
    ROW(sub, 2, "__sub", METAMETHOD_SUB, fixed_subtract(x[0], x[1]))                               \
    ROW(mul, 2, "__mul", METAMETHOD_MUL, PRODUCT(0))                                               \
    ROW(div, 2, "__div", METAMETHOD_DIV, fixed_divide(x[0], x[1]))                                 \
    ROW(idiv, 2, "__idiv", METAMETHOD_IDIV, fixed_floor_divide(x[0], x[1]))                        \
    ROW(mod, 2, "__mod", METAMETHOD_MOD, fixed_modulo(x[0], x[1]))                                 \
    ROW(pow, 2, "__pow", METAMETHOD_POW, fixed_power(x[0], x[1]))                                  \
    ROW(and, 2, "__and", METAMETHOD_NONE, x[0] & x[1])                                             \
    ROW(or, 2, "__or", METAMETHOD_NONE, x[0] | x[1])                                               \
    ROW(xor, 2, "__xor", METAMETHOD_NONE, x[0] ^ x[1])                                             \
    ROW(shl, 2, "__shl", METAMETHOD_NONE, fixed_shift_left(x[0], x[1]))                            \
    ROW(shr, 2, "__shr", METAMETHOD_NONE, fixed_shift_right(x[0], x[1]))                           \
    ROW(lshr, 2, "__lshr", METAMETHOD_NONE, fixed_shift_right_logical(x[0], x[1]))                 \
    ROW(rotl, 2, "__rotl", METAMETHOD_NONE, fixed_rotate_left(x[0], x[1]))                         \
    ROW(rotr, 2, "__rotr", METAMETHOD_NONE, fixed_rotate_right(x[0], x[1]))                        \
    ROW(unm, 1, "__unm", METAMETHOD_NONE, fixed_subtract(0, x[0]))                                 \
    ROW(not, 1, "__not", METAMETHOD_NONE, ~x[0])                                                   \
    ROW(peek, 1, "__peek", METAMETHOD_NONE, peek_fixed(context, x[0], 1))                          \
    ROW(peek2, 1, "__peek2", METAMETHOD_NONE, peek_fixed(context, x[0], 2))                        \
    ROW(peek4, 1, "__peek4", METAMETHOD_NONE, peek_fixed(context, x[0], 4))                        \
    ROW(mul_add, 3, NULL, METAMETHOD_NONE, fixed_add(PRODUCT(0), x[2]))                            \
    ROW(mul_sub, 3, NULL, METAMETHOD_NONE, fixed_subtract(PRODUCT(0), x[2]))                       \
    ROW(add_mul, 3, NULL, METAMETHOD_NONE, fixed_add(x[0], PRODUCT(1)))                            \
    ROW(sub_mul, 3, NULL, METAMETHOD_NONE, fixed_subtract(x[0], PRODUCT(1)))                       \
    ROW(dot, 4, NULL, METAMETHOD_NONE, fixed_add(PRODUCT(0), PRODUCT(2)))                          \
    ROW(cross, 4, NULL, METAMETHOD_NONE, fixed_subtract(PRODUCT(0), PRODUCT(2)))

/* The built-in functions that take numbers and give one. */
#define FUNCTIONS(ROW)                                                                             \
    ROW(flr, 1, x[0] & -FIXED_ONE)                                                                 \
    ROW(ceil, 1, fixed_add(x[0], FIXED_ONE - 1) & -FIXED_ONE)                                      \
    ROW(abs, 1, fixed_abs(x[0]))                                                                   \
    ROW(sgn, 1, x[0] < 0 ? -FIXED_ONE : FIXED_ONE)                                                 \
    ROW(min, 2, int_min(x[0], x[1]))                                                               \
    ROW(max, 2, int_max(x[0], x[1]))                                                               \
    ROW(mid, 3, int_clamp(x[2], int_min(x[0], x[1]), int_max(x[0], x[1])))                         \
    ROW(sqrt, 1, fixed_sqrt(x[0]))                                                                 \
    ROW(sin, 1, shortcuts_sin(context->shortcuts, x[0]))                                           \
    ROW(cos, 1, shortcuts_sin(context->shortcuts, fixed_subtract(x[0], FIXED_ONE / 4)))            \
    ROW(atan2, 2, fixed_atan2(x[0], x[1]))                                                         \
    ROW(band, 2, x[0] & x[1])                                                                      \
    ROW(bor, 2, x[0] | x[1])                                                                       \
    ROW(bxor, 2, x[0] ^ x[1])                                                                      \
    ROW(bnot, 1, ~x[0])                                                                            \
    ROW(shl, 2, fixed_shift_left(x[0], x[1]))                                                      \
    ROW(shr, 2, fixed_shift_right(x[0], x[1]))                                                     \
    ROW(lshr, 2, fixed_shift_right_logical(x[0], x[1]))                                            \
    ROW(rotl, 2, fixed_rotate_left(x[0], x[1]))                                                    \
    ROW(rotr, 2, fixed_rotate_right(x[0], x[1]))

#define DEFINE_WORK(name, value)                                                                   \
    static Fixed name(BindingContext *context, const Fixed *x) {                                   \
        (void)context;                                                                             \
        return value;                                                                              \
    }
#define DEFINE_OPERATOR(name, count, metamethod, event, value)                                     \
    DEFINE_WORK(work_out_##name, value)                                                            \
    static int operate_##name(lua_State *L) {                                                      \
        return operate(L, work_out_##name, count, metamethod);                                     \
    }
#define DEFINE_FUNCTION(name, count, value)                                                        \
    DEFINE_WORK(work_##name, value)                                                                \
    static int pico8_##name(lua_State *L) {                                                        \
        return apply(L, work_##name, count);                                                       \
    }

OPERATORS(DEFINE_OPERATOR)
FUNCTIONS(DEFINE_FUNCTION)

typedef struct NamedShortcut {
    const char *name;
    Shortcut shortcut;
} NamedShortcut;

#define LIST_OPERATOR(name, count, metamethod, event, value)                                       \
    {#name, {operate_##name, work_out_##name, count, count, true, true, event}},
#define LIST_FUNCTION(name, count, value)                                                          \
    {#name, {pico8_##name, work_##name, 0, count, true, false, METAMETHOD_NONE}},

static const NamedShortcut NAMED_OPERATORS[] = {OPERATORS(LIST_OPERATOR)};
static const NamedShortcut NAMED_FUNCTIONS[] = {FUNCTIONS(LIST_FUNCTION)};

/* Into the table on top of the stack. */
static void add_all(lua_State *L, const NamedShortcut *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        shortcuts_add(L, list[i].shortcut);
        lua_pushcfunction(L, list[i].shortcut.function);
        lua_setfield(L, -2, list[i].name);
    }
}

static int operate_len(lua_State *L) {
    lua_settop(L, 1);
    lua_len(L, 1);
    return lua_isinteger(L, 2) ? result(L, arg(L, 2)) : 1;
}

/* Lua 5.2 asks __eq only of two tables that have the same one. */
static int help_equal(lua_State *L) {
    lua_settop(L, 2);
    bool asks = lua_istable(L, 1) && lua_istable(L, 2) && !lua_rawequal(L, 1, 2) &&
                luaL_getmetafield(L, 1, "__eq") != LUA_TNIL &&
                luaL_getmetafield(L, 2, "__eq") != LUA_TNIL && lua_rawequal(L, 3, 4);
    lua_pushboolean(L, asks ? lua_compare(L, 1, 2, LUA_OPEQ) : lua_rawequal(L, 1, 2));
    return 1;
}

/* A metamethod gets a number as a number, and not as its digits. */
static int help_join(lua_State *L) {
    lua_settop(L, 2);
    for (int i = 1; i <= 2; i++)
        if (lua_istable(L, i) && luaL_getmetafield(L, i, "__concat") != LUA_TNIL)
            return call_metamethod(L, "__concat");
    for (int i = 1; i <= 2; i++)
        if (lua_type(L, i) == LUA_TNUMBER)
            script_push_text(L, i, NULL);
        else
            lua_pushvalue(L, i);
    lua_concat(L, 2);
    return 1;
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
        {"len", operate_len},
        {"text", help_text},
        {"step", help_step},
        {"equal", help_equal},
        {"join", help_join},
        {"idle", pico8_idle},
        {"pace", pico8_pace},
        {"open_meter", pico8_open_meter},
        {"bind", script_bind_callbacks},
        {0},
    };
    give_strings_operators(L);
    luaL_newlib(L, HELPERS);
    add_all(L, NAMED_OPERATORS, COUNT_OF(NAMED_OPERATORS));
}

double pico8_arg_number(lua_State *L, int index) {
    Fixed value;
    return to_fixed(L, index, &value) ? fixed_to_double(value) : 0;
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

/* The limit counts as unsigned, so rnd(-1) gives almost any number. */
static Fixed work_rnd(BindingContext *context, const Fixed *limit) {
    return *limit ? (Fixed)(machine_random(context->machine) % (uint32_t)*limit) : 0;
}

static int pico8_rnd(lua_State *L) {
    if (lua_istable(L, 1))
        return push_random_item(L);
    return result(L, work_rnd(context_of(L), &(Fixed){lua_gettop(L) ? arg(L, 1) : FIXED_ONE}));
}

static int pico8_srand(lua_State *L) {
    machine_seed_random(machine_of(L), (uint32_t)arg(L, 1));
    return 0;
}

void pico8_open_maths(lua_State *L) {
    lua_pushglobaltable(L);
    add_all(L, NAMED_FUNCTIONS, COUNT_OF(NAMED_FUNCTIONS));
    add_all(L, &(NamedShortcut){"rnd", {pico8_rnd, work_rnd, 1, 1, .has_result = true}}, 1);
    luaL_setfuncs(L, (const luaL_Reg[]){{"srand", pico8_srand}, {"tonum", pico8_tonum}, {0}}, 0);
    static const struct {
        const char *name;
        Work *work;
    } PEEKS[] = {{"peek", work_out_peek}, {"peek2", work_out_peek2}, {"peek4", work_out_peek4}};
    for (size_t i = 0; i < COUNT_OF(PEEKS); i++) {
        lua_getfield(L, -1, PEEKS[i].name);
        shortcuts_add(L,
                      (Shortcut){lua_tocfunction(L, -1), PEEKS[i].work, 1, 1, .has_result = true});
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}
