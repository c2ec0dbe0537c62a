#include "base/maths.h"
#include "script/sandbox/sandbox.h"

/* As in PICO-8, addresses wrap, so -32768 is 0x8000. */
static int arg_address(lua_State *L, int index) {
    return arg_int(L, index) & (RAM_SIZE - 1);
}

/* Cut so that a range from either address ends within RAM. */
static int arg_length(lua_State *L, int index, int address, int other_address) {
    int length = arg_int(L, index);
    /* PICO-8 has no other way to write 0x8000. */
    if (length == INT16_MIN && is_pico8(L))
        length = -length;
    return int_clamp(length, 0, RAM_SIZE - int_max(address, other_address));
}

static int peek_values(lua_State *L, int size) {
    int address = arg_address(L, 1), count = int_clamp(arg_int_or(L, 2, 1), 0, RAM_SIZE / size);
    if (count > LUA_MINSTACK)
        luaL_checkstack(L, count, "too many values to peek");
    for (int i = 0; i < count; i++) {
        uint32_t bits = machine_peek_routed(machine_of(L), address + i * size, size);
        if (size == 4)
            push_fixed(L, bits);
        else
            lua_pushinteger(L, size == 2 ? (int16_t)bits : (int)bits);
    }
    return count;
}

static int poke_values(lua_State *L, int size) {
    int address = arg_address(L, 1), count = int_max(lua_gettop(L) - 1, 1);
    for (int i = 0; i < count; i++)
        machine_poke_routed(machine_of(L), address + i * size, size,
                            arg_fixed(L, i + 2) >> (size == 4 ? 0 : 16));
    return 0;
}

static int api_peek(lua_State *L) {
    return peek_values(L, 1);
}

static int api_peek2(lua_State *L) {
    return peek_values(L, 2);
}

static int api_peek4(lua_State *L) {
    return peek_values(L, 4);
}

static int api_poke(lua_State *L) {
    return poke_values(L, 1);
}

static int api_poke2(lua_State *L) {
    return poke_values(L, 2);
}

static int api_poke4(lua_State *L) {
    return poke_values(L, 4);
}

static int api_memcpy(lua_State *L) {
    int to = arg_address(L, 1), from = arg_address(L, 2);
    machine_copy(machine_of(L), to, from, arg_length(L, 3, to, from));
    return 0;
}

static int api_memset(lua_State *L) {
    int to = arg_address(L, 1);
    machine_fill(machine_of(L), to, (uint8_t)arg_int(L, 2), arg_length(L, 3, to, 0));
    return 0;
}

static void copy_rom(lua_State *L, int to, int from, int length) {
    for (int i = 0; i < length; i++)
        machine_of(L)->ram[to + i] = machine_rom_byte(&script_of(L)->cart->data, from + i);
}

static int api_reload(lua_State *L) {
    if (!lua_isnoneornil(L, 4))
        return luaL_error(L, "reload cannot read another cart; include the data as a file");
    int to = arg_address(L, 1), from = arg_address(L, 2);
    if (lua_gettop(L) >= 3) {
        copy_rom(L, to, from, arg_length(L, 3, to, from));
    } else {
        copy_rom(L, 0, 0, RAM_USER);
        copy_rom(L, RAM_UPPER, RAM_UPPER, RAM_SIZE - RAM_UPPER);
    }
    return 0;
}

const ApiGroup API_MEMORY = {
    "Memory",
    "There are 64 KiB, laid out as in [the machine](machine.md). Addresses wrap, and a length "
    "stops at the end of memory.",
    (const ApiFunction[]){
        {"peek", api_peek, "address: integer, count?: integer", "...: integer",
         "Reads `count` bytes (default 1), each from 0 to 255.",
         "cls(7)\nassert(peek(0x6000) == 0x77)"},
        {"poke", api_poke, "address: integer, ...: number", "", "Writes bytes one after another.",
         "poke(0x4300, 1, 2, 3)\nassert(peek(0x4302) == 3)"},
        {"peek2", api_peek2, "address: integer, count?: integer", "...: integer",
         "Reads signed 16-bit numbers, low byte first.",
         "poke(0x4300, 1, 1)\nassert(peek2(0x4300) == 257)"},
        {"poke2", api_poke2, "address: integer, ...: number", "", "Writes 16-bit numbers.",
         "poke2(0x4300, -2)\nassert(peek(0x4300) == 254)"},
        {"peek4", api_peek4, "address: integer, count?: integer", "...: number",
         "Reads 32-bit numbers with 16 bits after the point.",
         "poke(0x4300, 0, 128, 2, 0)\nassert(peek4(0x4300) == 2.5)"},
        {"poke4", api_poke4, "address: integer, ...: number", "", "Writes such numbers.",
         "poke4(0x4300, -1.25)\nassert(peek4(0x4300) == -1.25)"},
        {"memcpy", api_memcpy, "to: integer, from: integer, length: integer", "",
         "Copies bytes. The ranges may overlap.",
         "memcpy(0x6000, 0x6040, 0x1fc0) -- scroll up a row"},
        {"memset", api_memset, "to: integer, value: integer, length: integer", "",
         "Fills a range with one byte.", "memset(0x6000, 0x1c, 0x2000) -- stripes"},
        {"reload", api_reload, "to?: integer, from?: integer, length?: integer", "",
         "Copies from memory as the cart's file sets it. With no arguments it restores the "
         "sprites, flags, map and numbered sounds.",
         "sset(0, 0, 8)\nreload()\nassert(sget(0, 0) == 0)"},
        {0},
    },
};
