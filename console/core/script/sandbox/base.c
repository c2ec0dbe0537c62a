/* Lua's base library, strings and maths, without what reaches the host or differs between runs. */
#include <string.h>

#include "base/maths.h"
#include "script/sandbox/sandbox.h"

void sandbox_replace(lua_State *L, const char *library, const luaL_Reg *functions) {
    lua_getglobal(L, library);
    for (; functions->name; functions++) {
        if (functions->func) {
            lua_getfield(L, -1, functions->name);
            lua_pushcclosure(L, functions->func, 1);
        } else {
            lua_pushnil(L);
        }
        lua_setfield(L, -2, functions->name);
    }
    lua_pop(L, 1);
}

/* Straight, rather than through Lua, so that its errors name the function and the cart's line. */
int sandbox_call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static bool is_object(lua_State *L, int index) {
    return lua_istable(L, index) || lua_isfunction(L, index) || lua_isthread(L, index);
}

const char *sandbox_push_string(lua_State *L, int index, size_t *size) {
    index = lua_absindex(L, index);
    if (!is_object(L, index)) {
        sandbox_settle_nan(L, index);
        return luaL_tolstring(L, index, size);
    }
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return luaL_tolstring(L, index, size);
    }
    const char *built_in = built_in_name(L, index);
    if (built_in) {
        lua_pushfstring(L, "function: %s", built_in);
        return lua_tolstring(L, -1, size);
    }
    int top = lua_gettop(L);
    bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    lua_pushfstring(L, "%s: #%I", named ? lua_tostring(L, -1) : luaL_typename(L, index),
                    (lua_Integer)heap_serial(L, index));
    lua_rotate(L, top + 1, 1);
    lua_settop(L, top + 1);
    return lua_tolstring(L, -1, size);
}

static int safe_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    sandbox_push_string(L, 1, NULL);
    return 1;
}

static bool has_field(lua_State *L, int table, const char *name) {
    lua_pushstring(L, name);
    bool found = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static int safe_setmetatable(lua_State *L) {
    if (lua_istable(L, 2)) {
        /* Lua runs finalisers with hooks off, so nothing could stop one that loops. */
        if (has_field(L, 2, "__gc"))
            return luaL_error(L, "carts cannot use __gc; release things by a call, or by __close");
        Script *script = script_of(L);
        /* The updates between clearings count from the first weak table. */
        if (!script->has_set_weak_metatable && has_field(L, 2, "__mode")) {
            script->has_set_weak_metatable = true;
            script->heap.update_count = 0;
        }
    }
    return sandbox_call_original(L);
}

/* The collector's pace is not the cart's to set, so a step is a whole cycle and a mode only a name.
 */
static int safe_collectgarbage(lua_State *L) {
    enum { COUNT, COLLECT, STEP, STOP, RESTART, IS_RUNNING, INCREMENTAL, GENERATIONAL };
    static const char *const OPTIONS[] = {"count",       "collect",      "step",
                                          "stop",        "restart",      "isrunning",
                                          "incremental", "generational", NULL};
    Script *script = script_of(L);
    int option = luaL_checkoption(L, 1, "collect", OPTIONS);
    if (option == COLLECT || option == STEP)
        heap_collect(&script->heap, L);
    else if (option == STOP)
        lua_gc(L, LUA_GCSTOP);
    else if (option == RESTART)
        lua_gc(L, LUA_GCRESTART);

    if (option == COUNT) {
        lua_pushnumber(L, (double)script->heap.bytes / 1024);
    } else if (option == STEP || option == IS_RUNNING) {
        lua_pushboolean(L, option == STEP || lua_gc(L, LUA_GCISRUNNING));
    } else if (option == INCREMENTAL || option == GENERATIONAL) {
        lua_pushstring(L, OPTIONS[script->asked_for_generations ? GENERATIONAL : INCREMENTAL]);
        script->asked_for_generations = option == GENERATIONAL;
    } else {
        lua_pushinteger(L, 0);
    }
    return 1;
}

/* The handler of an error raised by a hook runs with hooks off, so it must not run at all. */
static int guarded_handler(lua_State *L) {
    if (script_of(L)->state == SCRIPT_RUNNING) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        lua_call(L, 1, 1);
    }
    return 1;
}

static int safe_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, guarded_handler, 1);
    lua_replace(L, 2);
    return sandbox_call_original(L);
}

static int safe_rep(lua_State *L) {
    size_t size, separator_size;
    luaL_checklstring(L, 1, &size);
    lua_Integer count = luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator_size);
    if (size + separator_size == 0) {
        lua_settop(L, 1);
        return 1;
    }
    if ((double)count * (double)(size + separator_size) > SCRIPT_HEAP_MAX)
        return luaL_error(L, "not enough memory");
    return sandbox_call_original(L);
}

