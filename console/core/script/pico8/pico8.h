/* What a PICO-8 cart gets in place of the native API. docs/pico8.md describes the differences. */
#pragma once

#include "script/sandbox/sandbox.h"

/* Turns the globals of a new native script into PICO-8's. */
void pico8_open(lua_State *L);

/* numbers.c */
void pico8_open_maths(lua_State *L);
/* Pushes the table that translated code takes, and gives strings their operators. */
void pico8_push_helpers(lua_State *L);
/* Wraps the argument, and has PICO-8's way to read a string. */
double pico8_arg_number(lua_State *L, int index);
/* Pushes a string's number, or else the string. */
void pico8_push_converted(lua_State *L, Span text);

/* cpu.c. The first three are helpers of translated code, as dialect.h describes. */
int pico8_open_meter(lua_State *L);
int pico8_idle(lua_State *L);
int pico8_pace(lua_State *L);
void pico8_begin_update(lua_State *L);
/* The share of the update that it has used so far. */
int pico8_push_cpu(lua_State *L, bool is_system_alone);

/* system.c */
void pico8_open_system(lua_State *L);

/* stat.c */
int pico8_stat(lua_State *L);

/* carts.c */
extern const luaL_Reg PICO8_CARTS[];
/* Puts in RAM what cstore() last made of the cart's data, and in the pause menu any way back to
   the cart that loaded it. */
void pico8_begin(lua_State *L);
