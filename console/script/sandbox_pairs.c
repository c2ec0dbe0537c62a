/* pairs() and next() in an order that depends on the keys alone. Lua's own order depends on
   addresses and a random seed, so it would make each run of a cart different. */
#include <stdlib.h>
#include <string.h>

#include "script/sandbox.h"

enum { KEYS_ON_STACK = 64 };

typedef enum Rank {
    RANK_INDEX,
    RANK_NUMBER,
    RANK_STRING,
    RANK_BOOLEAN,
    RANK_BUILT_IN,
    RANK_OBJECT
} Rank;

typedef struct Key {
    Rank rank;
    int position; /* in the list before sorting */
    union {
        struct {
            double number;
            int64_t integer;
        };
        Span text;
    };
} Key;

static Key describe_key(lua_State *L, int index) {
    Key key = {.rank = RANK_OBJECT};
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        key.number = lua_tonumber(L, index);
        key.integer = lua_isinteger(L, index) ? lua_tointeger(L, index) : 0;
        key.rank = key.integer > 0 ? RANK_INDEX : RANK_NUMBER;
        break;
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.text.data = lua_tolstring(L, index, &key.text.size);
        break;
    case LUA_TBOOLEAN:
        key.rank = RANK_BOOLEAN;
        key.integer = lua_toboolean(L, index);
        break;
    default:
        key.integer = (int64_t)heap_serial(L, index);
        if (key.integer == 0) {
            /* The program moves as a whole, so its functions keep their order. */
            key.rank = RANK_BUILT_IN;
            key.integer = (intptr_t)lua_topointer(L, index);
        }
    }
    return key;
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->rank == RANK_STRING) {
        size_t a_size = a->text.size, b_size = b->text.size;
        int order = memcmp(a->text.data, b->text.data, a_size < b_size ? a_size : b_size);
        return order ? order : (a_size > b_size) - (a_size < b_size);
    }
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->integer > b->integer) - (a->integer < b->integer);
}

/* Also tells whether the keys are exactly 1 to their count. */
static int count_keys(lua_State *L, int table, bool *is_sequence) {
    int count = 0;
    *is_sequence = true;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        count++;
        *is_sequence = *is_sequence && lua_isinteger(L, -2) && lua_tointeger(L, -2) == count;
    }
    return count;
}

/* Moves each item of the list to its key's place, a cycle at a time. */
static void permute(lua_State *L, int list, Key *keys, int count) {
    for (int start = 0; start < count; start++) {
        if (keys[start].position == start)
            continue;
        lua_rawgeti(L, list, start + 1);
        int to = start;
        for (int from; (from = keys[to].position) != start; to = from) {
            lua_rawgeti(L, list, from + 1);
            lua_rawseti(L, list, to + 1);
            keys[to].position = to;
        }
        lua_rawseti(L, list, to + 1);
        keys[to].position = to;
    }
}

