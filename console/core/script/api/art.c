#include "script/api/art.h"

#include <string.h>

#include "base/choices.h"

static bool is_called(const char *file_name, Span name) {
    Span whole = span_of(file_name);
    Span bare = {file_name, whole.size - strlen(file_ending(file_name))};
    return span_equal(name, whole) || span_equal(name, bare);
}

const CartFile *arg_art_file(lua_State *L, int index, const char *kind, const char *endings) {
    const Cart *cart = script_of(L)->cart;
    Choices choices = {.word = arg_span(L, index)};
    for (int by_last_step = 0; by_last_step <= 1; by_last_step++) {
        const CartFile *found = NULL;
        for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
            if (!file_ending_is_among(file->name, endings) ||
                !is_called(by_last_step ? file_base_name(file->name) : file->name, choices.word))
                continue;
            if (found)
                luaL_error(L, "'%s' could be %s or %s; write the whole name", choices.word.data,
                           found->name, file->name);
            found = file;
        }
        if (found)
            return found;
    }
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (file_ending_is_among(file->name, endings))
            choices_add(&choices, file->name);
    if (!choices.count)
        luaL_error(L, "there is no %s '%s'; give the cart an 'include:' line for its file", kind,
                   choices.word.data);
    luaL_error(L, "there is no %s '%s'; %s", kind, choices.word.data,
               choices_advice(&choices).text);
    return NULL;
}

Report *art_begin_report(lua_State *L) {
    report_free(&art_of(L)->faults);
    return &art_of(L)->faults;
}

int art_raise(lua_State *L) {
    Span message = buffer_span(&art_of(L)->faults.errors);
    lua_pushlstring(L, message.data, message.size - span_ends_with(message, "\n"));
    return lua_error(L);
}

void *push_instance(lua_State *L, const ApiClass *class, size_t size, int slot_count) {
    const ApiClass **instance = memset(lua_newuserdatauv(L, size, slot_count), 0, size);
    *instance = class;
    lua_createtable(L, 0, 16);
    size_t name_size = strlen(class->name);
    for (const ApiFunction *method = class->group->functions; method->name; method++) {
        if (strncmp(method->name, class->name, name_size) == 0 && method->name[name_size] == ':') {
            lua_pushcfunction(L, method->call);
            lua_setfield(L, -2, method->name + name_size + 1);
        }
    }
    lua_createtable(L, 0, 4);
    set_text_field(L, "__name", class->name);
    set_text_field(L, "__metatable", class->name);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "__index");
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "__newindex");
    lua_setmetatable(L, -3);
    return instance;
}

void *arg_self(lua_State *L, const ApiClass *class) {
    const ApiClass **instance = lua_type(L, 1) == LUA_TUSERDATA ? lua_touserdata(L, 1) : NULL;
    if (!instance || *instance != class)
        luaL_error(L, "this is a method of a %s; call it with a colon, not a dot", class->name);
    return instance;
}

void set_number_field(lua_State *L, const char *name, double value) {
    push_number(L, value);
    lua_setfield(L, -2, name);
}

void set_text_field(lua_State *L, const char *name, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, name);
}

Ink draw_solid_ink(Machine *machine, uint8_t entries[CART_COLOURS]) {
    Ink ink = draw_ink(machine);
    memcpy(entries, machine->ram + DRAW_PALETTE, CART_COLOURS);
    entries[0] &= ~INK_TRANSPARENT_BITS;
    ink_palette_set(&machine->draw.solid_palette, entries);
    ink.palette = &machine->draw.solid_palette;
    return ink;
}
