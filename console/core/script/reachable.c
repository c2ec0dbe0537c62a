#include "script/reachable.h"

#include "script/sandbox/sandbox.h"

typedef struct Walk {
    /* Looks at the value on top of the stack, and returns true if it has put another there. */
    bool (*look)(lua_State *L, struct Walk *walk);
    int list, table; /* on the stack */
    lua_Integer count;
} Walk;

static void walk_table(lua_State *L, int table, Walk *walk) {
    /* New keys wait for the end, since a table must not gain any while it is walked. */
    lua_pushnil(L);
    int new_keys = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, new_keys + 1)) {
        if (walk->look(L, walk)) {
            lua_pushvalue(L, -2);
            lua_pushvalue(L, -2);
            lua_rawset(L, table);
        }
        lua_pushvalue(L, new_keys + 1);
        if (!walk->look(L, walk))
            continue;
        if (lua_isnil(L, new_keys)) {
            lua_newtable(L);
            lua_replace(L, new_keys);
        }
        lua_insert(L, -2);
        lua_rawset(L, new_keys);
        lua_pushvalue(L, new_keys + 1);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
    for (lua_pushnil(L); !lua_isnil(L, new_keys) && lua_next(L, new_keys);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, table);
    }
}

static void walk_call(lua_State *L, lua_State *thread, lua_Debug *call, Walk *walk) {
    for (int step = -1; step <= 1; step += 2)
        for (int number = step; lua_getlocal(thread, call, number); number += step) {
            lua_xmove(thread, L, 1);
            if (walk->look(L, walk)) {
                lua_xmove(L, thread, 1);
                lua_setlocal(thread, call, number);
            } else {
                lua_pop(L, 1);
            }
        }
    /* A function that is under way cannot be changed, but it leads on to others. */
    lua_getinfo(thread, "f", call);
    lua_xmove(thread, L, 1);
    walk->look(L, walk);
    lua_pop(L, 1);
}

static void walk_thread(lua_State *L, lua_State *thread, Walk *walk) {
    if (thread == L || thread == script_of(L)->main || !lua_checkstack(thread, 2))
        return;
    lua_Debug call;
    int level = 0;
    while (lua_getstack(thread, level, &call)) {
        walk_call(L, thread, &call, walk);
        level++;
    }
    /* One that has not begun has its function at the bottom of its stack. */
    if (!level && lua_gettop(thread)) {
        lua_pushvalue(thread, 1);
        lua_xmove(thread, L, 1);
        walk->look(L, walk);
        lua_xmove(L, thread, 1);
        lua_replace(thread, 1);
    }
}

static void walk_object(lua_State *L, lua_Integer place, Walk *walk) {
    int type = lua_rawgeti(L, walk->list, place), object = lua_gettop(L);
    if (type == LUA_TTABLE)
        walk_table(L, object, walk);
    else if (type == LUA_TTHREAD)
        walk_thread(L, lua_tothread(L, object), walk);
    for (int i = 1; type == LUA_TFUNCTION && lua_getupvalue(L, object, i); i++) {
        if (walk->look(L, walk))
            lua_setupvalue(L, object, i);
        lua_settop(L, object);
    }
    for (int i = 1; type == LUA_TUSERDATA && lua_getiuservalue(L, object, i) != LUA_TNONE; i++) {
        if (walk->look(L, walk))
            lua_setiuservalue(L, object, i);
        lua_settop(L, object);
    }
    if (lua_getmetatable(L, object))
        walk->look(L, walk);
    lua_settop(L, object - 1);
}

static bool add_if_new(lua_State *L, Walk *walk) {
    if (lua_type(L, -1) < LUA_TTABLE)
        return false;
    lua_pushvalue(L, -1);
    if (lua_rawget(L, walk->table) == LUA_TNIL) {
        lua_pushvalue(L, -2);
        lua_pushboolean(L, true);
        lua_rawset(L, walk->table);
        lua_pushvalue(L, -2);
        lua_rawseti(L, walk->list, ++walk->count);
    }
    lua_pop(L, 1);
    return false;
}

void reachable_list(lua_State *L, lua_Integer count_max) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    lua_newtable(L);
    Walk walk = {add_if_new, lua_gettop(L) - 1, lua_gettop(L), 0};
    script_push_callbacks(L);
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_State *cart = script_of(L)->cart_thread;
    if (lua_checkstack(cart, 1)) {
        lua_pushthread(cart);
        lua_xmove(cart, L, 1);
    }
    for (; lua_gettop(L) > walk.table; lua_remove(L, walk.table + 1)) {
        lua_pushvalue(L, walk.table + 1);
        add_if_new(L, &walk);
        lua_pop(L, 1);
    }
    for (lua_Integer place = 1; place <= walk.count && walk.count < count_max; place++)
        walk_object(L, place, &walk);
    lua_pop(L, 1);
}

static bool change_if_listed(lua_State *L, Walk *walk) {
    if (lua_type(L, -1) < LUA_TTABLE)
        return false;
    lua_pushvalue(L, -1);
    bool is_listed = lua_rawget(L, walk->table) != LUA_TNIL;
    lua_remove(L, is_listed ? -2 : -1);
    return is_listed;
}

void reachable_replace(lua_State *L, int list, int changes) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    Walk walk = {change_if_listed, list, changes, (lua_Integer)lua_rawlen(L, list)};
    for (lua_Integer place = 1; place <= walk.count; place++)
        walk_object(L, place, &walk);
}
