/* Coroutines that the watchdog can follow, that flip() can pass through, and whose call stacks
   appear in error messages. */
#include "script/sandbox/sandbox.h"

enum { AS_RESUME, AS_WRAPPED };

/* Runs its pending __close handlers, which are the cart's code. */
static int close_thread(lua_State *L, lua_State *thread) {
    /* Lua counts a closing thread's C calls from zero, so it would never see the stack fill. */
    enum { CLOSING_DEPTH_MAX = 16 };
    Script *script = script_of(L);
    if (script->closing_depth == CLOSING_DEPTH_MAX)
        return luaL_error(L, "C stack overflow");
    script->closing_depth++;
    script->running = thread;
    int status = lua_resetthread(thread);
    script->running = L;
    script->closing_depth--;
    script_poll(L);
    return status;
}

/* The coroutine is at index 1, below the values to pass to it. */
static int run_thread(lua_State *L, int unused, lua_KContext manner) {
    (void)unused;
    Script *script = script_of(L);
    lua_State *thread = lua_tothread(L, 1);
    int count = lua_gettop(L) - 1;
    if (!lua_checkstack(thread, count + 1))
        return luaL_error(L, "too many arguments to resume");
    lua_xmove(L, thread, count);
    bool was_alive = lua_status(thread) <= LUA_YIELD;
    if (script->host.debugger)
        debugger_enter(script, L, thread);
    script->running = thread;
    int status = lua_resume(thread, L, count, &count);
    script->running = L;
    bool flipping = script->flipping;
    script->flipping = false;
    script_poll(L);

    if (flipping) {
        script->flipping = lua_isyieldable(L);
        return lua_yieldk(L, 0, manner, run_thread);
    }
    bool ok = status == LUA_OK || status == LUA_YIELD;
    bool has_died = was_alive && lua_status(thread) > LUA_YIELD;
    if (has_died && lua_type(thread, -1) == LUA_TSTRING) {
        script_note_failure(script, thread, arg_span(thread, -1));
        script->failure_resumer = L;
    }
    if (has_died && manner == AS_WRAPPED)
        close_thread(L, thread);
    count = ok ? count : 1;
    luaL_checkstack(L, count + 1, "too many results to resume");
    lua_xmove(thread, L, count);
    if (manner == AS_WRAPPED)
        return ok ? count : lua_error(L);
    /* Only now, since `thread` is `L` itself when a coroutine tries to resume itself. */
    lua_pushboolean(L, ok);
    lua_insert(L, -count - 1);
    return count + 1;
}

int sandbox_resume(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    return run_thread(L, LUA_OK, AS_RESUME);
}

int sandbox_create_coroutine(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    return 1;
}

static int call_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    return run_thread(L, LUA_OK, AS_WRAPPED);
}

static int safe_wrap(lua_State *L) {
    sandbox_create_coroutine(L);
    lua_pushcclosure(L, call_wrapped, 1);
    return 1;
}

static int safe_close(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(L, 1);
    lua_Debug call;
    if (thread == script_of(L)->cart_thread ||
        (lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &call)))
        return luaL_error(L, "cannot close a %s coroutine", thread == L ? "running" : "normal");
    bool ok = close_thread(L, thread) == LUA_OK;
    lua_pushboolean(L, ok);
    lua_xmove(thread, L, !ok);
    return 1 + !ok;
}

void sandbox_coroutines(lua_State *L) {
    sandbox_replace(
        L, "coroutine",
        (const luaL_Reg[]){
            {"resume", sandbox_resume}, {"wrap", safe_wrap}, {"close", safe_close}, {0}});
}
