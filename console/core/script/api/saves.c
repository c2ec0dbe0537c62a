#include <stdio.h>
#include <string.h>

#include "script/sandbox/sandbox.h"

static SaveData *open_save(lua_State *L, const char *id, const char *ending) {
    const ScriptHost *host = &script_of(L)->host;
    const char *why_not = NULL;
    SaveData *save =
        host->open_save(host->context, lua_pushfstring(L, "%s.%s", id, ending), &why_not);
    if (!save)
        luaL_error(L, "%s", why_not);
    lua_pop(L, 1);
    return save;
}

/* Each slot is in RAM as 16.16 and beside it as a double, which counts until a poke changes RAM. */
static double slot_value(Script *script, int slot) {
    uint32_t bits = machine_peek(script->context.machine, RAM_CARTDATA + 4 * slot, 4);
    if (bits != number_to_fixed(script->cartdata_values[slot]))
        script->cartdata_values[slot] = (int32_t)bits / 65536.0;
    return script->cartdata_values[slot];
}

static void set_slot(Script *script, int slot, double value) {
    script->cartdata_values[slot] = value;
    machine_poke(script->context.machine, RAM_CARTDATA + 4 * slot, 4, number_to_fixed(value));
}

void cartdata_sync(Script *script) {
    for (int slot = 0; script->cartdata && slot < CARTDATA_SLOTS; slot++) {
        double value = slot_value(script, slot);
        if (value == script->cartdata_saved[slot])
            continue;
        script->cartdata_saved[slot] = value;
        char name[12];
        snprintf(name, sizeof name, "%d", slot);
        buffer_truncate(&script->scratch, 0);
        save_append_float(&script->scratch, value);
        save_set(script->cartdata, span_of(name), buffer_span(&script->scratch));
    }
}

static int api_cartdata(lua_State *L) {
    Script *script = script_of(L);
    Span id = arg_span(L, 1);
    if (!cart_id_is_valid(id))
        return luaL_error(L, "'%s' cannot be an id; use 1 to %d of a-z, 0-9, '_' and '-'", id.data,
                          CART_ID_MAX);
    cartdata_sync(script);
    script->cartdata = open_save(L, id.data, "cartdata");
    for (int slot = 0; slot < CARTDATA_SLOTS; slot++) {
        char name[12];
        snprintf(name, sizeof name, "%d", slot);
        const char *text = save_get(script->cartdata, span_of(name));
        Span rest = span_of(text ? text : "0");
        script->cartdata_saved[slot] = save_take_token(&rest).number;
        set_slot(script, slot, script->cartdata_saved[slot]);
    }
    lua_pushboolean(L, script->cartdata->count > 0);
    return 1;
}

static int api_dget(lua_State *L) {
    int slot = arg_int(L, 1);
    push_number(L, slot >= 0 && slot < CARTDATA_SLOTS ? slot_value(script_of(L), slot) : 0);
    return 1;
}

static int api_dset(lua_State *L) {
    int slot = arg_int(L, 1);
    if (!script_of(L)->cartdata)
        return luaL_error(L, "dset has nowhere to save; call cartdata(\"some_id\") first");
    if (slot >= 0 && slot < CARTDATA_SLOTS)
        set_slot(script_of(L), slot, lua_isboolean(L, 2) ? lua_toboolean(L, 2) : arg_number(L, 2));
    return 0;
}

static int refuse_size(lua_State *L) {
    return luaL_error(L, "this passes the limit of %d MiB or %d names of save data",
                      SAVE_SIZE_MAX >> 20, SAVE_ENTRIES_MAX);
}

static void encode(lua_State *L, int index, Buffer *out, int depth);

static void encode_table(lua_State *L, int table, Buffer *out, int depth) {
    if (depth == SAVE_DEPTH_MAX)
        luaL_error(L, "cannot save a table that holds itself, or tables more than %d deep",
                   SAVE_DEPTH_MAX);
    luaL_checkstack(L, 8, NULL);
    lua_Integer count = keys_push_sorted(L, table);
    int keys = lua_gettop(L);
    buffer_append_text(out, "{");
    /* Whole keys from 1 sort first, so those that equal their position can go unsaid. */
    for (lua_Integer i = 1; i <= count; i++) {
        buffer_append_text(out, i > 1 ? ", " : "");
        if (lua_rawgeti(L, keys, i) == LUA_TTABLE)
            luaL_error(L, "cannot save a table as a key; use booleans, numbers and strings");
        if (!lua_isinteger(L, -1) || lua_tointeger(L, -1) != i) {
            encode(L, keys + 1, out, depth + 1);
            buffer_append_text(out, "=");
        }
        if (lua_rawget(L, table) == LUA_TNIL)
            luaL_error(L, "cannot save a weak table");
        encode(L, keys + 1, out, depth + 1);
        lua_pop(L, 1);
    }
    buffer_append_text(out, "}");
    lua_pop(L, 1);
}

