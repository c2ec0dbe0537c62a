/* The numbers of stat() that give the date, in either dialect. */
#pragma once

#include "script/binding.h"

/* Returns false for any other `id`. */
bool calendar_push_stat(lua_State *L, int id);
