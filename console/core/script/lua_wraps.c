#include "script/lua_wraps.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/precise_maths.h"
#include "script/lua_value.h"

void wraps_open(lua_State *L, Heap *heap) {
    lua_pushliteral(L, "__mode");
    heap->mode_name = lua_topointer(L, -1);
    assert(stack_count(L) == lua_gettop(L) &&
           stack_value(L, lua_gettop(L))->object == heap->mode_name);
    lua_pop(L, 1);
}

void wraps_watch_keys(lua_State *L, int index, bool is_wanted) {
    BlockHeader *header = header_of(lua_topointer(L, index));
    *header =
        (*header & ~(BlockHeader)HEADER_HAS_NO_NEW_KEYS) | (is_wanted ? HEADER_HAS_NO_NEW_KEYS : 0);
}

#ifdef SPRAT_PLAIN_LUA

bool wraps_may_have_new_keys(lua_State *L, int index) {
    (void)L, (void)index;
    return true;
}

#else

bool wraps_may_have_new_keys(lua_State *L, int index) {
    return !(*header_of(lua_topointer(L, index)) & HEADER_HAS_NO_NEW_KEYS);
}

typedef struct Table Table;

enum { BYTES_PER_KEY = 16 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
const Value *luaH_getint(Table *table, lua_Integer key);
lua_Unsigned __real_luaH_getn(Table *table);
void __real_luaH_finishset(lua_State *L, Table *table, const Value *key, const Value *slot,
                           Value *value);
void __real_luaH_set(lua_State *L, Table *table, const Value *key, Value *value);
void __real_luaH_setint(lua_State *L, Table *table, lua_Integer key, Value *value);
void __real_luaH_resizearray(lua_State *L, Table *table, unsigned size);
const Value *__real_luaT_gettm(Table *metatable, int event, void *name);
double __real_fmod(double a, double b);
void __real_luaO_tostring(lua_State *L, Value *number);

static Heap *heap_of(const Table *table) {
    return page_of(header_of(table))->heap;
}

/* The only call from another file makes the seed of all string hashes, out of the time and some
   addresses. */
unsigned __wrap_luaS_hash(const char *bytes, size_t size, unsigned seed) {
    (void)bytes, (void)size, (void)seed;
    return 0;
}

double __wrap_pow(double base, double exponent) {
    return precise_pow(base, exponent);
}

static bool is_power_of_two(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits << 12 == 0;
}

/* The C library's goes a bit at a time. These two ways are exact as well, and serve most games. */
double __wrap_fmod(double a, double b) {
    if (!(fabs(a) < 0x1p46 && fabs(b) < 0x1p46 && fabs(b) >= 0x1p-16))
        return __real_fmod(a, b);
    if (is_power_of_two(b))
        return copysign(a - (double)(int64_t)(b == 0x1p16 ? a * 0x1p-16 : a / b) * b, a);
    int64_t steps = (int64_t)(a * 0x1p16), size = (int64_t)(b * 0x1p16);
    if ((double)steps != a * 0x1p16 || (double)size != b * 0x1p16)
        return __real_fmod(a, b);
    return copysign((double)(steps % size) * 0x1p-16, a);
}

/* Processors disagree about the sign of NaN, which would show as "-nan". */
void __wrap_luaO_tostring(lua_State *L, Value *number) {
    if (number->tag == TAG_FLOAT && isnan(number->number))
        number->number = NAN;
    __real_luaO_tostring(L, number);
}

/* Only the collector asks for a mode. */
const Value *__wrap_luaT_gettm(Table *metatable, int event, void *name) {
    if (event != METAMETHOD_MODE)
        return __real_luaT_gettm(metatable, event, name);
    bool is_weak =
        heap_of(metatable)->is_clearing_weak || *header_of(metatable) & HEADER_IS_ALWAYS_WEAK;
    const Value *mode = __real_luaT_gettm(metatable, event, name);
    return is_weak ? mode : NULL;
}

static struct KnownLength *known_length(const Table *table) {
    return &heap_of(table)->lengths[(*header_of(table) >> HEADER_SERIAL_SHIFT) % HEAP_LENGTH_COUNT];
}

static lua_Unsigned keep_length(const Table *table, lua_Unsigned length) {
    *known_length(table) = (struct KnownLength){*header_of(table) >> HEADER_SERIAL_SHIFT, length};
    return length;
}

static bool has_item(Table *table, lua_Unsigned position) {
    return position == 0 || type_of(luaH_getint(table, (lua_Integer)position)) != LUA_TNIL;
}

/* Finds an item that has a hole after it, near to the last one found. */
static __attribute__((noinline)) lua_Unsigned search_length(Table *table) {
    struct KnownLength known = *known_length(table);
    lua_Unsigned low = known.serial == *header_of(table) >> HEADER_SERIAL_SHIFT ? known.length : 0;
    lua_Unsigned high = low, beyond = (lua_Unsigned)LUA_MAXINTEGER + 1;
    for (lua_Unsigned step = 1; !has_item(table, low); step *= 2) {
        high = low;
        low -= step < low ? step : low;
    }
    for (lua_Unsigned step = 1; high == low; step *= 2) {
        high += step < beyond - high ? step : beyond - high;
        if (high < beyond && has_item(table, high))
            low = high;
    }
    while (high - low > 1) {
        lua_Unsigned middle = low + (high - low) / 2;
        if (has_item(table, middle))
            low = middle;
        else
            high = middle;
    }
    return keep_length(table, low);
}

/* Which hole Lua finds depends on when it last resized the table. Once objects are among the keys,
   that depends on their addresses. */
lua_Unsigned __wrap_luaH_getn(Table *table) {
    return *header_of(table) & HEADER_HAS_OBJECT_KEYS ? search_length(table)
                                                      : __real_luaH_getn(table);
}

static inline void note_new_key(Table *table) {
    heap_of(table)->growth += BYTES_PER_KEY;
    *header_of(table) &= ~(BlockHeader)HEADER_HAS_NO_NEW_KEYS;
}

static inline void note_kind_of_key(Table *table, const Value *key) {
    if (type_of(key) > LUA_TSTRING)
        *header_of(table) |= HEADER_HAS_OBJECT_KEYS;
    else if (type_of(key) == LUA_TSTRING && key->object == heap_of(table)->mode_name)
        heap_of(table)->has_weak_tables = true;
}

/* Once a table is made, every way of giving it a key ends in one of these three. */
void __wrap_luaH_finishset(lua_State *L, Table *table, const Value *key, const Value *slot,
                           Value *value) {
    note_new_key(table);
    note_kind_of_key(table, key);
    __real_luaH_finishset(L, table, key, slot, value);
}

void __wrap_luaH_set(lua_State *L, Table *table, const Value *key, Value *value) {
    if (type_of(value) != LUA_TNIL) {
        note_new_key(table);
        note_kind_of_key(table, key);
    }
    __real_luaH_set(L, table, key, value);
}

void __wrap_luaH_setint(lua_State *L, Table *table, lua_Integer key, Value *value) {
    note_new_key(table);
    __real_luaH_setint(L, table, key, value);
}

/* For a constructor that ends in a call or `...`. */
void __wrap_luaH_resizearray(lua_State *L, Table *table, unsigned size) {
    heap_of(table)->growth += (uint64_t)size * BYTES_PER_KEY;
    __real_luaH_resizearray(L, table, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

#endif
