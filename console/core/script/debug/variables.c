/* The debugger's list of watches and variables, in which tables unfold. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "script/aside.h"
#include "script/debug/inspect.h"

enum { ENTRIES_MAX = 500, ROWS_MAX = 5000 };

typedef struct Lister {
    VariableList *list;
    InspectScope *scope;
    int watch;
    Buffer text;
} Lister;

static bool is_unfolded(const VariableList *list, uint64_t path) {
    for (size_t i = 0; i < list->unfolded_count; i++)
        if (list->unfolded[i] == path)
            return true;
    return false;
}

void variables_switch_fold(VariableList *list, uint64_t path) {
    size_t count = list->unfolded_count;
    for (size_t i = 0; i < list->unfolded_count; i++)
        if (list->unfolded[i] == path)
            list->unfolded[i] = list->unfolded[--list->unfolded_count];
    if (count == list->unfolded_count)
        *ARRAY_PUSH(list->unfolded, list->unfolded_count) = path;
}

/* Adds the lister's text as a row, whose first `name_size` bytes are its name. */
static VariableRow *add_row(Lister *lister, size_t name_size, int depth) {
    VariableRow *row = ARRAY_PUSH(lister->list->rows, lister->list->row_count);
    Span text = buffer_span(&lister->text);
    text.size = span_utf8_size(
        (Span){text.data, text.size < sizeof row->text ? text.size : sizeof row->text - 1});
    *row = (VariableRow){.name_size = (int)(name_size < text.size ? name_size : text.size),
                         .depth = depth,
                         .watch = depth ? -1 : lister->watch};
    memcpy(row->text, text.data, text.size);
    buffer_truncate(&lister->text, 0);
    return row;
}

/* For the value on top of the stack, whose name is the lister's text. */
static void add_value(lua_State *L, Lister *lister, uint64_t outer_path, int depth) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int value = lua_gettop(L);
    size_t name_size = lister->text.size;
    uint64_t path = hash_bytes(outer_path, buffer_span(&lister->text));
    buffer_append_text(&lister->text, " = ");
    describe_value(L, value, VARIABLE_TEXT_SIZE, 0, &lister->text);
    VariableRow *row = add_row(lister, name_size, depth);
    row->path = path;
    row->is_table = lua_istable(L, value);
    row->is_unfolded = row->is_table && is_unfolded(lister->list, path);
    if (!row->is_unfolded)
        return;
    lua_Integer count = keys_push_sorted(L, value), shown = 0;
    while (shown < count && shown < ENTRIES_MAX && lister->list->row_count < ROWS_MAX) {
        lua_rawgeti(L, value + 1, ++shown);
        describe_key(L, lua_gettop(L), &lister->text);
        lua_rawget(L, value);
        add_value(L, lister, path, depth + 1);
        lua_pop(L, 1);
    }
    if (shown < count) {
        buffer_printf(&lister->text, "… %lld more", (long long)(count - shown));
        add_row(lister, 0, depth + 1);
    }
    lua_pop(L, 1);
}

static void take_watch(lua_State *L, void *context) {
    Lister *lister = context;
    lua_settop(L, 1);
    buffer_append_text(&lister->text, lister->list->watches[lister->watch]);
    add_value(L, lister, 1, 0);
}

static void add_watch(Script *script, Lister *lister) {
    const char *watch = lister->list->watches[lister->watch];
    /* In brackets, it can be nothing but an expression. */
    char *code = text_printf("(%s)", watch);
    Buffer error = {0};
    if (!inspect_evaluate(script, lister->scope, span_of(code), &error)) {
        buffer_truncate(&lister->text, 0);
        buffer_printf(&lister->text, "%s: %s", watch, buffer_text(&error));
        add_row(lister, strlen(watch), 0)->has_failed = true;
    }
    buffer_free(&error);
    free(code);
}

static int add_locals(lua_State *L) {
    Lister *lister = lua_touserdata(L, 1);
    const char *name;
    for (int step = 1; step >= -1; step -= 2)
        for (int number = step; (name = inspect_push_variable(L, lister->scope, number));
             number += step) {
            if (name[0] != '(' && strcmp(name, "_ENV") != 0 &&
                !span_starts_with(span_of(name), "_sprat") &&
                (step > 0 || !lua_isfunction(L, -1))) {
                buffer_append_text(&lister->text, name);
                add_value(L, lister, 0, 0);
            }
            lua_pop(L, 1);
        }
    return 0;
}

void script_list_variables(Script *script, int call, VariableList *list) {
    InspectScope scope = inspect_find_scope(script, call);
    Lister lister = {.list = list, .scope = &scope};
    scope.take_values = take_watch;
    scope.context = &lister;
    list->row_count = 0;
    for (; lister.watch < list->watch_count; lister.watch++)
        add_watch(script, &lister);
    lister.watch = -1;
    Buffer ignored = {0};
    if (scope.thread)
        script_call_aside(script, add_locals, &lister, &ignored);
    buffer_free(&ignored);
    buffer_free(&lister.text);
}

void variables_free(VariableList *list) {
    while (list->watch_count)
        free(list->watches[--list->watch_count]);
    free(list->unfolded);
    free(list->rows);
}
