/* A cart lives in one coroutine, which yields to the host at the end of each update. That is what
   lets flip() wait for a frame from anywhere, and what keeps the stack of a failed cart whole. */
#include <assert.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"
#include "dialect/survey.h"
#include "script/lua_wraps.h"
#include "script/pico8/pico8.h"
#include "script/shortcuts.h"

enum { GLOBAL_SLOTS = 1024 };

/* A standing hook would slow every cart, so one is set only when the host asks for a word. */
static void on_hook(lua_State *L, lua_Debug *event) {
    (void)event;
    lua_sethook(L, NULL, 0, 0);
    script_poll(L);
}

/* Calls count too, because a loop in C can call a built-in function for ever. */
static void arm_hook(lua_State *L) {
    lua_sethook(L, on_hook, LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

bool script_interrupt(Script *script) {
    bool was_waiting = script->poll_wanted;
    script->poll_wanted = 1;
    /* The debugger's hook polls too. */
    lua_State *running = script->running;
    if (running && !lua_gethook(running))
        arm_hook(running);
    return running && was_waiting;
}

int script_halt(lua_State *L, ScriptState state) {
    script_of(L)->state = state;
    arm_hook(L);
    lua_pushnil(L);
    return lua_error(L);
}

void script_note_failure(Script *script, lua_State *thread, Span message) {
    if (script->failure_resumer != thread || !script->failure.size ||
        !span_ends_with(message, script->failure.data)) {
        buffer_truncate(&script->trace.calls, 0);
        script->trace = (Trace){.calls = script->trace.calls};
    }
    trace_add(&script->trace, &script->program, thread,
              thread == script->cart_thread ? script->callback : NULL);
    buffer_truncate(&script->failure, 0);
    buffer_append_span(&script->failure, message);
}

void script_poll(lua_State *L) {
    Script *script = script_of(L);
    if (script->state != SCRIPT_RUNNING)
        script_halt(L, script->state);
    if (!script->poll_wanted)
        return;
    script->poll_wanted = 0;
    const char *reason = script->host.should_stop(script->host.context);
    if (!reason)
        return;
    script_note_failure(script, L, span_of(reason));
    script_halt(L, SCRIPT_FAILED);
}

typedef enum Callback { CALL_INIT, CALL_UPDATE, CALL_UPDATE60, CALL_DRAW } Callback;

static const char *const CALLBACK_NAMES[] = {"_init", "_update", "_update60", "_draw"};

int script_bind_callbacks(lua_State *L) {
    lua_rawsetp(L, LUA_REGISTRYINDEX, CALLBACK_NAMES);
    script_of(L)->has_bound_callbacks = true;
    return 0;
}

static bool push_callback(lua_State *L, Callback callback) {
    int top = lua_gettop(L);
    if (script_of(L)->has_bound_callbacks) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, CALLBACK_NAMES);
        lua_call(L, 0, (int)callback + 1);
    } else {
        /* Raw, so that a cart may make reading an unset global an error. */
        lua_pushglobaltable(L);
        lua_pushstring(L, CALLBACK_NAMES[callback]);
        lua_rawget(L, -2);
    }
    bool found = lua_isfunction(L, -1);
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + found);
    return found;
}

void script_push_callbacks(lua_State *L) {
    for (size_t callback = 0; callback < COUNT_OF(CALLBACK_NAMES); callback++)
        push_callback(L, (Callback)callback);
}

static bool has_callback(lua_State *L, Callback callback) {
    bool found = push_callback(L, callback);
    lua_pop(L, found);
    return found;
}

static void note_rate(lua_State *L) {
    Script *script = script_of(L);
    script->frames_per_update = script->wants_60_hz || has_callback(L, CALL_UPDATE60) ? 1 : 2;
}

int script_flip_then(lua_State *L, lua_KFunction carry_on) {
    note_rate(L);
    script_of(L)->has_flipped |= !script_of(L)->was_paced;
    script_of(L)->flipping = lua_isyieldable(L);
    return lua_yieldk(L, 0, 0, carry_on);
}

int script_flip(lua_State *L) {
    return script_flip_then(L, NULL);
}

typedef enum Phase { PHASE_LOAD, PHASE_INIT, PHASE_WAIT, PHASE_UPDATE, PHASE_DRAW } Phase;

static int run_cart(lua_State *L, int status, lua_KContext phase);

static void call_back(lua_State *L, Callback callback, Phase next) {
    script_of(L)->callback = CALLBACK_NAMES[callback];
    if (push_callback(L, callback))
        lua_callk(L, 0, 0, next, run_cart);
}

