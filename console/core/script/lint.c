#include "script/lint.h"

#include <stdlib.h>

#include "base/choices.h"
#include "base/lines.h"
#include "base/memory.h"
#include "base/names.h"
#include "decode/origin.h"
#include "dialect/dialect.h"
#include "dialect/survey.h"
#include "script/sandbox/sandbox.h"

enum { WARNINGS_MAX = 100 };

typedef struct Unit {
    Where start; /* the line before its first */
    Survey survey;
} Unit;

typedef struct Linter {
    const Cart *cart;
    Report *report;
    Unit *units;
    size_t unit_count;
    lua_State *L;    /* that of a script which never runs, for its globals */
    NameIndex known; /* "name" or "name.field" */
    bool knows_all_globals;
    int warning_count;
    Buffer key;
} Linter;

/* Libraries ask for these to learn which Lua they are in. */
static bool is_of_another_lua(Span name) {
    for (Span rest = span_of("io os debug package arg jit ffi bit bit32 love ngx module newproxy "
                             "loadstring loadfile dofile setfenv getfenv warn");
         rest.size;)
        if (span_equal(span_take_word(&rest), name))
            return true;
    return false;
}

static Span key_of(Linter *linter, Span name, Span field) {
    buffer_truncate(&linter->key, 0);
    buffer_append_span(&linter->key, name);
    buffer_append_text(&linter->key, field.size ? "." : "");
    buffer_append_span(&linter->key, field);
    return buffer_span(&linter->key);
}

static bool is_known(Linter *linter, Span name, Span field) {
    return names_find(&linter->known, key_of(linter, name, field)) >= 0;
}

static void add_unit(Linter *linter, Span code, Where start) {
    Unit *unit = ARRAY_PUSH(linter->units, linter->unit_count);
    unit->start = start;
    linter->knows_all_globals &=
        code.size <= TRANSLATED_SIZE_MAX && survey_code(lines_of(code, start).rest, &unit->survey);
    for (size_t i = 0; i < unit->survey.count; i++) {
        const GlobalUse *use = &unit->survey.uses[i];
        linter->knows_all_globals &= use->kind != USE_ANY_NAME;
        if (use->kind == USE_WRITE ||
            (use->kind == USE_TEST && (use->field.size || is_of_another_lua(use->name))))
            names_set(&linter->known, key_of(linter, use->name, use->field), 0);
    }
}

static void add_choice(Choices *choices, Span name) {
    char *text = span_copy(name);
    choices_add(choices, text);
    free(text);
}

/* Of the table on top of the stack. */
static void add_keys(lua_State *L, Choices *choices) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        choices_add(choices, lua_tostring(L, -2));
}

static void warn(Linter *linter, Where where, Span word, const char *fault,
                 const Choices *choices) {
    linter->warning_count++;
    if (choices->nearest[0])
        report_warning(linter->report, where, "'%.*s' %s; did you mean '%s'?", SPAN_QUOTE(word),
                       fault, choices->nearest);
    else
        report_warning(linter->report, where, "'%.*s' %s", SPAN_QUOTE(word), fault);
}

static void warn_of_global(Linter *linter, Where where, Span name) {
    Choices choices = {.word = name};
    if (is_of_another_lua(name)) {
        warn(linter, where, name, "is not in a cart's sandbox", &choices);
        return;
    }
    /* A word of a letter or two is near to anything. */
    if (name.size > 2) {
        for (size_t i = 0; i < linter->unit_count; i++)
            for (size_t j = 0; j < linter->units[i].survey.count; j++) {
                const GlobalUse *use = &linter->units[i].survey.uses[j];
                if (use->kind == USE_LOCAL || (use->kind == USE_WRITE && !use->field.size))
                    if (!span_equal(use->name, name))
                        add_choice(&choices, use->name);
            }
        lua_pushglobaltable(linter->L);
        add_keys(linter->L, &choices);
    }
    warn(linter, where, name, "is read, but nothing sets it", &choices);
}

