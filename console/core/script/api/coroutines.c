#include "script/sandbox/sandbox.h"

static int api_costatus(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(L, 1);
    lua_Debug call;
    int status = lua_status(thread);
    if (thread == L)
        lua_pushliteral(L, "running");
    else if (status == LUA_OK && lua_getstack(thread, 0, &call))
        lua_pushliteral(L, "normal");
    else if (status == LUA_YIELD || (status == LUA_OK && lua_gettop(thread) > 0))
        lua_pushliteral(L, "suspended");
    else
        lua_pushliteral(L, "dead");
    return 1;
}

static int api_yield(lua_State *L) {
    return lua_yield(L, lua_gettop(L));
}

const ApiGroup API_COROUTINES = {
    "Coroutines",
    "These are short names for the functions in Lua's `coroutine` library.",
    (const ApiFunction[]){
        {"cocreate", sandbox_create_coroutine, "body: function", "coroutine: thread",
         "Makes a coroutine that has not yet started.",
         "local scene = cocreate(function() print(\"ahoy\") end)\ncoresume(scene)"},
        {"coresume", sandbox_resume, "coroutine: thread, ...: any", "ok: boolean, ...: any",
         "Runs a coroutine until it yields or ends. Returns true and what it gave, or false and "
         "its error; wrap the call in `assert` to see the error with the coroutine's call stack.",
         "local doubler = cocreate(function(n) return n * 2 end)\n"
         "local _, result = assert(coresume(doubler, 4))\nassert(result == 8)"},
        {"costatus", api_costatus, "coroutine: thread", "status: string",
         "One of `\"suspended\"`, `\"running\"`, `\"normal\"` (it resumed another) and `\"dead\"`.",
         "assert(costatus(cocreate(cls)) == \"suspended\")"},
        {"yield", api_yield, "...: any", "...: any",
         "Suspends the running coroutine. Outside one, it waits for the next update.",
         "local walk = cocreate(function()\n  for x = 0, 127 do pset(x, 64, 7) yield() end\nend)\n"
         "function _update() coresume(walk) end"},
        {0},
    },
};