static int run_cart(lua_State *L, int status, lua_KContext phase) {
    (void)status;
    Script *script = script_of(L);
    if (phase == PHASE_LOAD) {
        if (chunk_load(L, &script->program, NULL) != LUA_OK)
            return lua_error(L);
        if (is_pico8(L)) {
            pico8_begin(L);
            pico8_push_helpers(L);
            lua_call(L, 1, 1);
        }
        lua_callk(L, 0, 0, PHASE_INIT, run_cart);
    }
    if (phase <= PHASE_INIT)
        call_back(L, CALL_INIT, PHASE_WAIT);
    if (phase == PHASE_UPDATE)
        call_back(L, has_callback(L, CALL_UPDATE60) ? CALL_UPDATE60 : CALL_UPDATE, PHASE_DRAW);
    if (phase >= PHASE_UPDATE)
        call_back(L, CALL_DRAW, PHASE_WAIT);

    note_rate(L);
    if (!has_callback(L, CALL_UPDATE60) && !has_callback(L, CALL_UPDATE) &&
        !has_callback(L, CALL_DRAW))
        return 0;
    return lua_yieldk(L, 0, PHASE_UPDATE, run_cart);
}

static int start_cart(lua_State *L) {
    return run_cart(L, LUA_OK, PHASE_LOAD);
}

static int describe_error(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING)
        sandbox_push_string(L, 1, NULL);
    return 1;
}

static void report_failure(Script *script, lua_State *thread, Report *report) {
    if (script->state == SCRIPT_RUNNING) {
        /* An error object's __tostring is the cart's code too, so it runs under the watchdog. */
        lua_State *L = script->running = script->main;
        lua_pushcfunction(L, describe_error);
        lua_xmove(thread, L, 1);
        lua_pcall(L, 1, 1, 0);
        script->running = NULL;
        script_note_failure(script, thread,
                            lua_type(L, -1) == LUA_TSTRING
                                ? arg_span(L, -1)
                                : span_of("the cart raised an error that cannot be shown"));
        script->state = SCRIPT_FAILED;
    }
    if (script->state == SCRIPT_FAILED)
        chunk_report(&script->program, buffer_span(&script->failure), &script->trace, report);
}

/* Returns Lua's status. What the thread yields is dropped; what it returns stays on its stack. */
static int resume(Script *script, lua_State *thread, int argument_count, Report *report) {
    int result_count;
    script->hold.is_held = false;
    debugger_enter(script, NULL, thread);
    script->running = thread;
    int status = lua_resume(thread, script->main, argument_count, &result_count);
    script->running = NULL;
    script->flipping = false;
    if (status == LUA_YIELD)
        lua_pop(thread, result_count);
    else if (status != LUA_OK)
        report_failure(script, thread, report);
    cartdata_sync(script);
    return status;
}

static ScriptState resume_cart(Script *script, Report *report) {
    if (resume(script, script->cart_thread, 0, report) == LUA_OK)
        script->state = SCRIPT_IDLE;
    return script->state;
}

ScriptState script_boot(Script *script, Report *report) {
    listing_free(&script->program.listing);
    if (!program_open(&script->program, script->cart, report))
        return script->state = SCRIPT_FAILED;
    lua_pushcfunction(script->cart_thread, start_cart);
    return resume_cart(script, report);
}

ScriptState script_frame(Script *script, Report *report) {
    if (script->state != SCRIPT_RUNNING || --script->frames_to_wait > 0)
        return script->state;
    Machine *machine = script->context.machine;
    machine->time_frames += script->frames_per_update;
    input_begin_update(machine, script->frames_per_update);
    mixer_link_begin_update(&machine->audio);
    heap_begin_update(&script->heap, script->main);

    if (machine->is_pico8)
        pico8_begin_update(script->main);
    resume_cart(script, report);

    script->frames_to_wait = script->frames_per_update;
    for (int player = 0; player < PLAYER_COUNT; player++)
        if (machine->input.seen.pressed[player] >> BUTTON_PAUSE & 1)
            machine->pause_wanted |= machine->ram[RAM_SUPPRESS_PAUSE] != 1;
    /* In PICO-8, holding the button opens the menu whatever the cart wants. */
    machine->pause_wanted |=
        machine->is_pico8 && input_has_long_pause(machine, script->frames_per_update);
    machine->ram[RAM_SUPPRESS_PAUSE] = 0;
    return script->state;
}

ScriptState script_carry_on(Script *script, Report *report) {
    resume_cart(script, report);
    script->frames_to_wait = script->frames_to_wait ? script->frames_per_update : 0;
    return script->state;
}

static int finish_menu_item(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 1;
}

static int run_menu_item(lua_State *L) {
    menu_push_callbacks(L);
    if (lua_rawgeti(L, -1, script_of(L)->menu_item + 1) != LUA_TFUNCTION)
        return 1;
    lua_pushvalue(L, 1);
    lua_callk(L, 1, 1, 0, finish_menu_item);
    return 1;
}

