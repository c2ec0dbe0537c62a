#include "script/aside.h"

#include "script/sandbox/sandbox.h"

enum { ERROR_SIZE_MAX = 8000 };

bool script_call_aside(Script *script, lua_CFunction job, void *context, Buffer *error) {
    ScriptState state = script->state;
    lua_State *L = script->main, *running = script->running;
    int top = lua_gettop(L);
    script->state = SCRIPT_RUNNING;
    script->hold.is_inspecting = true;
    lua_sethook(L, NULL, 0, 0);
    lua_pushcfunction(L, job);
    lua_pushlightuserdata(L, context);
    script->running = L;
    bool ok = lua_pcall(L, 1, 0, 0) == LUA_OK;
    script->running = running;
    lua_sethook(L, NULL, 0, 0);
    if (!ok) {
        Span message = lua_type(L, -1) == LUA_TSTRING ? arg_span(L, -1) : span_of("it was stopped");
        buffer_append(error, message.data,
                      message.size < ERROR_SIZE_MAX ? message.size : ERROR_SIZE_MAX);
    }
    lua_settop(L, top);
    script->hold.is_inspecting = false;
    script->state = state;
    return ok;
}
