/* All that Sprat knows of Lua's insides, for reading arguments and for the calls that the linker
   wraps. It holds for every Lua from 5.4.4 on, and wraps_open() checks it. */
#pragma once

#include <lua.h>
#include <stdint.h>

/* In a table, or on the stack. */
typedef struct Value {
    union {
        const void *object;
        lua_CFunction function;
        lua_Integer integer;
        lua_Number number;
    };
    uint8_t tag; /* the type is in its low four bits */
} Value;

enum {
    TAG_NIL = LUA_TNIL,
    TAG_INTEGER = LUA_TNUMBER,
    TAG_FLOAT = LUA_TNUMBER | 1 << 4,
    TAG_C_FUNCTION = LUA_TFUNCTION | 1 << 4, /* without upvalues */
};

static inline int type_of(const Value *value) {
    return value->tag & 15;
}

/* How a lua_State begins. */
typedef struct ThreadHead {
    void *next;
    uint8_t header[4];
    unsigned short call_count;
    Value *top;
    void *shared;
    Value *const *call; /* the one under way, which begins with its function's place */
} ThreadHead;

/* As lua_gettop(), without the call. */
static inline int stack_count(lua_State *L) {
    const ThreadHead *thread = (ThreadHead *)L;
    return (int)(thread->top - *thread->call) - 1;
}

/* Returns NULL unless `index` is from 1 to stack_count(). */
static inline const Value *stack_value(lua_State *L, int index) {
    return index > 0 && index <= stack_count(L) ? *((ThreadHead *)L)->call + index : NULL;
}

/* Lua's numbers for some metamethods. */
typedef enum Metamethod {
    METAMETHOD_NONE,
    METAMETHOD_MODE = 3,
    METAMETHOD_ADD = 6,
    METAMETHOD_SUB,
    METAMETHOD_MUL,
    METAMETHOD_MOD,
    METAMETHOD_POW,
    METAMETHOD_DIV,
    METAMETHOD_IDIV,
} Metamethod;
