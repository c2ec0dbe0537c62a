/* Finding the code of each live function, and putting its new version in its place. */
#include <string.h>

#include "script/reachable.h"
#include "script/tuning/tuning.h"

/* Returns NULL for a built-in function, or one from load(). */
static Unit *unit_of(Tuning *tuning, int closure, lua_Debug *about) {
    lua_pushvalue(tuning->L, closure);
    lua_getinfo(tuning->L, ">S", about);
    for (size_t i = 0; i < tuning->unit_count; i++)
        if (strcmp(tuning->units[i].source, about->source) == 0)
            return &tuning->units[i];
    return NULL;
}

static int write_compiled(lua_State *L, const void *bytes, size_t size, void *out) {
    (void)L;
    buffer_append(out, bytes, size);
    return 0;
}

/* In how many bytes the compiled code of the two functions on top of the stack differs, or SIZE_MAX
   if its length does. The same code differs only in where it found its upvalues. */
static size_t distance(Tuning *tuning) {
    Buffer *both = &tuning->text;
    buffer_truncate(both, 0);
    lua_dump(tuning->L, write_compiled, both, true);
    size_t size = both->size, count = 0;
    lua_pop(tuning->L, 1);
    lua_dump(tuning->L, write_compiled, both, true);
    lua_pop(tuning->L, 1);
    for (size_t i = 0; i < size && both->size == 2 * size; i++)
        count += both->data[i] != both->data[size + i];
    return both->size == 2 * size ? count : SIZE_MAX;
}

static bool has_lines(const Function *function, const lua_Debug *about) {
    return function->node->line == about->linedefined &&
           function->node->end_line == about->lastlinedefined;
}

/* Lua tells only the lines of a function, which several may share. */
static Function *tell_apart(Tuning *tuning, Unit *unit, int closure, const lua_Debug *about) {
    Function *nearest = NULL, *candidate = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < unit->old.function_count; i++) {
        if (!has_lines(&unit->old.functions[i], about))
            continue;
        candidate = &unit->old.functions[i];
        piece_push_unjoined(tuning, unit, &unit->old, candidate->node);
        lua_pushvalue(tuning->L, closure);
        size_t difference = distance(tuning);
        nearest = difference < least ? candidate : nearest;
        least = difference < least ? difference : least;
    }
    if (!nearest && candidate && unit->is_changed)
        tuning_give_up(tuning, unit, candidate->node, "several functions share this line");
    return nearest;
}

/* Returns NULL for one that a coroutine has made from the code of an earlier edit. */
static Function *identify(Tuning *tuning, Unit *unit, int closure, const lua_Debug *about) {
    Function *found = NULL;
    for (size_t i = 0; i < unit->old.function_count; i++) {
        if (!has_lines(&unit->old.functions[i], about))
            continue;
        if (found)
            return tell_apart(tuning, unit, closure, about);
        found = &unit->old.functions[i];
    }
    return found;
}

void functions_identify(Tuning *tuning) {
    lua_State *L = tuning->L;
    lua_newtable(L);
    int identities = lua_gettop(L), closure = identities + 1;
    for (lua_Integer i = 1, count = (lua_Integer)lua_rawlen(L, SLOT_LIVE); i <= count; i++) {
        lua_Debug about;
        Unit *unit =
            lua_rawgeti(L, SLOT_LIVE, i) == LUA_TFUNCTION ? unit_of(tuning, closure, &about) : NULL;
        Function *function = unit ? identify(tuning, unit, closure, &about) : NULL;
        if (function) {
            pieces_note_cells(tuning, unit, function->node, closure);
            lua_pushlightuserdata(L, function);
            lua_rawset(L, identities);
        }
        lua_settop(L, identities);
    }
}

/* Unchanged ones go too, since their lines or their constants may have moved. */
void functions_replace(Tuning *tuning, int identities) {
    lua_State *L = tuning->L;
    lua_newtable(L);
    int changes = lua_gettop(L), closure = changes + 1;
    for (lua_Integer i = 1, count = (lua_Integer)lua_rawlen(L, SLOT_LIVE); i <= count; i++) {
        lua_rawgeti(L, SLOT_LIVE, i);
        lua_pushvalue(L, closure);
        lua_rawget(L, identities);
        const Function *old = lua_touserdata(L, -1);
        Unit *unit = old ? unit_of(tuning, closure, &(lua_Debug){0}) : NULL;
        lua_pop(L, 1);
        if (unit && unit->is_changed && old->partner) {
            if (!piece_push(tuning, unit, &unit->now, old->partner->node, closure))
                tuning_give_up_on_lost(tuning, unit, old->partner->node);
            lua_rawset(L, changes);
        }
        lua_settop(L, changes);
    }
    reachable_replace(L, SLOT_LIVE, changes);
    lua_pop(L, 1);
}
