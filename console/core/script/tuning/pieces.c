#include <string.h>

#include "script/pico8/pico8.h"
#include "script/tuning/tuning.h"

static const char *spell(Tuning *tuning, const Node *variable) {
    buffer_truncate(&tuning->text, 0);
    dialect_spell_variable(variable, &tuning->text);
    return buffer_text(&tuning->text);
}

static Node *find_outer(Tuning *tuning, const OuterVariables *outer, const char *name) {
    for (int i = 0; i < outer->count; i++)
        if (strcmp(spell(tuning, outer->list[i]), name) == 0)
            return outer->list[i];
    return NULL;
}

/* Returns its number, or 0. */
static int find_upvalue(lua_State *L, int closure, const char *wanted) {
    const char *name;
    for (int number = 1; closure && (name = lua_getupvalue(L, closure, number)); number++) {
        lua_pop(L, 1);
        if (strcmp(name, wanted) == 0)
            return number;
    }
    return 0;
}

/* Returns false, having pushed nothing, if the file has none of that name yet. */
static bool push_known_cell(Tuning *tuning, Unit *unit, const char *name) {
    lua_State *L = tuning->L;
    lua_rawgetp(L, SLOT_STORE, unit);
    bool found = lua_getfield(L, -1, name) != LUA_TNIL;
    lua_remove(L, -2);
    lua_pop(L, !found);
    return found;
}

/* With no name, the file does not keep it. */
static void push_new_cell(Tuning *tuning, Unit *unit, const char *name) {
    lua_State *L = tuning->L;
    if (luaL_loadstring(L, "local value return function() return value end") != LUA_OK)
        lua_error(L);
    lua_call(L, 0, 1);
    /* It may come to hold a function that is replaced. */
    lua_pushvalue(L, -1);
    lua_rawseti(L, SLOT_LIVE, (lua_Integer)lua_rawlen(L, SLOT_LIVE) + 1);
    if (!name)
        return;
    lua_rawgetp(L, SLOT_STORE, unit);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void pieces_note_cells(Tuning *tuning, Unit *unit, Node *function, int closure) {
    lua_State *L = tuning->L;
    OuterVariables outer;
    outline_list_outer(&unit->old, function, &outer);
    const char *name;
    for (int number = 1; (name = lua_getupvalue(L, closure, number)); number++) {
        const Node *variable = find_outer(tuning, &outer, name);
        /* One that the code does not declare is among PICO-8's built-ins, which are locals. */
        bool is_of_file =
            variable ? outline_is_top(&unit->old, variable) : strcmp(name, "_ENV") != 0;
        if (is_of_file && !push_known_cell(tuning, unit, name)) {
            push_new_cell(tuning, unit, name);
            lua_upvaluejoin(L, -1, 1, closure, number);
        }
        lua_pop(L, 1 + is_of_file);
    }
}

/* `variable` is NULL for a global. */
static const Definition *find_definition(const Outline *outline, Span name, const Node *variable) {
    for (size_t i = 0; i < outline->definition_count; i++) {
        const Definition *definition = &outline->definitions[i];
        if (definition->target->kind == NODE_NAME && definition->target->left == variable &&
            span_equal(definition->target->text, name) && !definition->is_in_function)
            return definition;
    }
    return NULL;
}

/* Lua has dropped any local that no function uses, so its value is worked out again where that
   gives the same. */
static bool push_forgotten_value(Tuning *tuning, Unit *unit, const TopVariable *variable) {
    lua_State *L = tuning->L;
    const Node *node = variable->node;
    if (variable->is_module && unit->file) {
        lua_getfield(L, LUA_REGISTRYINDEX, "modules");
        lua_getfield(L, -1, unit->file->name);
        lua_remove(L, -2);
        return true;
    }
    const Definition *definition = find_definition(&unit->old, node->text, node);
    if (!definition || definition->is_repeated || !definition->is_pure ||
        (node->is_assigned && definition->value->kind != NODE_FUNCTION) ||
        (variable->is_shared && definition->value->kind == NODE_TABLE))
        return false;
    return piece_evaluate(tuning, unit, &unit->old, definition->value) == PIECE_DONE;
}

static bool push_top_cell(Tuning *tuning, Unit *unit, const Node *variable) {
    lua_State *L = tuning->L;
    if (push_known_cell(tuning, unit, spell(tuning, variable)))
        return true;
    push_new_cell(tuning, unit, spell(tuning, variable));
    if (names_find(&unit->old.variable_places, variable->text) < 0)
        return true;
    const TopVariable *old = outline_variable(&unit->old, variable->text);
    if (old && push_forgotten_value(tuning, unit, old)) {
        lua_setupvalue(L, -2, 1);
        return true;
    }
    lua_rawgetp(L, SLOT_STORE, unit);
    lua_pushnil(L);
    lua_setfield(L, -2, spell(tuning, variable));
    lua_pop(L, 2);
    return false;
}

/* Lua puts the value of a <const> into the code that uses it, and so keeps no variable. */
static bool push_constant_cell(Tuning *tuning, Unit *unit, Outline *outline, const Node *variable) {
    if (!variable->right || !variable->body || !outline_is_constant(variable->body) ||
        piece_evaluate(tuning, unit, outline, variable->body) != PIECE_DONE)
        return false;
    push_new_cell(tuning, unit, NULL);
    lua_insert(tuning->L, -2);
    lua_setupvalue(tuning->L, -2, 1);
    return true;
}

/* PICO-8's built-ins are locals of the cart, which may have defined its own in their place. The
   piece has the built-in one as its upvalue `number`. */
static bool push_built_in_cell(Tuning *tuning, Unit *unit, const char *name, int piece,
                               int number) {
    lua_State *L = tuning->L;
    if (push_known_cell(tuning, unit, name))
        return true;
    push_new_cell(tuning, unit, name);
    lua_getupvalue(L, piece, number);
    lua_setupvalue(L, -2, 1);
    const Definition *own = find_definition(&unit->old, span_of(name), NULL);
    if (!own)
        return true;
    return own->is_pure && piece_evaluate(tuning, unit, &unit->old, own->value) == PIECE_DONE &&
           lua_setupvalue(L, -2, 1);
}

static void push_maker(Tuning *tuning, Unit *unit, Outline *outline, Node *function) {
    lua_State *L = tuning->L;
    OuterVariables outer;
    outline_list_outer(outline, function, &outer);
    buffer_truncate(&tuning->text, 0);
    dialect_emit_function(&outline->tree, outer.list, outer.count, function, &tuning->text);
    if (luaL_loadbufferx(L, tuning->text.data, tuning->text.size, unit->source, "t") != LUA_OK)
        lua_error(L);
    if (is_pico8(L)) {
        pico8_push_helpers(L);
        lua_call(L, 1, 1);
    }
}

/* A function that is not in the file has no line, and is made only once. */
void piece_push_unjoined(Tuning *tuning, Unit *unit, Outline *outline, Node *function) {
    lua_State *L = tuning->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (!function->line) {
        push_maker(tuning, unit, outline, function);
    } else if (lua_rawgetp(L, SLOT_STORE, function) == LUA_TNIL) {
        lua_pop(L, 1);
        push_maker(tuning, unit, outline, function);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, SLOT_STORE, function);
    }
    lua_call(L, 0, 1);
}

