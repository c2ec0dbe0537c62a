/* Lua's source is unmodified, but the linker sends a few of the calls between its files through
   lua_wraps.c, which makes their results the same in every run. CMakeLists.txt lists those calls,
   and defines SPRAT_PLAIN_LUA where the linker or the Lua at hand cannot do this. */
#pragma once

#include "script/heap.h"

/* Call once the console's own tables are made, before any of the cart's code. */
void wraps_open(lua_State *L, Heap *heap);

/* Starts or stops watching the table at `index` for new keys. */
void wraps_watch_keys(lua_State *L, int index, bool is_wanted);
/* False only if it is being watched, and has been given none. */
bool wraps_may_have_new_keys(lua_State *L, int index);