static void check_read(Linter *linter, Where where, const GlobalUse *use) {
    lua_State *L = linter->L;
    if (!linter->knows_all_globals || is_known(linter, use->name, span_of("")))
        return;
    int type = lua_getglobal(L, linter->key.data);
    if (type == LUA_TNIL && !use->field.size) {
        warn_of_global(linter, where, use->name);
    } else if (type == LUA_TTABLE && use->field.size &&
               !is_known(linter, use->name, span_of("*")) &&
               !is_known(linter, use->name, use->field) &&
               lua_getfield(L, -1, linter->key.data + use->name.size + 1) == LUA_TNIL) {
        Choices choices = {.word = use->field};
        lua_pop(L, 1);
        add_keys(L, &choices);
        warn(linter, where, buffer_span(&linter->key), "does not exist", &choices);
    }
}

static void check_sound(Linter *linter, Where where, const GlobalUse *call) {
    const Cart *cart = linter->cart;
    bool plays = span_equal(call->name, span_of("sfx")) || span_equal(call->name, span_of("music"));
    if (!plays || is_known(linter, call->name, span_of("")) ||
        span_to_double(call->argument, &(double){0}))
        return;
    Choices choices = {.word = call->argument};
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
        if (!file_kind_is_audio(file->kind))
            continue;
        if (span_equal(origin_source_name(file->name), call->argument) ||
            span_equal(file_stem(file->name), call->argument))
            return;
        add_choice(&choices, origin_source_name(file->name));
    }
    warn(linter, where, call->argument, "is not one of the cart's songs or sounds", &choices);
}

static bool is_global(const GlobalUse *use, UseKind kind, const char *name) {
    return use->kind == kind && !use->field.size && span_equal(use->name, span_of(name));
}

static void check_updates(Linter *linter) {
    Where defined = {0};
    for (const Unit *unit = linter->units; unit < linter->units + linter->unit_count; unit++)
        for (size_t i = 0; i < unit->survey.count; i++) {
            const GlobalUse *use = &unit->survey.uses[i];
            if (is_global(use, USE_READ, "_update"))
                return;
            if (is_global(use, USE_WRITE, "_update"))
                defined = (Where){unit->start.file, unit->start.line + use->line};
        }
    if (defined.line && is_known(linter, span_of("_update60"), span_of("")))
        report_warning(linter->report, defined,
                       "'_update' never runs, since the cart has '_update60'; keep only one");
}

static void check_unit(Linter *linter, const Unit *unit) {
    const GlobalUse *warned = NULL;
    int top = lua_gettop(linter->L);
    for (size_t i = 0; i < unit->survey.count && linter->warning_count < WARNINGS_MAX; i++) {
        const GlobalUse *use = &unit->survey.uses[i];
        Where where = {unit->start.file, unit->start.line + use->line};
        int count = linter->warning_count;
        if (use->kind == USE_CALL)
            check_sound(linter, where, use);
        else if (use->kind == USE_READ &&
                 !(warned && warned->line == use->line && span_equal(warned->name, use->name)))
            check_read(linter, where, use);
        warned = use->kind == USE_READ && linter->warning_count > count ? use : warned;
        lua_settop(linter->L, top);
    }
}

void lint_cart(const Cart *cart, Report *report) {
    /* PICO-8's authors save tokens by reading unset names for nil. */
    if (cart->dialect != DIALECT_LUA)
        return;
    Machine *machine = memory_new_aligned(alignof(Machine), sizeof *machine);
    Script *script = script_new(cart, machine, NULL, (ScriptHost){0}, 0);
    Linter linter = {.cart = cart, .report = report, .L = script->main, .knows_all_globals = true};
    add_unit(&linter, buffer_span(&cart->code), (Where){cart->path, cart->code_line_offset});
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (file->kind == FILE_LUA)
            add_unit(&linter, buffer_span(&file->bytes), (Where){file->path, file->line_offset});
    for (size_t i = 0; i < linter.unit_count; i++)
        check_unit(&linter, &linter.units[i]);
    check_updates(&linter);
    while (linter.unit_count)
        free(linter.units[--linter.unit_count].survey.uses);
    free(linter.units);
    names_free(&linter.known);
    buffer_free(&linter.key);
    script_free(script);
    memory_free_aligned(machine);
}
