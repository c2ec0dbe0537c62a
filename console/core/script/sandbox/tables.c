/* Lua's table library, with its loops in C bounded and a sort that is the same in every run. */
#include "script/sandbox/sandbox.h"

/* More than the heap can hold, so only a false length or a vast empty range is refused. */
enum { ITEMS_MAX = SCRIPT_HEAP_MAX / 16 };

static void check_item_count(lua_State *L, double count) {
    if (count > ITEMS_MAX)
        luaL_error(L, "too many items; the limit is %d", ITEMS_MAX);
}

static lua_Integer checked_length(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = luaL_len(L, 1);
    check_item_count(L, (double)length);
    return length;
}

/* Lua's own would ask __len again, and might be told something else. */
static int bounded_insert(lua_State *L) {
    lua_Integer end = checked_length(L) + 1, position = end;
    if (lua_gettop(L) == 3) {
        position = luaL_checkinteger(L, 2);
        luaL_argcheck(L, position >= 1 && position <= end, 2, "position out of bounds");
    } else if (lua_gettop(L) != 2) {
        return luaL_error(L, "wrong number of arguments to 'insert'");
    }
    for (; end > position; end--) {
        lua_geti(L, 1, end - 1);
        lua_seti(L, 1, end);
    }
    lua_seti(L, 1, position);
    return 0;
}

static int bounded_remove(lua_State *L) {
    lua_Integer length = checked_length(L), position = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, position == length || (position >= 1 && position <= length + 1), 2,
                  "position out of bounds");
    lua_geti(L, 1, position);
    for (; position < length; position++) {
        lua_geti(L, 1, position + 1);
        lua_seti(L, 1, position);
    }
    lua_pushnil(L);
    lua_seti(L, 1, position);
    return 1;
}

static int bounded_move(lua_State *L) {
    lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
    if (last > first)
        check_item_count(L, (double)((lua_Unsigned)last - (lua_Unsigned)first));
    return sandbox_call_original(L);
}

enum { SORT_TABLE = 1, SORT_ORDER, SORT_LEFT_RUN, SORT_ITEMS };

/* Compares the top two values without removing them: is the upper one less than the lower? */
static bool top_is_less(lua_State *L) {
    if (lua_isnil(L, SORT_ORDER))
        return lua_compare(L, -1, -2, LUA_OPLT);
    lua_pushvalue(L, SORT_ORDER);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_call(L, 2, 1);
    bool less = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return less;
}

static void merge_sort(lua_State *L, int first, int count) {
    if (count < 2)
        return;
    int left_count = count / 2, right = first + left_count, end = first + count;
    merge_sort(L, first, left_count);
    merge_sort(L, right, count - left_count);
    for (int i = 0; i < left_count; i++) {
        lua_rawgeti(L, SORT_ITEMS, first + i);
        lua_rawseti(L, SORT_LEFT_RUN, i + 1);
    }
    for (int left = 1, to = first; left <= left_count; to++) {
        script_poll(L);
        lua_rawgeti(L, SORT_LEFT_RUN, left);
        if (right < end && (lua_rawgeti(L, SORT_ITEMS, right), top_is_less(L))) {
            right++;
        } else {
            lua_settop(L, SORT_ITEMS + 1);
            left++;
        }
        lua_rawseti(L, SORT_ITEMS, to);
        lua_settop(L, SORT_ITEMS);
    }
}

/* Lua's own picks pivots by the clock, so equal items land differently from run to run. */
static int stable_sort(lua_State *L) {
    lua_Integer length = checked_length(L);
    if (!lua_isnoneornil(L, SORT_ORDER))
        luaL_checktype(L, SORT_ORDER, LUA_TFUNCTION);
    if (length < 2)
        return 0;
    int count = (int)length;
    lua_settop(L, SORT_ORDER);
    lua_createtable(L, count / 2, 0);
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_geti(L, SORT_TABLE, i);
        lua_rawseti(L, SORT_ITEMS, i);
    }
    merge_sort(L, 1, count);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, SORT_ITEMS, i);
        lua_seti(L, SORT_TABLE, i);
    }
    return 0;
}

void sandbox_tables(lua_State *L) {
    sandbox_replace(L, "table",
                    (const luaL_Reg[]){{"insert", bounded_insert},
                                       {"remove", bounded_remove},
                                       {"move", bounded_move},
                                       {"sort", stable_sort},
                                       {0}});
}
