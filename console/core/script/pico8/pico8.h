/* What a PICO-8 cart gets in place of the native API. docs/pico8.md describes the differences. */
#pragma once

#include "script/sandbox/sandbox.h"

/* Turns the globals of a new native script into PICO-8's. */
void pico8_open(lua_State *L);

/* numbers.c */
extern const luaL_Reg PICO8_MATHS[];
/* Pushes the table that translated code takes, and gives strings their operators. */
void pico8_push_helpers(lua_State *L);
/* Pushes a string's number, or else the string. */
void pico8_push_converted(lua_State *L, Span text);

/* system.c */
extern const luaL_Reg PICO8_SYSTEM[];

/* stat.c */
int pico8_stat(lua_State *L);

/* carts.c */
extern const luaL_Reg PICO8_CARTS[];
/* Puts in RAM what cstore() last made of the cart's data, and in the pause menu any way back to
   the cart that loaded it. */
void pico8_begin(lua_State *L);