bool piece_push(Tuning *tuning, Unit *unit, Outline *outline, Node *function, int model) {
    lua_State *L = tuning->L;
    piece_push_unjoined(tuning, unit, outline, function);
    OuterVariables outer;
    outline_list_outer(outline, function, &outer);
    int piece = lua_gettop(L);
    const char *name;
    for (int number = 1; (name = lua_getupvalue(L, piece, number)); number++) {
        const Node *variable = find_outer(tuning, &outer, name);
        bool is_top = variable && outline_is_top(outline, variable), is_lost = false;
        int in_model = is_top ? 0 : find_upvalue(L, model, name);
        lua_settop(L, piece);
        if (is_top)
            is_lost = !push_top_cell(tuning, unit, variable);
        else if (variable && !push_constant_cell(tuning, unit, outline, variable))
            is_lost = !in_model;
        else if (!variable && !in_model)
            is_lost = strcmp(name, "_ENV") == 0
                          ? model && outline->changes_env
                          : !push_built_in_cell(tuning, unit, name, piece, number);
        if (is_lost) {
            tuning->lost_name = variable ? variable->text : span_of(name);
            lua_settop(L, piece - 1);
            return false;
        }
        if (lua_gettop(L) > piece)
            lua_upvaluejoin(L, piece, number, -1, 1);
        else if (in_model)
            lua_upvaluejoin(L, piece, number, model, in_model);
        lua_settop(L, piece);
    }
    return true;
}

/* Runs the statement as the body of a function, on the arguments that are on the stack. */
static PieceResult run(Tuning *tuning, Unit *unit, Outline *outline, Node *statement,
                       int argument_count, int result_count) {
    lua_State *L = tuning->L;
    Node rest = {.kind = NODE_WORD, .operation = TOKEN_ELLIPSIS, .text = span_of("...")};
    Node function = {.kind = NODE_FUNCTION,
                     .left = &rest,
                     .body = &(Node){.kind = NODE_BLOCK, .body = statement}};
    statement->right = statement->right ? statement->right : &rest;
    bool is_whole = piece_push(tuning, unit, outline, &function, 0);
    statement->right = NULL;
    if (!is_whole) {
        lua_pop(L, argument_count);
        return PIECE_LOST;
    }
    lua_insert(L, -1 - argument_count);
    if (lua_pcall(L, argument_count, result_count, 0) == LUA_OK)
        return PIECE_DONE;
    script_poll(L);
    lua_pop(L, 1);
    return PIECE_FAILED;
}

PieceResult piece_evaluate(Tuning *tuning, Unit *unit, Outline *outline, const Node *value) {
    Node alone = *value;
    alone.next = NULL;
    return run(tuning, unit, outline, &(Node){.kind = NODE_RETURN, .right = &alone}, 0, 1);
}

PieceResult piece_assign(Tuning *tuning, Unit *unit, Outline *outline, const Node *target) {
    Node alone = *target;
    alone.next = NULL;
    /* What it held before no longer matters. */
    if (target->kind == NODE_NAME && target->left && outline_is_top(outline, target->left)) {
        if (!push_known_cell(tuning, unit, spell(tuning, target->left)))
            push_new_cell(tuning, unit, spell(tuning, target->left));
        lua_pop(tuning->L, 1);
    }
    return run(tuning, unit, outline, &(Node){.kind = NODE_ASSIGN, .left = &alone}, 1, 0);
}
