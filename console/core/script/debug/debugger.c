/* A held cart has yielded from a line hook, through its own coroutines as flip() does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "dialect/function_name.h"
#include "script/debug/inspect.h"
#include "script/shortcuts.h"

enum { INSTRUCTIONS_PER_POLL = 10000, PROBES_MAX = 32 };

/* The events that it wants now, as for lua_sethook(). */
static int debugger_mask(const Script *script) {
    const Debugger *debugger = script->host.debugger;
    if (!debugger || script->hold.is_inspecting || script->menu_item >= 0)
        return 0;
    return (debugger->breakpoint_count || debugger->step ? LUA_MASKLINE : 0) |
           (debugger->clock_seconds ? LUA_MASKCALL | LUA_MASKRET : 0);
}

void debugger_name_call(Script *script, lua_State *thread, int level, const lua_Debug *call,
                        char name[DEBUG_NAME_SIZE]) {
    lua_Debug outer;
    /* The outermost call of all is the console's own. */
    bool is_callback = thread == script->cart_thread && script->callback && !call->istailcall &&
                       !lua_getstack(thread, level + 2, &outer);
    if (strcmp(call->what, "main") == 0 ||
        (script->program.listing.line_count && call->linedefined == 1))
        snprintf(name, DEBUG_NAME_SIZE, "the top level");
    else if (call->name && strcmp(call->namewhat, "hook") != 0)
        snprintf(name, DEBUG_NAME_SIZE, "%.60s()", call->name);
    else
        snprintf(name, DEBUG_NAME_SIZE, "%s()", is_callback ? script->callback : "function ");
}

/* A function may be called by many names, but is defined by one. */
static void name_by_definition(const Script *script, const lua_Debug *call,
                               char name[DEBUG_NAME_SIZE]) {
    const Cart *cart = script->cart;
    const CartFile *file = cart_find_file(cart, span_of(call->source + 1));
    const Listing *listing = &script->program.listing;
    Lines lines = lines_of(buffer_span(listing->line_count ? &listing->text
                                       : file              ? &file->bytes
                                                           : &cart->code),
                           (Where){NULL, file || listing->line_count ? 0 : cart->code_line_offset});
    Span line = span_of("");
    while (lines.where.line < call->linedefined && lines_next(&lines, &line))
        continue;
    Span found = function_name_in(line, cart->dialect);
    if (call->linedefined && line.size)
        snprintf(name, DEBUG_NAME_SIZE, "%.*s()",
                 SPAN_QUOTE(found.size ? found : span_of("function ")));
}

/* Returns NULL for the console's outermost call, and when the profile is full. */
static ProfileEntry *find_entry(Script *script, lua_State *L, int level) {
    lua_Debug call;
    if (!lua_getstack(L, level + 1, &call) && L == script->cart_thread)
        return NULL;
    if (!lua_getstack(L, level, &call))
        return NULL;
    lua_getinfo(L, "Sf", &call);
    lua_CFunction built_in = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    uintptr_t identity = built_in ? (uintptr_t)built_in : (uintptr_t)call.source;
    uint64_t place = (identity + (uint64_t)call.linedefined) * UINT64_C(0x9e3779b97f4a7c15) >> 40;
    for (int probe = 0; probe < PROBES_MAX; probe++) {
        ProfileEntry *entry = &script->host.debugger->profile[(place + probe) % PROFILE_SIZE];
        if (!entry->identity) {
            *entry = (ProfileEntry){.identity = identity, .line_defined = call.linedefined};
            lua_getinfo(L, "nt", &call);
            debugger_name_call(script, L, level, &call, entry->name);
            if (!built_in)
                entry->where = program_locate(&script->program, call.source, call.linedefined);
            if (entry->where.file)
                name_by_definition(script, &call, entry->name);
        }
        if (entry->identity == identity && entry->line_defined == call.linedefined)
            return entry;
    }
    return NULL;
}

/* The clock is read twice, to leave this hook's own time out. */
static void measure(Script *script, lua_State *L, int event) {
    DebugHold *hold = &script->hold;
    double (*clock_seconds)(void) = script->host.debugger->clock_seconds;
    if (hold->timed)
        hold->timed->seconds += clock_seconds() - hold->timed_since;
    hold->timed = find_entry(script, L, event == LUA_HOOKRET);
    if (hold->timed)
        hold->timed->call_count += event != LUA_HOOKRET;
    hold->timed_since = clock_seconds();
}

static void note_truth(lua_State *L, void *is_true) {
    *(bool *)is_true = lua_toboolean(L, 1);
}

