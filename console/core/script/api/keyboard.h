/* The numbers of stat() that ask about the keyboard, in either dialect. */
#pragma once

#include "script/binding.h"

/* Returns false for any other `id`. */
bool keyboard_push_stat(lua_State *L, int id);
