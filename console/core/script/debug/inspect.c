/* The calls, variables and values of a cart that has stopped, and the prompt that runs in it. */
#include "script/debug/inspect.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "script/aside.h"
#include "script/pico8/pico8.h"
#include "script/reachable.h"

enum { TEXT_SIZE_MAX = 8000, SEARCHED_OBJECTS_MAX = 20000 };

#define SHOW_NAME "_sprat_show"

InspectScope inspect_find_scope(Script *script, int index) {
    const DebugHold *hold = &script->hold;
    lua_State *failed =
        lua_status(script->menu_thread) > LUA_YIELD ? script->menu_thread : script->cart_thread;
    int count = hold->is_held ? hold->chain_count : script->state == SCRIPT_FAILED;
    for (int place = count - 1; place >= 0 && index >= 0; place--) {
        InspectScope scope = {.thread = hold->is_held ? hold->chain[place].thread : failed};
        for (; lua_getstack(scope.thread, scope.level, &scope.call); scope.level++) {
            lua_getinfo(scope.thread, "Slnt", &scope.call);
            if (strcmp(scope.call.what, "C") == 0 || index--)
                continue;
            if (hold->is_held && place == count - 1 && !scope.level) {
                scope.call.currentline = hold->line;
                scope.names = &hold->local_names;
            }
            return lua_checkstack(scope.thread, 2) ? scope : (InspectScope){0};
        }
    }
    return (InspectScope){0};
}

int script_list_calls(Script *script, DebugCall calls[DEBUG_CALLS_MAX]) {
    int count = 0;
    for (InspectScope scope;
         count < DEBUG_CALLS_MAX && (scope = inspect_find_scope(script, count)).thread; count++) {
        calls[count].where =
            program_locate(&script->program, scope.call.source, scope.call.currentline);
        debugger_name_call(script, scope.thread, scope.level, &scope.call, calls[count].name);
    }
    return count;
}

const char *inspect_push_variable(lua_State *L, InspectScope *scope, int number) {
    if (!scope || !scope->thread)
        return NULL;
    const char *name = NULL;
    if (number > 0) {
        name = lua_getlocal(scope->thread, &scope->call, number);
        lua_xmove(scope->thread, L, name != NULL);
    } else {
        lua_getinfo(scope->thread, "f", &scope->call);
        lua_xmove(scope->thread, L, 1);
        name = lua_getupvalue(L, -1, -number);
        lua_remove(L, name ? -2 : -1);
    }
    if (!name || number < 0 || !scope->names)
        return name;
    Span names = buffer_span(scope->names), noted = {0};
    while (number-- && span_take_until(&names, '\0', &noted))
        continue;
    return number < 0 ? noted.data : "(temporary)";
}

/* Returns its number, or 0. The last local of a name hides the others. */
static int find_variable(lua_State *L, InspectScope *scope, const char *wanted) {
    int found = 0;
    const char *name;
    for (int step = -1; step <= 1; step += 2)
        for (int number = step; (name = inspect_push_variable(L, scope, number)); number += step) {
            found = strcmp(name, wanted) == 0 ? number : found;
            lua_pop(L, 1);
        }
    return found;
}

static int show(lua_State *L) {
    const InspectScope *scope = script_of(L)->hold.scope;
    if (scope)
        scope->take_values(L, scope->context);
    return 0;
}

static int find_upvalue(lua_State *L, const char *wanted) {
    const char *name;
    for (int number = 1; lua_isfunction(L, -1) && (name = lua_getupvalue(L, -1, number));
         number++) {
        lua_pop(L, 1);
        if (strcmp(name, wanted) == 0)
            return number;
    }
    return 0;
}

static bool is_of_chosen_file(lua_State *L) {
    const Debugger *debugger = script_of(L)->host.debugger;
    lua_Debug about;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">S", &about);
    return debugger && strcmp(about.source + 1, debugger->chosen_file) == 0;
}

/* A module's locals live on as upvalues of its functions. Unless there is a global of that name,
   this pushes a function that has it, and returns its number; or 0. It takes one of the chosen file
   if it can, and otherwise the nearest to the callbacks. */
