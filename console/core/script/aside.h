/* Work that the host does in a cart's Lua between its frames, or while it has stopped. */
#pragma once

#include <lua.h>

#include "script/script.h"

/* Calls `job` with `context` as a light userdata. It runs under the watchdog and unseen by the
   debugger, whatever state the cart is in, and leaves it in that state. Returns false after
   appending the error. */
bool script_call_aside(Script *script, lua_CFunction job, void *context, Buffer *error);
