/* Giving again the values that an edit has changed, and those that are worked out from them. */
#include "script/tuning/tuning.h"

/* A value may come from another file's, which may come from a third's. */
enum { ROUNDS_MAX = 8 };

static bool is_literal(const Node *value) {
    return value->kind == NODE_NUMBER || value->kind == NODE_STRING || value->kind == NODE_WORD ||
           value->kind == NODE_FUNCTION || value->kind == NODE_TABLE;
}

static bool is_edited(const Unit *unit, const Definition *definition) {
    const Definition *old = definition->partner;
    if (old->shape != definition->shape || definition->value->kind != NODE_FUNCTION)
        return old->shape != definition->shape;
    return unit->now.functions[definition->value->value].partner !=
           &unit->old.functions[old->value->value];
}

/* Pops the value. Tables and functions are new each time, and so cannot be compared. */
static void note_value(Tuning *tuning, Definition *definition) {
    definition->has_known_value = lua_type(tuning->L, -1) < LUA_TTABLE;
    lua_rawsetp(tuning->L, SLOT_STORE, definition);
}

void values_note(Tuning *tuning) {
    for (Unit *unit = tuning->units; unit < tuning->units + tuning->unit_count; unit++)
        for (size_t i = 0; i < unit->now.definition_count; i++) {
            Definition *definition = &unit->now.definitions[i];
            const Definition *old = definition->partner;
            if (old && !old->is_repeated && old->is_pure && definition->is_pure &&
                !definition->has_fields &&
                (!is_literal(old->value) || (old->is_in_function && is_edited(unit, definition))) &&
                piece_evaluate(tuning, unit, &unit->old, old->value) == PIECE_DONE)
                note_value(tuning, definition);
        }
}

/* Whether the target still holds the value that was noted for it, or nil if none was. */
static bool is_untouched(Tuning *tuning, Unit *unit, Definition *definition) {
    lua_State *L = tuning->L;
    if (piece_evaluate(tuning, unit, &unit->now, definition->target) != PIECE_DONE)
        return false;
    lua_rawgetp(L, SLOT_STORE, definition);
    bool is_same = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_same;
}

/* A field's table may have gone since, and a function may not have run yet. */
static void settle(Tuning *tuning, Unit *unit, const Definition *definition, PieceResult result) {
    if (result == PIECE_LOST && !definition->is_in_function)
        tuning_give_up_on_lost(tuning, unit, definition->value);
    if (result == PIECE_FAILED && !definition->is_in_function && definition->parent < 0)
        tuning_give_up(tuning, unit, definition->value, "this line fails");
}

static void assign(Tuning *tuning, Unit *unit, Definition *definition) {
    PieceResult result = piece_evaluate(tuning, unit, &unit->now, definition->value);
    if (result == PIECE_FAILED && !definition->is_in_function)
        tuning_give_up(tuning, unit, definition->value, "this line fails");
    if (result == PIECE_DONE) {
        lua_pushvalue(tuning->L, -1);
        note_value(tuning, definition);
        definition->has_known_value &= definition->is_pure;
        result = piece_assign(tuning, unit, &unit->now, definition->target);
    }
    settle(tuning, unit, definition, result);
}

/* Returns whether its value had come to differ. */
static bool refresh(Tuning *tuning, Unit *unit, Definition *definition) {
    lua_State *L = tuning->L;
    if (!definition->has_known_value ||
        piece_evaluate(tuning, unit, &unit->now, definition->value) != PIECE_DONE)
        return false;
    lua_rawgetp(L, SLOT_STORE, definition);
    bool differs = !lua_rawequal(L, -1, -2);
    lua_pop(L, 1);
    if (differs && (!definition->is_in_function || is_untouched(tuning, unit, definition))) {
        lua_pushvalue(L, -1);
        settle(tuning, unit, definition,
               piece_assign(tuning, unit, &unit->now, definition->target));
    }
    note_value(tuning, definition);
    return differs;
}

/* In a function, a new value is given only where it is sure that the function would have. */
static void add(Tuning *tuning, Unit *unit, Definition *definition) {
    if (!definition->is_in_function ||
        ((definition->is_in_init || definition->parent >= 0) && definition->is_pure &&
         is_untouched(tuning, unit, definition)))
        assign(tuning, unit, definition);
}

static void renew(Tuning *tuning, Unit *unit, Definition *definition) {
    if (definition->is_repeated ||
        (definition->parent >= 0 && unit->now.definitions[definition->parent].is_settled)) {
        definition->is_settled = true;
    } else if (!definition->partner) {
        add(tuning, unit, definition);
        definition->is_settled = true;
    } else if (!is_edited(unit, definition)) {
        refresh(tuning, unit, definition);
    } else if (definition->is_in_function) {
        refresh(tuning, unit, definition);
        definition->is_settled = true;
    } else if (definition->is_pure) {
        assign(tuning, unit, definition);
        definition->is_settled = true;
    } else {
        tuning_give_up(tuning, unit, definition->value, "this call was made as the cart began");
    }
}

static void remove_dropped(Tuning *tuning, Unit *unit) {
    for (size_t i = 0; i < unit->old.definition_count; i++) {
        const Definition *old = &unit->old.definitions[i];
        const Definition *table =
            old->parent < 0 ? NULL : unit->old.definitions[old->parent].partner;
        bool is_local = old->target->kind == NODE_NAME && old->target->left;
        if (old->partner || old->is_in_function || is_local ||
            (old->parent >= 0 && !(table && table->has_fields)))
            continue;
        lua_pushnil(tuning->L);
        piece_assign(tuning, unit, &unit->old, old->target);
    }
}

void values_renew(Tuning *tuning) {
    Unit *end = tuning->units + tuning->unit_count;
    /* First, since a definition may have moved to another file. */
    for (Unit *unit = tuning->units; unit < end; unit++)
        remove_dropped(tuning, unit);
    for (Unit *unit = tuning->units; unit < end; unit++)
        for (size_t i = 0; i < unit->now.definition_count; i++)
            renew(tuning, unit, &unit->now.definitions[i]);
    bool differs = true;
    for (int round = 0; differs && round < ROUNDS_MAX; round++) {
        differs = false;
        for (Unit *unit = tuning->units; unit < end; unit++)
            for (size_t i = 0; i < unit->now.definition_count; i++)
                differs |= refresh(tuning, unit, &unit->now.definitions[i]);
    }
}