static int push_holder(lua_State *L, const char *wanted) {
    int top = lua_gettop(L), found = 0;
    lua_pushglobaltable(L);
    lua_pushstring(L, wanted);
    bool is_done = lua_rawget(L, top + 1) != LUA_TNIL;
    if (!is_done)
        reachable_list(L, SEARCHED_OBJECTS_MAX);
    for (lua_Integer i = 1; !is_done && lua_rawgeti(L, top + 3, i) != LUA_TNIL; i++) {
        int number = find_upvalue(L, wanted);
        is_done = number && is_of_chosen_file(L);
        if (is_done || (number && !found)) {
            found = number;
            lua_copy(L, -1, top + 1);
        }
        lua_pop(L, 1);
    }
    lua_settop(L, top + (found != 0));
    return found;
}

/* These two are the prompt's globals. A function made there outlives its scope. */
static int get_variable(lua_State *L) {
    InspectScope *scope = script_of(L)->hold.scope;
    const char *name = luaL_checkstring(L, 2);
    int number = find_variable(L, scope, name);
    if (number) {
        inspect_push_variable(L, scope, number);
    } else if (strcmp(name, SHOW_NAME) == 0) {
        lua_pushcfunction(L, show);
    } else {
        number = push_holder(L, name);
        if (number)
            lua_getupvalue(L, -1, number);
        else
            lua_getglobal(L, name);
    }
    return 1;
}

static int set_variable(lua_State *L) {
    InspectScope *scope = script_of(L)->hold.scope;
    const char *name = luaL_checkstring(L, 2);
    int number = find_variable(L, scope, name);
    if (number > 0) {
        lua_xmove(L, scope->thread, 1);
        lua_setlocal(scope->thread, &scope->call, number);
        return 0;
    }
    if (number < 0) {
        lua_getinfo(scope->thread, "f", &scope->call);
        lua_xmove(scope->thread, L, 1);
    }
    number = number ? -number : push_holder(L, name);
    lua_pushvalue(L, 3);
    if (number)
        lua_setupvalue(L, -2, number);
    else
        lua_setglobal(L, name);
    return 0;
}

/* It is compiled as a cart of its own, in the running cart's dialect. */
static int load_line(lua_State *L, const char *before, Span code, const char *after) {
    Cart *cart = memory_new(1, sizeof *cart);
    *cart = (Cart){.path = span_copy(span_of("prompt")), .dialect = script_of(L)->cart->dialect};
    buffer_printf(&cart->code, "%s%.*s%s", before, (int)code.size, code.data, after);
    Program program;
    Report ignored = {0};
    program_open(&program, cart, &ignored);
    int status = chunk_load(L, &program, NULL);
    listing_free(&program.listing);
    report_free(&ignored);
    cart_free(cart);
    return status;
}

static int evaluate(lua_State *L) {
    Span code = *(const Span *)lua_touserdata(L, 1);
    if (load_line(L, SHOW_NAME "(", code, "\n)") != LUA_OK && load_line(L, "", code, "") != LUA_OK)
        return lua_error(L);
    lua_newtable(L);
    lua_newtable(L);
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"__index", get_variable}, {"__newindex", set_variable}, {0}}, 0);
    lua_setmetatable(L, -2);
    lua_setupvalue(L, -2, 1);
    if (is_pico8(L)) {
        /* Binding would put the prompt's callbacks in place of the cart's. */
        pico8_push_helpers(L);
        lua_getglobal(L, "type");
        lua_setfield(L, -2, "bind");
        lua_call(L, 1, 1);
    }
    lua_call(L, 0, 0);
    return 0;
}

bool inspect_evaluate(Script *script, InspectScope *scope, Span code, Buffer *error) {
    Buffer message = {0};
    script->hold.scope = scope;
    bool ok = script_call_aside(script, evaluate, &code, &message);
    script->hold.scope = NULL;
    Span text = buffer_span(&message), place;
    if (span_starts_with(text, "prompt:"))
        span_take_until(&text, ' ', &place);
    buffer_append_span(error, text);
    buffer_free(&message);
    return ok;
}

typedef struct Answer {
    int width;
    Buffer *out;
} Answer;

static void write_answer(lua_State *L, void *context) {
    const Answer *answer = context;
    for (int i = 1, count = lua_gettop(L); i <= count; i++) {
        describe_value(L, i, TEXT_SIZE_MAX / (size_t)count, answer->width, answer->out);
        buffer_append_text(answer->out, i < count ? ", " : "\n");
    }
}

bool script_evaluate(Script *script, int call, Span code, int width, Buffer *out) {
    InspectScope scope = inspect_find_scope(script, call);
    scope.take_values = write_answer;
    scope.context = &(Answer){width, out};
    bool ok = inspect_evaluate(script, &scope, code, out);
    buffer_append_text(out, ok ? "" : "\n");
    return ok;
}
