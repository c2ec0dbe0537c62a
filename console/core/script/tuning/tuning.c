#include "script/tuning/tuning.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"
#include "script/aside.h"
#include "script/reachable.h"

int tuning_give_up(Tuning *tuning, const Unit *unit, const Node *node, const char *format, ...) {
    lua_State *L = tuning->L;
    Where where = program_locate(&script_of(L)->program, unit->source, node ? node->line : 1);
    lua_pushfstring(L, node ? "%s:%d: " : "%s: ",
                    node || !unit->file ? file_base_name(where.file) : unit->file->name,
                    where.line);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 2);
    return lua_error(L);
}

int tuning_give_up_on_lost(Tuning *tuning, const Unit *unit, const Node *node) {
    return tuning_give_up(
        tuning, unit, node, "Lua has not kept '%s', since nothing used it",
        lua_pushlstring(tuning->L, tuning->lost_name.data, tuning->lost_name.size));
}

/* `file` is NULL for the cart's own code. */
static Translation code_of(const Program *program, const CartFile *file) {
    const Cart *cart = program->cart;
    if (cart->dialect == DIALECT_PICO8)
        return (Translation){buffer_span(&program->listing.text), DIALECT_PICO8, .first_line = 1};
    Span text = buffer_span(file ? &file->bytes : &cart->code);
    return (Translation){lines_of(text, where_file("")).rest, DIALECT_LUA,
                         .first_line = file ? 1 : cart->code_line_offset + 1};
}

typedef struct Request {
    Tuning tuning;
    const Program *before;
} Request;

static void add_unit(Tuning *tuning, const Program *before, const CartFile *file) {
    const Program *program = &script_of(tuning->L)->program;
    Unit *unit = &tuning->units[tuning->unit_count++];
    unit->file = file;
    unit->source = text_printf("@%s", file ? file->name : file_base_name(program->cart->path));
    Translation now = code_of(program, file);
    Translation old =
        code_of(before, file ? cart_find_file(before->cart, span_of(file->name)) : NULL);
    unit->is_changed = !span_equal(old.code, now.code) || old.first_line != now.first_line;
    if (!outline_read(&unit->old, &old) || !outline_read(&unit->now, &now))
        tuning_give_up(tuning, unit, NULL, "it cannot be read as code");
    if (!outline_pair(&unit->old, &unit->now))
        tuning_give_up(tuning, unit, NULL, "what it does as the cart begins has changed");
    lua_newtable(tuning->L);
    lua_rawsetp(tuning->L, SLOT_STORE, unit);
}

static void add_loaded_units(Tuning *tuning, const Program *before) {
    lua_State *L = tuning->L;
    const Cart *cart = script_of(L)->cart;
    add_unit(tuning, before, NULL);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "modules");
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
        if (lua_getfield(L, -1, file->name) != LUA_TNIL)
            add_unit(tuning, before, file);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

/* A loop round flip() would go on in its old code for ever. */
static void check_nothing_is_under_way(Tuning *tuning) {
    lua_State *thread = script_of(tuning->L)->cart_thread;
    lua_Debug call;
    for (int level = 0; lua_getstack(thread, level, &call); level++) {
        lua_getinfo(thread, "S", &call);
        for (Unit *unit = tuning->units; unit < tuning->units + tuning->unit_count; unit++)
            if (unit->is_changed && strcmp(unit->source, call.source) == 0)
                tuning_give_up(tuning, unit, NULL, "it is waiting in flip()");
    }
}

static int tune(lua_State *L) {
    Request *request = lua_touserdata(L, 1);
    Tuning *tuning = &request->tuning;
    tuning->L = L;
    lua_newtable(L);
    add_loaded_units(tuning, request->before);
    check_nothing_is_under_way(tuning);
    reachable_list(L, LUA_MAXINTEGER);
    functions_identify(tuning);
    int identities = lua_gettop(L);
    values_note(tuning);
    functions_replace(tuning, identities);
    values_renew(tuning);
    return 0;
}

bool script_tune(Script *script, const Cart *before, Buffer *why_not) {
    if (script->state != SCRIPT_RUNNING || script->hold.is_held)
        return false;
    Program old = script->program;
    Report ignored = {0};
    bool ok = program_open(&script->program, script->cart, &ignored);
    report_free(&ignored);
    script->program.shifts_lines |= old.shifts_lines;
    old.cart = before;
    Request request = {{.units = memory_new(script->cart->file_count + 1, sizeof(Unit))}, &old};
    ok = ok && script_call_aside(script, tune, &request, why_not);
    for (size_t i = 0; i < request.tuning.unit_count; i++) {
        free(request.tuning.units[i].source);
        outline_free(&request.tuning.units[i].old);
        outline_free(&request.tuning.units[i].now);
    }
    free(request.tuning.units);
    buffer_free(&request.tuning.text);
    listing_free(&old.listing);
    return ok;
}