static bool condition_holds(Script *script, lua_State *L, const lua_Debug *call, const char *code) {
    bool holds = true;
    InspectScope scope = {.thread = L, .call = *call, .take_values = note_truth, .context = &holds};
    Buffer error = {0};
    char *expression = text_printf("(%s)", code);
    inspect_evaluate(script, &scope, span_of(expression), &error);
    free(expression);
    buffer_free(&error);
    return holds;
}

static bool is_breakpoint(Script *script, lua_State *L, lua_Debug *call) {
    const Debugger *debugger = script->host.debugger;
    Where where = {0};
    for (size_t i = 0; i < debugger->breakpoint_count; i++) {
        Where wanted = debugger->breakpoints[i].where;
        const char *condition = debugger->breakpoints[i].condition;
        if (wanted.line != call->currentline && !script->program.shifts_lines)
            continue;
        if (!where.file && lua_getinfo(L, "S", call))
            where = program_locate(&script->program, call->source, call->currentline);
        if (where.file && where.line == wanted.line && strcmp(where.file, wanted.file) == 0 &&
            (!*condition || condition_holds(script, L, call, condition)))
            return true;
    }
    return false;
}

static int chain_place(const DebugHold *hold, const lua_State *thread) {
    int place = hold->chain_count - 1;
    while (place >= 0 && hold->chain[place].thread != thread)
        place--;
    return place;
}

static bool ends_step(Script *script, lua_State *L) {
    const DebugHold *hold = &script->hold;
    DebugStep step = script->host.debugger->step;
    lua_Debug deeper;
    if (step == DEBUG_STEP_NONE || step == DEBUG_STEP_INTO)
        return step == DEBUG_STEP_INTO;
    if (L != hold->thread)
        return chain_place(hold, L) < hold->thread_place || !hold->thread;
    return !lua_getstack(L, hold->depth - (step == DEBUG_STEP_OUT), &deeper);
}

/* After the yield, Lua describes the instruction before this one, so the names are noted now. */
static void hold_at(Script *script, lua_State *L, const lua_Debug *call) {
    DebugHold *hold = &script->hold;
    hold->is_held = script->flipping = true;
    hold->line = call->currentline;
    hold->thread = L;
    hold->thread_place = chain_place(hold, L);
    hold->chain_count = hold->thread_place + 1;
    hold->depth = stack_depth(L);
    buffer_truncate(&hold->local_names, 0);
    const char *name;
    for (int i = 1; (name = lua_getlocal(L, call, i)); i++) {
        lua_pop(L, 1);
        buffer_append(&hold->local_names, name, strlen(name) + 1);
    }
    script->host.debugger->step = DEBUG_STEP_NONE;
    lua_yield(L, 0);
}

static void debugger_notice(lua_State *L, lua_Debug *event) {
    Script *script = script_of(L);
    int mask = debugger_mask(script);
    if (event->event != LUA_HOOKLINE) {
        if (event->event != LUA_HOOKCOUNT && mask & LUA_MASKRET)
            measure(script, L, event->event);
    } else if (mask & LUA_MASKLINE && (ends_step(script, L) || is_breakpoint(script, L, event))) {
        /* Within a sort's comparison or the like, it stops at the first line after. What the
           console itself calls in that way is a translation's own code. */
        int place = chain_place(&script->hold, L);
        if (place >= 0 && script->hold.chain[place].can_yield && lua_isyieldable(L))
            hold_at(script, L, event);
        else if (L != script->cart_thread || stack_depth(L) > 2)
            script->host.debugger->step = DEBUG_STEP_INTO;
    }
}

static void on_event(lua_State *L, lua_Debug *event) {
    if (!debugger_mask(script_of(L)))
        lua_sethook(L, NULL, 0, 0);
    script_poll(L);
    debugger_notice(L, event);
}

static void debugger_set_hook(Script *script, lua_State *thread) {
    int mask = debugger_mask(script);
    if (mask)
        lua_sethook(thread, on_event, mask | LUA_MASKCOUNT | LUA_MASKCALL, INSTRUCTIONS_PER_POLL);
}

void debugger_enter(Script *script, lua_State *resumer, lua_State *thread) {
    DebugHold *hold = &script->hold;
    script->context.shortcuts->is_off = debugger_mask(script) & LUA_MASKRET;
    if (!debugger_mask(script))
        return;
    int place = resumer ? chain_place(hold, resumer) : -1;
    if (!resumer)
        hold->timed = NULL;
    if (place + 1 < CHAIN_MAX && (place >= 0 || !resumer)) {
        hold->chain[place + 1].thread = thread;
        hold->chain[place + 1].can_yield =
            !resumer || (hold->chain[place].can_yield && lua_isyieldable(resumer));
        hold->chain_count = place + 2;
    }
    debugger_set_hook(script, thread);
}

bool script_is_held(const Script *script) {
    return script && script->hold.is_held;
}
