/* The calls, variables and values of a cart that has stopped, and the prompt that runs in it. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "script/pico8/pico8.h"

enum {
    DEPTH_MAX = 4,
    ENTRIES_MAX = 100,
    TEXT_SIZE_MAX = 8000,
    LOCAL_SIZE_MAX = 120,
    FUNCTIONS_MAX = 1000
};

#define SHOW_NAME "_sprat_show"

/* One call, or with no thread just the globals. */
struct InspectScope {
    lua_State *thread;
    int level;
    lua_Debug call;
    const Buffer *names; /* of its locals, where Lua cannot give them */
    Span code;
    int width;
    Buffer *out;
};

/* Counts only calls of the cart's own code. */
static InspectScope find_scope(Script *script, int index) {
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
    for (InspectScope scope; count < DEBUG_CALLS_MAX && (scope = find_scope(script, count)).thread;
         count++) {
        calls[count].where =
            program_locate(&script->program, scope.call.source, scope.call.currentline);
        debugger_name_call(script, scope.thread, scope.level, &scope.call, calls[count].name);
    }
    return count;
}

/* Pushes a local, counted from 1, or an upvalue, from -1, and returns its name; or returns NULL. */
static const char *push_variable(lua_State *L, InspectScope *scope, int number) {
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
        for (int number = step; (name = push_variable(L, scope, number)); number += step) {
            found = strcmp(name, wanted) == 0 ? number : found;
            lua_pop(L, 1);
        }
    return found;
}

static void write_string(Span text, size_t size_max, Buffer *out) {
    buffer_append_text(out, "\"");
    for (size_t i = 0; i < text.size && out->size < size_max; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte == '\n' || byte == '"' || byte == '\\')
            buffer_printf(out, "\\%c", byte == '\n' ? 'n' : byte);
        else
            buffer_printf(out, byte < ' ' ? "\\%d" : "%c", byte);
    }
    buffer_append_text(out, "\"");
}

typedef struct Writer {
    Buffer *out;
    size_t size_max;
    int width; /* 0 keeps to one line */
    const void *open[DEPTH_MAX];
    int depth;
} Writer;

static void write_value(lua_State *L, int index, Writer writer);

static void write_key(lua_State *L, int index, Writer writer) {
    Span name = lua_type(L, index) == LUA_TSTRING ? arg_span(L, index) : span_of("");
    bool is_name =
        name.size && name.size < DEBUG_NAME_SIZE && !isdigit((unsigned char)name.data[0]);
    for (size_t i = 0; is_name && i < name.size; i++)
        is_name = isalnum((unsigned char)name.data[i]) || name.data[i] == '_';
    writer.depth = DEPTH_MAX;
    buffer_append_span(writer.out, is_name ? name : span_of("["));
    if (!is_name)
        write_value(L, index, writer);
    buffer_append_text(writer.out, is_name ? " = " : "] = ");
}

static void write_entries(lua_State *L, int table, Writer writer) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_Integer count = keys_push_sorted(L, table), next_index = 1, i = 1;
    writer.open[writer.depth++] = lua_topointer(L, table);
    buffer_append_text(writer.out, "{");
    for (; i <= count && i <= ENTRIES_MAX && writer.out->size < writer.size_max; i++) {
        buffer_append_text(writer.out, i == 1 ? "" : writer.width ? "," : ", ");
        if (writer.width)
            buffer_printf(writer.out, "\n%*s", 4 * writer.depth, "");
        lua_rawgeti(L, -1, i);
        if (lua_type(L, -1) == LUA_TNUMBER && lua_tonumber(L, -1) == (double)next_index)
            next_index++;
        else
            write_key(L, lua_gettop(L), writer);
        lua_rawget(L, table);
        write_value(L, lua_gettop(L), writer);
        lua_pop(L, 1);
    }
    if (i <= count)
        buffer_printf(writer.out, "%s… %lld more", i > 1 ? ", " : "", (long long)(count - i + 1));
    if (writer.width && count)
        buffer_printf(writer.out, "\n%*s", 4 * writer.depth - 4, "");
    buffer_append_text(writer.out, "}");
    lua_pop(L, 1);
}

/* A table takes one line if it fits. None of the cart's metamethods is called. */
static void write_table(lua_State *L, int table, Writer writer) {
    bool is_open = false;
    for (int i = 0; i < writer.depth; i++)
        is_open |= writer.open[i] == lua_topointer(L, table);
    if (is_open || writer.depth == DEPTH_MAX) {
        buffer_append_text(writer.out, is_open ? "{itself}" : "{…}");
        return;
    }
    size_t start = writer.out->size;
    Writer brief = writer;
    brief.size_max = writer.width ? start + (size_t)writer.width : writer.size_max;
    brief.width = 0;
    write_entries(L, table, brief);
    if (writer.width && writer.out->size >= brief.size_max) {
        buffer_truncate(writer.out, start);
        write_entries(L, table, writer);
    }
}

