/* The files that came with the cart. A name here is only ever compared, never opened. */
#include <string.h>

#include "base/lines.h"
#include "script/api/art.h"
#include "script/module_name.h"

static bool is_module_named(const CartFile *file, Span name) {
    return file->kind == FILE_LUA && module_is_named(file->name, name);
}

static const CartFile *arg_module(lua_State *L) {
    const Cart *cart = script_of(L)->cart;
    Span name = arg_span(L, 1);
    const char *path = luaL_gsub(L, name.data, ".", "/");
    const CartFile *usual = cart_find_file(cart, span_of(lua_pushfstring(L, "%s.lua", path)));
    if (usual && is_module_named(usual, name))
        return usual;
    for (size_t i = 0; i < cart->file_count; i++)
        if (is_module_named(&cart->files[i], name))
            return &cart->files[i];

    for (size_t i = 0; i < cart->file_count; i++) {
        const CartFile *file = &cart->files[i];
        if (file->kind == FILE_LUA && span_is(file_stem(file->name), file_base_name(path)))
            luaL_error(L, "there is no module '%s'; the cart has %s", name.data, file->name);
    }
    luaL_error(L, "there is no module '%s'; add 'include: %s.lua' to the cart", name.data, path);
    return NULL;
}

/* While a module loads, its entry in the table of modules is that table itself. */
enum { MODULES = 2, FILE_NAME, LOADING };

static int forget_unfinished(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_rawget(L, lua_upvalueindex(1));
    if (lua_rawequal(L, -1, lua_upvalueindex(1))) {
        lua_pushvalue(L, lua_upvalueindex(2));
        lua_pushnil(L);
        lua_rawset(L, lua_upvalueindex(1));
    }
    return 0;
}

/* Pushes a to-be-closed value, so that a module which failed can be tried again. */
static void mark_loading(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, MODULES);
    lua_pushvalue(L, FILE_NAME);
    lua_pushcclosure(L, forget_unfinished, 2);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    lua_toclose(L, LOADING);
    lua_pushvalue(L, MODULES);
    lua_setfield(L, MODULES, lua_tostring(L, FILE_NAME));
}

static int keep_module(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    if (lua_isnil(L, -1))
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, MODULES, lua_tostring(L, FILE_NAME));
    return 1;
}

static int api_require(lua_State *L) {
    const CartFile *file = arg_module(L);
    lua_settop(L, 1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "modules");
    lua_pushstring(L, file->name);
    if (lua_getfield(L, MODULES, file->name) != LUA_TNIL) {
        if (lua_rawequal(L, -1, MODULES))
            return luaL_error(L, "'%s' is still loading, so these modules require each other",
                              lua_tostring(L, 1));
        return 1;
    }
    lua_pop(L, 1);
    mark_loading(L);
    script_of(L)->program.shifts_lines |= file->line_offset != 0;
    if (chunk_load(L, &script_of(L)->program, file) != LUA_OK)
        return lua_error(L);
    lua_pushvalue(L, 1);
    lua_callk(L, 1, 1, 0, keep_module);
    return keep_module(L, LUA_OK, 0);
}

static bool is_data(const CartFile *file) {
    return !file_kind_is_source(file->kind);
}

static const CartFile *arg_data_file(lua_State *L, int index) {
    Span name = arg_span(L, index);
    const CartFile *file = cart_find_file(script_of(L)->cart, name);
    if (!file)
        luaL_error(L, "there is no file '%s'; add 'include: %s' to the cart", name.data, name.data);
    else if (!is_data(file))
        luaL_error(L, "'%s' is code or sound, which cannot be read as data", name.data);
    else if (art_of(L))
        art_note_read(art_of(L), file);
    return file;
}

static int api_read(lua_State *L) {
    Span bytes = buffer_span(&arg_data_file(L, 1)->bytes);
    lua_pushlstring(L, bytes.data, bytes.size);
    return 1;
}

static int step_lines(lua_State *L) {
    Lines *lines = lua_touserdata(L, lua_upvalueindex(1));
    Span line;
    if (!lines_next(lines, &line))
        return 0;
    lua_pushlstring(L, line.data, line.size);
    lua_pushinteger(L, lines->where.line);
    return 2;
}

static int api_lines(lua_State *L) {
    const CartFile *file = arg_data_file(L, 1);
    *(Lines *)lua_newuserdatauv(L, sizeof(Lines), 0) =
        lines_of(buffer_span(&file->bytes), where_file(file->name));
    lua_pushcclosure(L, step_lines, 1);
    return 1;
}

static int api_list(lua_State *L) {
    const Cart *cart = script_of(L)->cart;
    lua_newtable(L);
    for (size_t i = 0; i < cart->file_count; i++)
        if (is_data(&cart->files[i]) && !cart->files[i].is_for_maps) {
            lua_pushboolean(L, true);
            lua_setfield(L, -2, cart->files[i].name);
        }
    keys_push_sorted(L, -1);
    return 1;
}

const ApiGroup API_FILES = {
    "Modules and files",
    "A cart can use the files that it [includes](cart-format.md#includes), and no others. A name "
    "is the path from the cart's folder.",
    (const ApiFunction[]){
        {"require", api_require, "name: string", "module: any",
         "Runs an included Lua file the first time, and returns what it returned, or true. "
         "`sea.waves` is the file `sea/waves.lua`.",
         "local waves = require(\"sea.waves\")\nprint(waves.height(0))"},
        {"files.read", api_read, "name: string", "bytes: string",
         "A data file's bytes, exactly as they are.", "print(files.read(\"sea/names.txt\"))"},
        {"files.lines", api_lines, "name: string", "iterator: fun(): string, integer",
         "Iterates over a data file's lines and their numbers, whatever its line ends, skipping a "
         "byte order mark.",
         "for name, number in files.lines(\"sea/names.txt\") do print(number .. name) end"},
        {"files.list", api_list, "", "names: string[]",
         "The names of the data files, in byte order.", "foreach(files.list(), print)"},
        {0},
    },
};
