/* What both dialects' `rnd` share. */
#pragma once

#include "script/binding.h"

/* Returns 1, after pushing an item of the list that is the first argument. */
int push_random_item(lua_State *L);
