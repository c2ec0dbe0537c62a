#include "script/pico8/pico8.h"

#include "base/memory.h"
#include "dialect/lexer.h"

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
    pico8_open_maths(L);
    pico8_open_system(L);
    sandbox_replace(L, "_G", PICO8_CARTS);
    remove_native_globals(L);
    for (int i = 0; i < PICTOGRAM_COUNT; i++) {
        push_fixed(L, PICTOGRAM_VALUES[i]);
        lua_setglobal(L, (char[]){(char)(PICTOGRAM_FIRST + i), '\0'});
    }
}
