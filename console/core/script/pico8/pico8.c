#include "script/pico8/pico8.h"

#include "base/memory.h"

/* The symbols from code 128 name the buttons and fill patterns. */
static const uint32_t SYMBOL_VALUES[] = {
    0x00008000, 0x5a5a8000, 0x511f8000, 0x00030000, 0x7d7d8000, 0xb81d8000, 0xf99f8000,
    0x51bf8000, 0xb5bf8000, 0x999f8000, 0xb11f8000, 0x00000000, 0xa0e08000, 0x9b3f8000,
    0x00040000, 0xb1bf8000, 0xf5ff8000, 0x00010000, 0xb15f8000, 0x1b1f8000, 0x00020000,
    0xf5bf8000, 0x7adf8000, 0x00050000, 0x0f0f8000, 0x55558000,
};

/* Carts take any name that PICO-8 leaves free to be nil at first. */
static void remove_native_globals(lua_State *L) {
    static const char *const FUNCTIONS[] = {"collectgarbage", "error",  "pcall",   "require",
                                            "tonumber",       "xpcall", "_VERSION"};
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (lua_istable(L, -1)) {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, -5);
        }
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        lua_pushnil(L);
        lua_setfield(L, -2, FUNCTIONS[i]);
    }
    lua_pop(L, 1);
}

void pico8_open(lua_State *L) {
    sandbox_replace(L, "_G", PICO8_MATHS);
    sandbox_replace(L, "_G", PICO8_SYSTEM);
    sandbox_replace(L, "_G", PICO8_CARTS);
    remove_native_globals(L);
    for (size_t i = 0; i < COUNT_OF(SYMBOL_VALUES); i++) {
        push_fixed(L, SYMBOL_VALUES[i]);
        lua_setglobal(L, (char[]){(char)(128 + i), '\0'});
    }
}