static void encode(lua_State *L, int index, Buffer *out, int depth) {
    int type = lua_type(L, index);
    if (out->size + (type == LUA_TSTRING ? lua_rawlen(L, index) : 0) > SAVE_SIZE_MAX)
        refuse_size(L);
    if (type == LUA_TBOOLEAN)
        buffer_append_text(out, lua_toboolean(L, index) ? "true" : "false");
    else if (lua_isinteger(L, index))
        save_append_integer(out, lua_tointeger(L, index));
    else if (type == LUA_TNUMBER)
        save_append_float(out, lua_tonumber(L, index));
    else if (type == LUA_TSTRING)
        save_append_string(out, arg_span(L, index));
    else if (type == LUA_TTABLE)
        encode_table(L, index, out, depth);
    else
        luaL_error(L, "cannot save a %s; use booleans, numbers, strings and tables of them",
                   lua_typename(L, type));
}

static void push_string(lua_State *L, Span text) {
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    while (text.size)
        luaL_addchar(&out, save_take_byte(&text));
    luaL_pushresult(&out);
}

/* The text has been checked, or was written by encode(). */
static void push_decoded(lua_State *L, Span *rest) {
    luaL_checkstack(L, 4, NULL);
    SaveToken token = save_take_token(rest);
    if (token.kind == SAVE_TOKEN_BOOLEAN) {
        lua_pushboolean(L, (int)token.integer);
    } else if (token.kind == SAVE_TOKEN_INTEGER) {
        lua_pushinteger(L, token.integer);
    } else if (token.kind == SAVE_TOKEN_FLOAT) {
        lua_pushnumber(L, token.number);
    } else if (token.kind == SAVE_TOKEN_STRING) {
        push_string(L, token.text);
    } else {
        lua_newtable(L);
        for (lua_Integer position = 0; !save_accept(rest, SAVE_TOKEN_CLOSE);) {
            push_decoded(L, rest);
            if (save_accept(rest, SAVE_TOKEN_EQUALS)) {
                push_decoded(L, rest);
                lua_rawset(L, -3);
            } else {
                lua_rawseti(L, -2, ++position);
            }
            save_accept(rest, SAVE_TOKEN_COMMA);
        }
    }
}

static SaveData *arg_store(lua_State *L, Span *name) {
    const char *id = script_of(L)->cart->id;
    if (!id)
        luaL_error(L, "store needs the cart to have an id; add a line such as 'id: my-game'");
    *name = arg_span(L, 1);
    luaL_argcheck(L, save_name_is_valid(*name), 1, "use 1 to 64 letters, digits, '_', '-' and '.'");
    return open_save(L, id, "store");
}

static int api_save(lua_State *L) {
    Span name;
    SaveData *save = arg_store(L, &name);
    luaL_checkany(L, 2);
    Buffer *text = &script_of(L)->scratch;
    buffer_truncate(text, 0);
    if (!lua_isnil(L, 2))
        encode(L, 2, text, 0);
    return save_set(save, name, buffer_span(text)) ? 0 : refuse_size(L);
}

static int api_load(lua_State *L) {
    Span name;
    const SaveData *save = arg_store(L, &name);
    const char *text = save_get(save, name);
    lua_settop(L, 2);
    if (text) {
        Span rest = span_of(text);
        push_decoded(L, &rest);
    }
    return 1;
}

const ApiGroup API_SAVES = {
    "Save data",
    "[Save data](save-data.md) reaches the disk within a second, and when the cart ends.",
    (const ApiFunction[]){
        {"store.save", api_save, "name: string, value: any", "",
         "Keeps a copy of a boolean, number, string or table of them under the cart's `id`; nil "
         "removes the name. Metatables are not kept. Past 1 MiB or 1,024 names it raises an error "
         "and changes nothing.",
         "store.save(\"progress\", {level = 4, caught = {\"cod\", \"eel\"}})"},
        {"store.load", api_load, "name: string, default?: any", "value: any",
         "A fresh copy of what was saved under the name, or else `default`.",
         "local progress = store.load(\"progress\", {level = 1})\nprint(progress.level)"},
        {"cartdata", api_cartdata, "id: string", "found: boolean",
         "Opens 64 saved numbers, which any cart that knows the id shares. They also appear at "
         "0x5e00 in 16.16, where pokes are saved too. Returns whether any had been saved.",
         "cartdata(\"reef_scores\")"},
        {"dget", api_dget, "slot: integer", "value: number",
         "The number in slot 0 to 63, which starts as 0.",
         "cartdata(\"reef_scores\")\nprint(\"best: \" .. dget(0))"},
        {"dset", api_dset, "slot: integer, value: number", "",
         "Saves a number, to the full precision of a float.",
         "cartdata(\"reef_scores\")\ndset(0, max(dget(0), 125000))"},
        {0},
    },
};
