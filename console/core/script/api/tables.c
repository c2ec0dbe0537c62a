/* PICO-8's list functions. They do nothing to a value that is not a table, and ignore __index,
   __newindex and __len. */
#include "base/maths.h"
#include "script/binding.h"

/* A few well-placed keys can give a table any length, so the loops here cannot trust it. */
static lua_Integer list_length(lua_State *L, int index) {
    lua_Unsigned length = lua_rawlen(L, index);
    if (length > 1 << 24)
        luaL_error(L, "too many items; the limit is %d", 1 << 24);
    return (lua_Integer)length;
}

static int api_add(lua_State *L) {
    if (!lua_istable(L, 1))
        return 0;
    lua_Integer end = list_length(L, 1) + 1;
    lua_Integer position = lua_isnoneornil(L, 3) ? end : int_clamp(arg_int(L, 3), 1, (int)end);
    for (; end > position; end--) {
        lua_rawgeti(L, 1, end - 1);
        lua_rawseti(L, 1, end);
    }
    lua_settop(L, 2);
    lua_pushvalue(L, 2);
    lua_rawseti(L, 1, position);
    return 1;
}

static int remove_item(lua_State *L, lua_Integer position, lua_Integer length) {
    lua_rawgeti(L, 1, position);
    for (; position < length; position++) {
        lua_rawgeti(L, 1, position + 1);
        lua_rawseti(L, 1, position);
    }
    lua_pushnil(L);
    lua_rawseti(L, 1, length);
    return 1;
}

static bool item_equals(lua_State *L, lua_Integer position, int value) {
    if (lua_rawgeti(L, 1, position) == LUA_TSTRING)
        script_poll(L);
    bool equal = lua_compare(L, -1, value, LUA_OPEQ);
    lua_pop(L, 1);
    return equal;
}

static int api_del(lua_State *L) {
    lua_settop(L, 2);
    lua_Integer length = lua_istable(L, 1) ? list_length(L, 1) : 0;
    for (lua_Integer i = 1; i <= length; i++)
        if (item_equals(L, i, 2))
            return remove_item(L, i, length);
    return 0;
}

static int api_deli(lua_State *L) {
    lua_Integer length = lua_istable(L, 1) ? list_length(L, 1) : 0;
    lua_Integer position = lua_isnoneornil(L, 2) ? length : arg_int(L, 2);
    return position >= 1 && position <= length ? remove_item(L, position, length) : 0;
}

static int api_count(lua_State *L) {
    lua_settop(L, 2);
    lua_Integer length = lua_istable(L, 1) ? list_length(L, 1) : 0, count = 0;
    bool counts_all = lua_isnil(L, 2);
    for (lua_Integer i = 1; !counts_all && i <= length; i++)
        count += item_equals(L, i, 2);
    lua_pushinteger(L, counts_all ? length : count);
    return 1;
}

/* Pushes the item after `last`, which was at `*position`. If `last` has been deleted from there,
   its follower has taken its place. */
static bool push_next_item(lua_State *L, int list, int last, lua_Integer *position) {
    int type = lua_rawgeti(L, list, *position);
    bool both_nan =
        type == LUA_TNUMBER && isnan(lua_tonumber(L, -1)) && isnan(lua_tonumber(L, last));
    if (type != LUA_TNIL && !both_nan && !lua_rawequal(L, -1, last))
        return true;
    lua_pop(L, 1);
    while (lua_rawgeti(L, list, ++*position) == LUA_TNIL) {
        if (*position >= list_length(L, list))
            return false;
        lua_pop(L, 1);
    }
    return true;
}

/* Its upvalues are the list, the last item, and that item's position. */
static int step_list(lua_State *L) {
    lua_Integer position = lua_tointeger(L, lua_upvalueindex(3));
    if (lua_istable(L, lua_upvalueindex(1)) &&
        push_next_item(L, lua_upvalueindex(1), lua_upvalueindex(2), &position)) {
        lua_copy(L, -1, lua_upvalueindex(2));
        lua_pushinteger(L, position);
        lua_replace(L, lua_upvalueindex(3));
        return 1;
    }
    return 0;
}

static int step_string(lua_State *L) {
    Span text = arg_span(L, lua_upvalueindex(1));
    lua_Integer position = lua_tointeger(L, lua_upvalueindex(3));
    if ((size_t)position > text.size)
        return 0;
    lua_pushinteger(L, position + 1);
    lua_replace(L, lua_upvalueindex(3));
    lua_pushlstring(L, text.data + position - 1, 1);
    return 1;
}

