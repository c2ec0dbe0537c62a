/* The parts of `math` and `string.pack` that Lua leaves to the C library or the processor. */
#include <string.h>

#include "base/precise_maths.h"
#include "script/sandbox/sandbox.h"

#define UNARY(name)                                                                                \
    static int math_##name(lua_State *L) {                                                         \
        lua_pushnumber(L, precise_##name(luaL_checknumber(L, 1)));                                 \
        return 1;                                                                                  \
    }

UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(asin)
UNARY(acos)
UNARY(sinh)
UNARY(cosh)
UNARY(tanh)
UNARY(exp)
UNARY(log10)

static int math_atan(lua_State *L) {
    double y = luaL_checknumber(L, 1);
    lua_pushnumber(L, precise_atan2(y, luaL_optnumber(L, 2, 1)));
    return 1;
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    if (lua_isnoneornil(L, 2)) {
        lua_pushnumber(L, precise_log(x));
        return 1;
    }
    double base = luaL_checknumber(L, 2);
    lua_pushnumber(L, base == 2    ? precise_log2(x)
                      : base == 10 ? precise_log10(x)
                                   : precise_log(x) / precise_log(base));
    return 1;
}

static int math_pow(lua_State *L) {
    double base = luaL_checknumber(L, 1);
    lua_pushnumber(L, precise_pow(base, luaL_checknumber(L, 2)));
    return 1;
}

void sandbox_settle_nan(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TNUMBER && isnan(lua_tonumber(L, index))) {
        lua_pushnumber(L, NAN);
        lua_replace(L, index);
    }
}

/* Rewrites the format so that C's `long` and `size_t` are 8 bytes, as is the widest alignment. */
static void widen_format(lua_State *L) {
    const char *format = luaL_checkstring(L, 1);
    if (!strpbrk(format, "lLTs!"))
        return;
    luaL_Buffer wide;
    luaL_buffinit(L, &wide);
    for (; *format; format++) {
        luaL_addchar(&wide, *format == 'l' ? 'j' : strchr("LT", *format) ? 'J' : *format);
        if (strchr("s!", *format) && !(format[1] >= '0' && format[1] <= '9'))
            luaL_addchar(&wide, '8');
    }
    luaL_pushresult(&wide);
    lua_replace(L, 1);
}

/* The registry has Lua's own function under `name`. */
static int call_widened(lua_State *L, const char *name) {
    widen_format(L);
    lua_getfield(L, LUA_REGISTRYINDEX, name);
    lua_CFunction original = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    return original(L);
}

static int string_pack(lua_State *L) {
    for (int index = 2; index <= lua_gettop(L); index++)
        sandbox_settle_nan(L, index);
    return call_widened(L, "pack");
}

static int string_packsize(lua_State *L) {
    return call_widened(L, "packsize");
}

static int string_unpack(lua_State *L) {
    return call_widened(L, "unpack");
}

/* Unlike sandbox_replace(), this makes no closures, so these stay built-in functions as keys. The
   registry keeps each function that is replaced. */
static void replace_plainly(lua_State *L, const char *library, const luaL_Reg *functions) {
    lua_getglobal(L, library);
    for (; functions->name; functions++) {
        lua_getfield(L, -1, functions->name);
        lua_setfield(L, LUA_REGISTRYINDEX, functions->name);
        lua_pushcfunction(L, functions->func);
        lua_setfield(L, -2, functions->name);
    }
    lua_pop(L, 1);
}

void sandbox_maths(lua_State *L) {
    replace_plainly(L, "math",
                    (const luaL_Reg[]){{"sin", math_sin},
                                       {"cos", math_cos},
                                       {"tan", math_tan},
                                       {"asin", math_asin},
                                       {"acos", math_acos},
                                       {"atan", math_atan},
                                       {"atan2", math_atan},
                                       {"sinh", math_sinh},
                                       {"cosh", math_cosh},
                                       {"tanh", math_tanh},
                                       {"pow", math_pow},
                                       {"log10", math_log10},
                                       {"exp", math_exp},
                                       {"log", math_log},
                                       {0}});
    replace_plainly(
        L, "string",
        (const luaL_Reg[]){
            {"pack", string_pack}, {"packsize", string_packsize}, {"unpack", string_unpack}, {0}});
}