static int push_sorted(lua_State *L, int table, int count_at_most) {
    lua_createtable(L, count_at_most, 0);
    int list = lua_gettop(L), count = 0;
    Key few[KEYS_ON_STACK], *keys = few;
    if (count_at_most > KEYS_ON_STACK)
        keys = lua_newuserdatauv(L, (size_t)count_at_most * sizeof *keys, 0);
    for (lua_pushnil(L); lua_next(L, table); count++) {
        lua_copy(L, -2, -1);
        keys[count] = describe_key(L, -1);
        keys[count].position = count;
        lua_rawseti(L, list, count + 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    permute(L, list, keys, count);
    lua_settop(L, list);
    return count;
}

lua_Integer keys_push_sorted(lua_State *L, int table) {
    bool is_sequence;
    table = lua_absindex(L, table);
    return push_sorted(L, table, count_keys(L, table, &is_sequence));
}

/* Pushes the first key after `*position` that still has a value, and that value. Without a list
   the keys are the numbers themselves. */
static int push_next_entry(lua_State *L, int table, int list, lua_Integer *position,
                           lua_Integer count) {
    while (*position < count) {
        if (list)
            lua_rawgeti(L, list, ++*position);
        else
            lua_pushinteger(L, ++*position);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

/* Its upvalues are the table, the list of keys or nil, their count, and the last position. */
static int step_pairs(lua_State *L) {
    int list = lua_isnil(L, lua_upvalueindex(2)) ? 0 : lua_upvalueindex(2);
    lua_Integer position = lua_tointeger(L, lua_upvalueindex(4));
    int result_count = push_next_entry(L, lua_upvalueindex(1), list, &position,
                                       lua_tointeger(L, lua_upvalueindex(3)));
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(4));
    return result_count;
}

static int sorted_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL)
        return sandbox_call_original(L);
    lua_settop(L, 1);
    bool is_sequence = true;
    int count = 0;
    /* As in PICO-8, nil has no pairs. */
    if (!lua_isnil(L, 1)) {
        luaL_checktype(L, 1, LUA_TTABLE);
        count = count_keys(L, 1, &is_sequence);
    }
    lua_pushvalue(L, 1);
    if (is_sequence)
        lua_pushnil(L);
    else
        count = push_sorted(L, 1, count);
    lua_pushinteger(L, count);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, step_pairs, 4);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

static int push_first_entry(lua_State *L) {
    lua_pushinteger(L, 1);
    if (lua_rawgeti(L, 1, 1) != LUA_TNIL)
        return 2;
    lua_settop(L, 2);
    Key least = {0};
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        Key key = describe_key(L, -2);
        if (lua_isnil(L, 2) || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(L, -2, 2);
        }
    }
    if (lua_isnil(L, 2))
        return 1;
    lua_pushvalue(L, 2);
    lua_rawget(L, 1);
    return 2;
}

/* The number of listed keys that come no later than the one at `index`. */
static lua_Integer find_position(lua_State *L, int list, lua_Integer count, int index) {
    Key wanted = describe_key(L, index);
    lua_Integer low = 0, high = count;
    while (low < high) {
        lua_Integer middle = low + (high - low) / 2;
        lua_rawgeti(L, list, middle + 1);
        Key key = describe_key(L, -1);
        if (compare_keys(&key, &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
        lua_pop(L, 1);
    }
    return low;
}

/* So that a walk costs one sort, the upvalue keeps each table's list of keys, with the position
   last returned at index 0, for as long as each call carries on from the one before. */
static int sorted_next(lua_State *L) {
    enum { TABLE = 1, KEY, LIST };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    lua_Integer position = 0;
    lua_pushvalue(L, TABLE);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TTABLE && !lua_isnil(L, KEY)) {
        lua_rawgeti(L, LIST, 0);
        lua_rawgeti(L, LIST, lua_tointeger(L, -1));
        position = lua_rawequal(L, KEY, -1) ? lua_tointeger(L, -2) : 0;
    }
    int result_count = 1;
    bool carries_on = !lua_isnil(L, KEY);
    if (carries_on) {
        if (position == 0) {
            lua_settop(L, KEY);
            lua_Integer count = keys_push_sorted(L, TABLE);
            position = find_position(L, LIST, count, KEY);
        }
        lua_settop(L, LIST);
        result_count = push_next_entry(L, TABLE, LIST, &position, (lua_Integer)lua_rawlen(L, LIST));
        lua_pushinteger(L, position);
        lua_rawseti(L, LIST, 0);
    }
    lua_pushvalue(L, TABLE);
    if (result_count == 2)
        lua_pushvalue(L, LIST);
    else
        lua_pushnil(L);
    lua_rawset(L, lua_upvalueindex(1));
    return carries_on ? result_count : push_first_entry(L);
}

static int iterate_nothing(lua_State *L) {
    (void)L;
    return 0;
}

static int tolerant_ipairs(lua_State *L) {
    if (lua_type(L, 1) != LUA_TNIL)
        return sandbox_call_original(L);
    lua_pushcfunction(L, iterate_nothing);
    return 1;
}

void sandbox_pairs(lua_State *L) {
    sandbox_replace(L, "_G",
                    (const luaL_Reg[]){{"pairs", sorted_pairs}, {"ipairs", tolerant_ipairs}, {0}});
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pushcclosure(L, sorted_next, 1);
    lua_setglobal(L, "next");
}
