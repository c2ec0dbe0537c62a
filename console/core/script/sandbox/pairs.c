/* pairs() and next() in an order that depends on the keys alone. Lua's own order depends on
   addresses, so it would make each run of a cart different. */
#include <stdlib.h>
#include <string.h>

#include "script/lua_wraps.h"
#include "script/sandbox/sandbox.h"

enum { FEW_KEYS = 12, KEYS_ON_STACK = 64, KEYS_WORTH_LISTING = 16 };

typedef enum Rank {
    RANK_INDEX,
    RANK_NUMBER,
    RANK_STRING,
    RANK_BOOLEAN,
    RANK_BUILT_IN,
    RANK_OBJECT
} Rank;

typedef struct SortKey {
    Rank rank;
    int position; /* in the list before sorting */
    union {
        struct {
            double number;
            int64_t integer;
        };
        Span text;
    };
} SortKey;

static SortKey describe_key(lua_State *L, int index) {
    SortKey key = {.rank = RANK_OBJECT};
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
        const char *name = built_in_name(L, index);
        if (name || key.integer == 0) {
            key.rank = RANK_BUILT_IN;
            key.text = span_of(name ? name : "");
        }
    }
    return key;
}

static inline int compare_keys(const void *first, const void *second) {
    const SortKey *a = first, *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->rank == RANK_STRING || a->rank == RANK_BUILT_IN) {
        size_t a_size = a->text.size, b_size = b->text.size;
        /* Lua ends even an empty string with a NUL. */
        if (*a->text.data != *b->text.data)
            return (uint8_t)*a->text.data - (uint8_t)*b->text.data;
        int order = memcmp(a->text.data, b->text.data, a_size < b_size ? a_size : b_size);
        return order ? order : (a_size > b_size) - (a_size < b_size);
    }
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->integer > b->integer) - (a->integer < b->integer);
}

