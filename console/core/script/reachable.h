/* The tables, functions and coroutines that a cart can still reach. None of its code is run. */
#pragma once

#include <lua.h>

/* Pushes a list of up to `count_max`, with those nearest to the callbacks first. */
void reachable_list(lua_State *L, lua_Integer count_max);
/* Wherever an object of the list holds a key of the table `changes`, gives it that key's value. */
void reachable_replace(lua_State *L, int list, int changes);