static int api_all(lua_State *L) {
    lua_settop(L, 1);
    lua_CFunction step = lua_type(L, 1) == LUA_TSTRING ? step_string : step_list;
    lua_pushnil(L);
    lua_pushinteger(L, 1);
    lua_pushcclosure(L, step, 3);
    return 1;
}

/* The stack holds the iterator and the function to call. */
static int continue_foreach(lua_State *L, int status, lua_KContext context) {
    (void)status;
    for (;;) {
        lua_pushvalue(L, 2);
        lua_pushvalue(L, 1);
        lua_call(L, 0, 1);
        if (lua_isnil(L, -1))
            return 0;
        lua_callk(L, 1, 0, context, continue_foreach);
    }
}

static int api_foreach(lua_State *L) {
    lua_settop(L, 2);
    lua_pushcfunction(L, api_all);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    lua_replace(L, 1);
    return continue_foreach(L, LUA_OK, 0);
}

static int api_pack(lua_State *L) {
    int count = lua_gettop(L);
    lua_createtable(L, count, 1);
    for (int i = 1; i <= count; i++) {
        lua_pushvalue(L, i);
        lua_rawseti(L, -2, i);
    }
    lua_pushinteger(L, count);
    lua_setfield(L, -2, "n");
    return 1;
}

static int api_unpack(lua_State *L) {
    if (!lua_istable(L, 1))
        return 0;
    int first = lua_isnoneornil(L, 2) ? 1 : arg_int(L, 2);
    int last = lua_isnoneornil(L, 3) ? (int)list_length(L, 1) : arg_int(L, 3);
    int count = int_max(last - first + 1, 0);
    if (!lua_checkstack(L, count))
        return luaL_error(L, "too many results to unpack");
    for (int i = first; i <= last; i++)
        lua_rawgeti(L, 1, i);
    return count;
}

static int api_inext(lua_State *L) {
    int position = arg_int(L, 2) + 1;
    lua_pushinteger(L, position);
    return lua_istable(L, 1) && lua_rawgeti(L, 1, position) != LUA_TNIL ? 2 : 0;
}

const ApiGroup API_TABLES = {
    "Lists",
    "A list is a table with the keys 1, 2, 3 and so on. Given nil in place of one, these do "
    "nothing.",
    (const ApiFunction[]){
        {"add", api_add, "list: T[], value: T, position?: integer", "value: T",
         "Inserts a value, at the end unless told, and returns it.",
         "local fish = {}\nlocal cod = add(fish, {x = 8})\nassert(fish[1] == cod)"},
        {"del", api_del, "list: T[], value: T", "removed: T?",
         "Removes the first item equal to `value`, and closes the gap.",
         "local sizes = {3, 5, 3}\ndel(sizes, 3)\nassert(sizes[1] == 5)"},
        {"deli", api_deli, "list: T[], position?: integer", "removed: T?",
         "Removes the item at `position`, or the last, and closes the gap.",
         "assert(deli({\"cod\", \"eel\"}) == \"eel\")"},
        {"count", api_count, "list: any[], value?: any", "count: integer",
         "The number of items, or of those equal to `value`.", "assert(count({3, 5, 3}, 3) == 2)"},
        {"all", api_all, "list: T[]|string|nil", "iterator: fun(): T",
         "Iterates over a list's items, or a string's bytes. The loop may delete the item in hand.",
         "local sizes = {1, 8, 9, 2}\nfor size in all(sizes) do\n"
         "  if size > 5 then del(sizes, size) end\nend\nassert(#sizes == 2)"},
        {"foreach", api_foreach, "list: T[]|nil, action: fun(item: T)", "",
         "Calls `action` with each item, as `all` gives them.",
         "foreach({\"cod\", \"eel\"}, print)"},
        {"pack", api_pack, "...: any", "list: table",
         "Gathers its arguments in a list, with their number as `n`.",
         "assert(pack(1, nil, 3).n == 3)"},
        {"unpack", api_unpack, "list: T[], first?: integer, last?: integer", "...: T",
         "Returns the items as separate values.", "rectfill(unpack({8, 8, 24, 24, 12}))"},
        {"inext", api_inext, "list: T[], position?: integer", "position: integer?, item: T?",
         "The position after `position`, and its item.",
         "for i, name in inext, {\"cod\", \"eel\"} do print(i .. name) end"},
        {0},
    },
};