static void write_value(lua_State *L, int index, Writer writer) {
    int type = lua_type(L, index), top = lua_gettop(L);
    if (type == LUA_TTABLE)
        write_table(L, index, writer);
    else if (type == LUA_TSTRING)
        write_string(arg_span(L, index), writer.size_max, writer.out);
    else if (type == LUA_TNUMBER)
        buffer_append_text(writer.out, script_push_text(L, index, &(size_t){0}));
    else if (type == LUA_TBOOLEAN)
        buffer_append_text(writer.out, lua_toboolean(L, index) ? "true" : "false");
    else
        buffer_append_text(writer.out, type == LUA_TTHREAD ? "coroutine" : lua_typename(L, type));
    lua_settop(L, top);
}

static int write_locals(lua_State *L) {
    InspectScope *scope = script_of(L)->hold.scope;
    const char *name;
    for (int step = 1; step >= -1; step -= 2)
        for (int number = step; (name = push_variable(L, scope, number)); number += step) {
            if (name[0] != '(' && strcmp(name, "_ENV") != 0 &&
                !span_starts_with(span_of(name), "_sprat") &&
                (step > 0 || !lua_isfunction(L, -1))) {
                buffer_printf(scope->out, "%s = ", name);
                write_value(
                    L, lua_gettop(L),
                    (Writer){.out = scope->out, .size_max = scope->out->size + LOCAL_SIZE_MAX});
                buffer_append_text(scope->out, "\n");
            }
            lua_pop(L, 1);
        }
    return 0;
}

static int show(lua_State *L) {
    const InspectScope *scope = script_of(L)->hold.scope;
    for (int i = 1; scope && i <= lua_gettop(L); i++) {
        write_value(L, i,
                    (Writer){.out = scope->out,
                             .size_max = scope->out->size + TEXT_SIZE_MAX / (size_t)lua_gettop(L),
                             .width = scope->width});
        buffer_append_text(scope->out, i < lua_gettop(L) ? ", " : "\n");
    }
    return 0;
}

/* A module's locals live on as upvalues of its functions. Unless there is a global of that name,
   this pushes the nearest function to the callbacks that has it, and returns its number; or 0. */
static int push_holder(lua_State *L, const char *wanted) {
    int top = lua_gettop(L), found = 0;
    luaL_checkstack(L, FUNCTIONS_MAX + 8, NULL);
    lua_pushglobaltable(L);
    lua_pushstring(L, wanted);
    if (lua_rawget(L, top + 1) == LUA_TNIL)
        script_push_callbacks(L);
    for (int next = top + 3; !found && next <= lua_gettop(L); next++) {
        const char *name;
        for (int number = 1; !found && (name = lua_getupvalue(L, next, number)); number++) {
            found = strcmp(name, wanted) == 0 ? number : 0;
            bool is_new = lua_isfunction(L, -1) && lua_gettop(L) - top < FUNCTIONS_MAX;
            for (int seen = top + 3; is_new && seen < lua_gettop(L); seen++)
                is_new = !lua_rawequal(L, seen, -1);
            lua_pop(L, !is_new);
        }
        lua_copy(L, next, top + 1);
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
        push_variable(L, scope, number);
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
    Span code = script_of(L)->hold.scope->code;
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

/* Runs under the watchdog, whatever state the cart is in, and leaves it in that state. */
static bool inspect(Script *script, InspectScope *scope, lua_CFunction job) {
    ScriptState state = script->state;
    lua_State *L = script->main;
    int top = lua_gettop(L);
    script->state = SCRIPT_RUNNING;
    script->hold.scope = scope;
    script->hold.is_inspecting = true;
    lua_sethook(L, NULL, 0, 0);
    lua_pushcfunction(L, job);
    script->running = L;
    bool ok = lua_pcall(L, 0, 0, 0) == LUA_OK;
    script->running = NULL;
    lua_sethook(L, NULL, 0, 0);
    if (!ok) {
        Span message = lua_type(L, -1) == LUA_TSTRING ? arg_span(L, -1) : span_of("it was stopped");
        Span place;
        if (span_starts_with(message, "prompt:"))
            span_take_until(&message, ' ', &place);
        buffer_printf(scope->out, "%.*s\n",
                      (int)(message.size < TEXT_SIZE_MAX ? message.size : TEXT_SIZE_MAX),
                      message.data);
    }
    lua_settop(L, top);
    script->hold.scope = NULL;
    script->hold.is_inspecting = false;
    script->state = state;
    return ok;
}

void script_list_locals(Script *script, int call, Buffer *out) {
    InspectScope scope = find_scope(script, call);
    scope.out = out;
    inspect(script, &scope, write_locals);
}

bool script_evaluate(Script *script, int call, Span code, int width, Buffer *out) {
    InspectScope scope = find_scope(script, call);
    scope.code = code;
    scope.width = width;
    scope.out = out;
    return inspect(script, &scope, evaluate);
}