static int safe_format(lua_State *L) {
    size_t size;
    const char *format = luaL_checklstring(L, 1, &size), *end = format + size;
    int argument = 1;
    for (const char *c = format; c < end; c++) {
        if (*c != '%' || *++c == '%')
            continue;
        c += strspn(c, "-+ #0123456789.");
        if (*c == 'p')
            return luaL_error(L, "carts cannot see addresses; use %%s to tell objects apart");
        if (++argument > lua_gettop(L))
            break;
        sandbox_settle_nan(L, argument);
        if (*c == 's' && is_object(L, argument)) {
            sandbox_push_string(L, argument, NULL);
            lua_replace(L, argument);
        }
    }
    return sandbox_call_original(L);
}

static int safe_random(lua_State *L) {
    uint64_t *state = &script_of(L)->random_state, bits = maths_random(state);
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, (double)(bits >> 11) * 0x1p-53);
        return 1;
    }
    if (count > 2)
        return luaL_error(L, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(L, (lua_Integer)bits);
        return 1;
    }
    luaL_argcheck(L, low <= high, count, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0;
    while ((bits & mask) > span)
        bits = maths_random(state);
    uint64_t chosen = (bits & mask) + (uint64_t)low;
    lua_pushinteger(L, (lua_Integer)chosen);
    return 1;
}

/* Without a seed, Lua's would take one from the clock. This takes one from the sequence. */
static int safe_randomseed(lua_State *L) {
    uint64_t *state = &script_of(L)->random_state;
    if (lua_isnone(L, 1))
        lua_pushinteger(L, (lua_Integer)(maths_random(state) >> 11));
    double first = luaL_checknumber(L, 1) + 0.0;
    lua_Integer second = luaL_optinteger(L, 2, 0);
    memcpy(state, &first, sizeof first);
    if (second)
        *state ^= maths_random(&(uint64_t){(uint64_t)second});
    lua_settop(L, 1);
    lua_pushinteger(L, second);
    return 2;
}

/* Returns all the text that a reader function gives. */
static int gather_pieces(lua_State *L) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (;;) {
        lua_pushvalue(L, 1);
        lua_call(L, 0, 1);
        if (lua_isnil(L, -1) || (lua_type(L, -1) == LUA_TSTRING && !lua_rawlen(L, -1)))
            break;
        if (!lua_isstring(L, -1))
            return luaL_error(L, "reader function must return a string");
        luaL_addvalue(&text);
    }
    lua_pop(L, 1);
    luaL_pushresult(&text);
    return 1;
}

static int fail_load(lua_State *L) {
    script_poll(L);
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
}

/* Compiled chunks are refused, since crafted ones can escape any sandbox. */
static int safe_load(lua_State *L) {
    enum { TEXT = 1, NAME, MODE, GLOBALS };
    bool has_globals = !lua_isnone(L, GLOBALS), is_reader = lua_isfunction(L, TEXT);
    const char *name = luaL_optstring(L, NAME, is_reader ? "=(load)" : luaL_checkstring(L, TEXT));
    const char *mode = luaL_optstring(L, MODE, "t");
    lua_settop(L, GLOBALS);
    if (!strchr(mode, 't')) {
        lua_pushfstring(L, "a cart can load only text, and the mode is '%s'", mode);
        return fail_load(L);
    }
    if (is_reader) {
        lua_pushcfunction(L, gather_pieces);
        lua_pushvalue(L, TEXT);
        if (lua_pcall(L, 1, 1, 0) != LUA_OK)
            return fail_load(L);
        lua_replace(L, TEXT);
    }
    if (*name == '@')
        name = lua_pushfstring(L, "=%s", name + 1);
    if (chunk_load_text(L, arg_span(L, TEXT), name) != LUA_OK)
        return fail_load(L);
    if (has_globals) {
        lua_pushvalue(L, GLOBALS);
        lua_setupvalue(L, -2, 1);
    }
    return 1;
}

void sandbox_base(lua_State *L) {
    sandbox_replace(L, "_G",
                    (const luaL_Reg[]){{"tostring", safe_tostring},
                                       {"setmetatable", safe_setmetatable},
                                       {"collectgarbage", safe_collectgarbage},
                                       {"xpcall", safe_xpcall},
                                       {"dofile", NULL},
                                       {"loadfile", NULL},
                                       {"load", safe_load},
                                       {"print", NULL},
                                       {"warn", NULL},
                                       {0}});
    sandbox_replace(
        L, "string",
        (const luaL_Reg[]){{"rep", safe_rep}, {"format", safe_format}, {"dump", NULL}, {0}});
    sandbox_replace(
        L, "math",
        (const luaL_Reg[]){{"random", safe_random}, {"randomseed", safe_randomseed}, {0}});
}