static void sort_keys(SortKey *keys, int count) {
    if (count > FEW_KEYS) {
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
        return;
    }
    for (int sorted = 1; sorted < count; sorted++) {
        SortKey key = keys[sorted];
        int place = sorted;
        for (; place > 0 && compare_keys(&key, &keys[place - 1]) < 0; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* Also tells whether the keys are exactly 1 to their count. */
static int count_keys(lua_State *L, int table, bool *is_sequence) {
    int count = 0;
    lua_Unsigned last = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        count++;
        if (last == UINT64_MAX)
            continue;
        lua_Unsigned key = lua_isinteger(L, -2) ? (lua_Unsigned)lua_tointeger(L, -2) : 0;
        last = key == 0 ? UINT64_MAX : key > last ? key : last;
    }
    *is_sequence = last == (lua_Unsigned)count;
    return count;
}

/* Moves each item of the list to its key's place, a cycle at a time. */
static void permute(lua_State *L, int list, SortKey *keys, int count) {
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

typedef struct KeyCounts {
    int all;
    int items; /* n if the positive integers among the keys are exactly 1 to n, or else 0 */
} KeyCounts;

/* The list has room for `note_count` other fields. */
static KeyCounts push_sorted(lua_State *L, int table, int count_at_most, int note_count) {
    lua_createtable(L, count_at_most, note_count);
    int list = lua_gettop(L), count = 0;
    SortKey few[KEYS_ON_STACK], *keys = few;
    if (count_at_most > KEYS_ON_STACK)
        keys = lua_newuserdatauv(L, (size_t)count_at_most * sizeof *keys, 0);
    for (lua_pushnil(L); lua_next(L, table); count++) {
        lua_copy(L, -2, -1);
        keys[count] = describe_key(L, -1);
        keys[count].position = count;
        lua_rawseti(L, list, count + 1);
    }
    sort_keys(keys, count);
    permute(L, list, keys, count);
    int items = 0;
    while (items < count && keys[items].rank == RANK_INDEX)
        items++;
    KeyCounts counts = {count, items && keys[items - 1].integer == items ? items : 0};
    lua_settop(L, list);
    return counts;
}

lua_Integer keys_push_sorted(lua_State *L, int table) {
    bool is_sequence;
    table = lua_absindex(L, table);
    return push_sorted(L, table, count_keys(L, table, &is_sequence), 0).all;
}

/* The stack of next(). LISTS has a sorted list for each table that is being walked. */
enum { TABLE = 1, KEY, LISTS, LIST };
/* Such a list also notes its length, the position last returned, and how many of its first keys
   have gone from the table. */
enum { NOTE_COUNT = 0, NOTE_POSITION = -1, NOTE_GONE = -2, NOTES = 3 };

/* Their addresses are keys in the registry. */
static const char LISTS_TABLE = 1, LIST_METATABLE = 2;

/* Pushes the first listed key after `*position` that still has a value, and that value; or nil. */
static int push_next_entry(lua_State *L, int list, lua_Integer count, lua_Integer *position) {
    while (*position < count) {
        lua_rawgeti(L, list, ++*position);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, TABLE) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

/* The number of listed keys that come no later than KEY. The list may have lost
   objects to the collector, and those count on either side. */
static lua_Integer find_position(lua_State *L, lua_Integer count) {
    SortKey wanted = describe_key(L, KEY);
    lua_Integer low = 0, high = count;
    while (low < high) {
        lua_Integer middle = low + (high - low) / 2, found = middle;
        while (lua_rawgeti(L, LIST, ++found) == LUA_TNIL && found < high)
            lua_pop(L, 1);
        SortKey key = lua_isnil(L, -1) ? wanted : describe_key(L, -1);
        if (!lua_isnil(L, -1) && compare_keys(&key, &wanted) <= 0)
            low = found;
        else
            high = middle;
        lua_pop(L, 1);
    }
    return low;
}

static lua_Integer read_note(lua_State *L, int note) {
    lua_rawgeti(L, LIST, note);
    lua_Integer value = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

static void write_note(lua_State *L, int note, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_rawseti(L, LIST, note);
}

static void forget_list(lua_State *L) {
    lua_pushvalue(L, TABLE);
    lua_pushnil(L);
    lua_rawset(L, LISTS);
}

/* The list is weak, so that it keeps no key alive once the table has let go of it. */
static void make_list(lua_State *L) {
    lua_settop(L, LISTS);
    bool is_sequence;
    write_note(L, NOTE_COUNT, push_sorted(L, TABLE, count_keys(L, TABLE, &is_sequence), NOTES).all);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &LIST_METATABLE);
    lua_setmetatable(L, LIST);
    lua_pushvalue(L, TABLE);
    lua_pushvalue(L, LIST);
    lua_rawset(L, LISTS);
    wraps_watch_keys(L, TABLE, true);
}

/* Puts the least key at KEY, and returns how many there are. */
static int scan_for_first(lua_State *L) {
    SortKey least = {0};
    int count = 0;
    for (lua_pushnil(L); lua_next(L, TABLE); lua_pop(L, 1)) {
        SortKey key = describe_key(L, -2);
        if (count++ == 0 || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(L, -2, KEY);
        }
    }
    return count;
}

/* Pushes the key after `position` and its value if there is an item there, and otherwise nothing.
 */
static inline bool push_item_after(lua_State *L, lua_Integer position) {
    lua_pushinteger(L, position + 1);
    if (lua_rawgeti(L, TABLE, position + 1) != LUA_TNIL)
        return true;
    lua_pop(L, 2);
    return false;
}

/* One look at each key is cheaper than a sort, until a large table is asked a second time. */
static int push_first_entry(lua_State *L) {
    bool may_have_changed = wraps_may_have_new_keys(L, TABLE);
    if (may_have_changed && !lua_isnil(L, LIST))
        forget_list(L);
    if (push_item_after(L, 0))
        return 2;
    if (!may_have_changed) {
        if (lua_isnil(L, LIST))
            make_list(L);
        lua_Integer position = read_note(L, NOTE_GONE);
        int result_count = push_next_entry(L, LIST, read_note(L, NOTE_COUNT), &position);
        write_note(L, NOTE_GONE, position - (result_count == 2));
        return result_count;
    }
    wraps_watch_keys(L, TABLE, scan_for_first(L) >= KEYS_WORTH_LISTING);
    lua_pushvalue(L, KEY);
    lua_pushvalue(L, KEY);
    lua_rawget(L, TABLE);
    return lua_isnil(L, KEY) ? 1 : 2;
}

/* Pushes the key at `position`. */
static inline bool is_at_key(lua_State *L, int list, lua_Integer position) {
    lua_rawgeti(L, list, position);
    return lua_rawequal(L, KEY, -1);
}

/* A table is sorted again only if it has new keys, and not even then while each call carries on
   from the one before. */
static int push_entry_after(lua_State *L) {
    lua_Integer item = lua_isinteger(L, KEY) ? lua_tointeger(L, KEY) : 0;
    if (item > 0 && (lua_Unsigned)item < lua_rawlen(L, TABLE) && push_item_after(L, item))
        return 2;
    lua_Integer position = lua_isnil(L, LIST) ? 0 : read_note(L, NOTE_POSITION);
    bool carries_on = position && is_at_key(L, LIST, position);
    if (!carries_on && (lua_isnil(L, LIST) || wraps_may_have_new_keys(L, TABLE)))
        make_list(L);
    lua_Integer count = read_note(L, NOTE_COUNT);
    if (!carries_on)
        position = find_position(L, count);
    int result_count = push_next_entry(L, LIST, count, &position);
    write_note(L, NOTE_POSITION, result_count == 2 ? position : 0);
    if (result_count == 1 && count < KEYS_WORTH_LISTING) {
        forget_list(L);
        wraps_watch_keys(L, TABLE, false);
    }
    return result_count;
}

static int sorted_next(lua_State *L) {
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &LISTS_TABLE);
    lua_pushvalue(L, TABLE);
    lua_rawget(L, LISTS);
    return lua_isnil(L, KEY) ? push_first_entry(L) : push_entry_after(L);
}

/* The upvalues of an iterator from pairs(), which stands in for next() when its arguments are not
   those of its own walk. A plain list needs only the first two. */
#define WALKED_TABLE lua_upvalueindex(1)
#define ITEM_COUNT lua_upvalueindex(2)
#define KEY_LIST lua_upvalueindex(3)
#define POSITION lua_upvalueindex(4)

static inline int push_key_after(lua_State *L, lua_Integer position) {
    for (;; lua_pop(L, 3)) {
        lua_pushinteger(L, ++position);
        lua_copy(L, -1, POSITION);
        if (lua_rawgeti(L, KEY_LIST, position) == LUA_TNIL) {
            /* The walk is over, and no argument can equal this. */
            lua_copy(L, KEY_LIST, WALKED_TABLE);
            return 1;
        }
        lua_pushvalue(L, -1);
        if (lua_rawget(L, TABLE) != LUA_TNIL)
            return 2;
    }
}

static bool is_own_walk(lua_State *L) {
    return lua_gettop(L) == KEY && lua_rawequal(L, TABLE, WALKED_TABLE);
}

static int step_keys(lua_State *L) {
    lua_Integer position = lua_tointeger(L, POSITION);
    if (is_own_walk(L) && is_at_key(L, KEY_LIST, position))
        return push_key_after(L, position);
    return sorted_next(L);
}

/* Takes a list's items by number, which reaches those added on the way, and then any other keys. */
static int step_items(lua_State *L) {
    if (!is_own_walk(L))
        return sorted_next(L);
    lua_Integer item = lua_isinteger(L, KEY) ? lua_tointeger(L, KEY) : 0;
    if ((item <= 0 && !lua_isnil(L, KEY)) || item == LUA_MAXINTEGER)
        return lua_isnone(L, KEY_LIST) ? sorted_next(L) : step_keys(L);
    do {
        if (push_item_after(L, item))
            return 2;
    } while (++item <= lua_tointeger(L, ITEM_COUNT));
    if (!lua_isnone(L, KEY_LIST))
        return push_key_after(L, lua_tointeger(L, ITEM_COUNT));
    lua_pushnil(L);
    return 1;
}

static int iterate_nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* As in PICO-8, nil has no pairs. */
static int push_empty_walk(lua_State *L) {
    lua_pushcfunction(L, iterate_nothing);
    return 1;
}

static int sorted_pairs(lua_State *L) {
    luaL_checkany(L, TABLE);
    if (luaL_getmetafield(L, TABLE, "__pairs") != LUA_TNIL)
        return sandbox_call_original(L);
    if (lua_isnil(L, TABLE))
        return push_empty_walk(L);
    luaL_checktype(L, TABLE, LUA_TTABLE);
    bool is_sequence;
    int count = count_keys(L, TABLE, &is_sequence);
    lua_pushvalue(L, TABLE);
    if (is_sequence) {
        lua_pushinteger(L, count);
        lua_pushcclosure(L, step_items, 2);
    } else {
        int item_count = push_sorted(L, TABLE, count, 0).items;
        lua_pushinteger(L, item_count);
        lua_insert(L, -2);
        lua_pushinteger(L, 0);
        lua_pushcclosure(L, item_count ? step_items : step_keys, 4);
    }
    lua_pushvalue(L, TABLE);
    lua_pushnil(L);
    return 3;
}

static int tolerant_ipairs(lua_State *L) {
    return lua_type(L, 1) == LUA_TNIL ? push_empty_walk(L) : sandbox_call_original(L);
}

static void push_weak_metatable(lua_State *L, const char *mode) {
    lua_newtable(L);
    *header_of(lua_topointer(L, -1)) |= HEADER_IS_ALWAYS_WEAK;
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
}

/* Names the iterator that the function on top of the stack gives for an empty string. */
static void name_iterator(lua_State *L, bool is_lax, const char *name) {
    lua_pushliteral(L, "");
    lua_pushboolean(L, is_lax);
    lua_call(L, 2, 1);
    built_ins_name_one(L, "iterator", name);
}

void sandbox_pairs(lua_State *L) {
    lua_getglobal(L, "ipairs");
    name_iterator(L, false, "ipairs");
    lua_getglobal(L, "utf8");
    for (int is_lax = 0; is_lax <= 1; is_lax++) {
        lua_getfield(L, -1, "codes");
        name_iterator(L, is_lax, is_lax ? "lax_codes" : "codes");
    }
    lua_pushcfunction(L, iterate_nothing);
    built_ins_name_one(L, "iterator", "nothing");

    sandbox_replace(L, "_G",
                    (const luaL_Reg[]){{"pairs", sorted_pairs}, {"ipairs", tolerant_ipairs}, {0}});
    lua_register(L, "next", sorted_next);
    lua_newtable(L);
    push_weak_metatable(L, "k");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &LISTS_TABLE);
    push_weak_metatable(L, "v");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &LIST_METATABLE);
    lua_pop(L, 1);
}