ScriptState script_menu_item(Script *script, int item, int buttons, bool *stay, Report *report) {
    *stay = false;
    bool idle = script->state == SCRIPT_IDLE;
    if (script->state != SCRIPT_RUNNING && !idle)
        return script->state;
    script->state = SCRIPT_RUNNING;
    script->menu_item = item;
    lua_State *thread = script->menu_thread;
    lua_pushcfunction(thread, run_menu_item);
    /* PICO-8 does not say which of the three buttons chose the entry. */
    enum { ALL_THAT_CHOOSE = 1 << BUTTON_O | 1 << BUTTON_X | 1 << BUTTON_PAUSE };
    bool is_chosen = script->context.machine->is_pico8 && buttons & ALL_THAT_CHOOSE;
    lua_pushinteger(thread, is_chosen ? ALL_THAT_CHOOSE : buttons);
    int status = resume(script, thread, 1, report);
    while (status == LUA_YIELD)
        status = resume(script, thread, 0, report);
    if (status == LUA_OK) {
        *stay = lua_toboolean(thread, -1);
        lua_settop(thread, 0);
        script->state = idle ? SCRIPT_IDLE : SCRIPT_RUNNING;
    }
    script->menu_item = -1;
    return script->state;
}

static void register_function(lua_State *L, const ApiFunction *function) {
    const char *name = function->name, *dot = strchr(name, '.');
    if (api_is_method(function)) {
        /* It is no global, but as a key it needs a name like any other built-in function. */
        lua_createtable(L, 0, 1);
        lua_pushcfunction(L, function->call);
        lua_setfield(L, -2, name);
        built_ins_name_all(L, "method");
        return;
    }
    lua_pushglobaltable(L);
    if (dot) {
        const char *table = lua_pushlstring(L, name, (size_t)(dot - name));
        luaL_getsubtable(L, -2, table);
    }
    lua_pushcfunction(L, function->call);
    lua_setfield(L, -2, dot ? dot + 1 : name);
    lua_settop(L, 0);
}

static bool cart_sets_global(const Cart *cart, const char *name) {
    bool found = survey_sets_global(lines_of(buffer_span(&cart->code), (Where){0}).rest, name);
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        found = found ||
                (file->kind == FILE_LUA &&
                 survey_sets_global(lines_of(buffer_span(&file->bytes), (Where){0}).rest, name));
    return found;
}

/* These are likely names for a cart's own globals. One that sets such a name finds it nil at first,
   as `tilemap = tilemap or {}` needs. */
static void yield_names(lua_State *L) {
    static const char *const NAMES[] = {"calendar", "gfx", "keyboard", "load", "tilemap"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (cart_sets_global(script_of(L)->cart, NAMES[i])) {
            lua_pushnil(L);
            lua_setglobal(L, NAMES[i]);
        }
}

static void open_libraries(lua_State *L) {
    static const luaL_Reg LIBRARIES[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    /* In a sparse table few names share a slot, so a global is nearly always found at once. */
    lua_createtable(L, 0, GLOBAL_SLOTS);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++)
        luaL_requiref(L, LIBRARIES[i].name, LIBRARIES[i].func, 1);
    sandbox_base(L);
    sandbox_coroutines(L);
    sandbox_maths(L);
    sandbox_pairs(L);
    sandbox_tables(L);
    sandbox_patterns(L);
    for (const ApiGroup *const *group = API_GROUPS; *group; group++)
        for (const ApiFunction *function = (*group)->functions; function->name; function++)
            register_function(L, function);
    shortcuts_open(L);
    if (is_pico8(L))
        pico8_open(L);
    else
        yield_names(L);
    lua_pushglobaltable(L);
    built_ins_name_all(L, "");
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    built_ins_name_all(L, "string");
    lua_pop(L, 1);
}

Script *script_new(const Cart *cart, Machine *machine, const SoundBank *sounds, ScriptHost host,
                   uint64_t seed) {
    Script *script = memory_new(1, sizeof *script);
    *script = (Script){.context = {.machine = machine, .sounds = sounds},
                       .cart = cart,
                       .host = host,
                       .frames_per_update = 2,
                       .menu_item = -1,
                       .random_state = seed};
    lua_State *L = script->main = lua_newstate(heap_allocate, &script->heap);
    *(Script **)lua_getextraspace(L) = script;
    open_libraries(L);
    wraps_open(L, &script->heap);
    /* They stay on the main thread's stack, which keeps them from the collector. */
    script->cart_thread = lua_newthread(L);
    script->menu_thread = lua_newthread(L);
    lua_newtable(L);
    assert(heap_serial(L, -1) == script->heap.last_serial);
    assert(heap_serial(L, -2) == script->heap.last_serial - 1);
    return script;
}

void script_free(Script *script) {
    if (!script)
        return;
    heap_free(&script->heap);
    free(script->context.shortcuts);
    free(script->built_ins.items);
    buffer_free(&script->built_ins.names);
    listing_free(&script->program.listing);
    buffer_free(&script->failure);
    buffer_free(&script->trace.calls);
    buffer_free(&script->scratch);
    buffer_free(&script->hold.local_names);
    free(script);
}

void script_set_sounds(Script *script, const SoundBank *sounds) {
    script->context.sounds = sounds;
}

size_t script_heap_bytes(const Script *script) {
    return script->heap.bytes;
}

int script_frames_per_update(const Script *script) {
    return script->frames_per_update;
}
