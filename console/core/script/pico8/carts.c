/* Starting other carts, and reading and writing their data. cstore() never changes a cart's file:
   what it writes is kept as save data, and read back in place of the file's. */
#include <inttypes.h>
#include <string.h>

#include "base/base64.h"
#include "base/hash.h"
#include "base/maths.h"
#include "cart/p8/p8.h"
#include "script/pico8/pico8.h"

enum { PARAMETER_SIZE_MAX = 1024, KEY_SIZE = 32 };

/* A cart's data, and the name under which changes to it are kept. The name depends on the file's
   own data, so that editing the cart leaves old changes behind. */
typedef struct Rom {
    uint8_t bytes[P8_ROM_SIZE];
    char key[KEY_SIZE];
} Rom;

static Span bare_name(Span path) {
    for (Span folder; memchr(path.data, '/', path.size);)
        span_take_until(&path, '/', &folder);
    for (const char *const *end = (const char *const[]){".png", ".rom", ".p8", ".cart", NULL}; *end;
         end++)
        if (span_ends_with(path, *end))
            path.size -= strlen(*end);
    return path;
}

/* Without a cart, the data is blank. */
static void read_file_rom(Rom *rom, const Cart *cart, Span name) {
    memset(rom->bytes, 0, sizeof rom->bytes);
    if (cart)
        p8_data_to_rom(&cart->data, rom->bytes);
    uint64_t hash = hash_bytes(0, bare_name(cart ? span_of(cart->path) : name));
    snprintf(rom->key, sizeof rom->key, "%016" PRIx64,
             hash_bytes(hash, (Span){(const char *)rom->bytes, sizeof rom->bytes}));
}

/* One file serves all the carts of a run, and is named after the first. */
static SaveData *open_stored(Script *script, const char **why_not) {
    Rom first;
    read_file_rom(&first, script->host.launch->first, span_of(""));
    char name[KEY_SIZE + 8];
    snprintf(name, sizeof name, "%s.cstore", first.key);
    return script->host.open_save(script->host.context, name, why_not);
}

/* Returns whether the cart exists, as a file or through cstore(). */
static bool read_rom(Script *script, Rom *rom, const Cart *cart, Span name) {
    read_file_rom(rom, cart, name);
    const char *why_not;
    const SaveData *save = open_stored(script, &why_not);
    const char *value = save ? save_get(save, span_of(rom->key)) : NULL;
    if (!value)
        return cart;
    Span text = span_of(value);
    buffer_truncate(&script->scratch, 0);
    if (base64_decode(save_take_token(&text).text, &script->scratch) &&
        script->scratch.size == sizeof rom->bytes)
        memcpy(rom->bytes, script->scratch.data, sizeof rom->bytes);
    return true;
}

static int go_back(lua_State *L) {
    return launch_go_back(script_of(L)->host.launch) ? script_halt(L, SCRIPT_RESTART) : 0;
}

static void offer_way_back(lua_State *L, Span label) {
    lua_getglobal(L, "menuitem");
    lua_pushinteger(L, MENU_ITEM_COUNT | (1 << BUTTON_LEFT | 1 << BUTTON_RIGHT) << 8);
    lua_pushlstring(L, label.data, label.size);
    lua_pushcfunction(L, go_back);
    lua_call(L, 3, 0);
}

void pico8_begin(lua_State *L) {
    Script *script = script_of(L);
    if (script->host.launch->return_to)
        offer_way_back(L, buffer_span(&script->host.launch->breadcrumb));
    Rom rom;
    read_rom(script, &rom, script->cart, span_of(""));
    memcpy(script->context.machine->ram, rom.bytes, sizeof rom.bytes);
}

/* The cart that argument 4 names, or this one. */
static bool arg_rom(lua_State *L, Rom *rom) {
    Script *script = script_of(L);
    Span name = lua_isstring(L, 4) ? arg_span(L, 4) : span_of("");
    return read_rom(script, rom,
                    name.size ? script->host.open_cart(script->host.context, name) : script->cart,
                    name);
}

typedef struct Transfer {
    int in_ram, in_rom, length;
} Transfer;

static Transfer arg_transfer(lua_State *L, int ram_index, int rom_index) {
    Transfer transfer = {arg_int(L, ram_index) & 0xffff, arg_int(L, rom_index) & 0xffff,
                         lua_isnoneornil(L, 3) ? P8_ROM_SIZE : arg_int(L, 3)};
    int room = int_min(RAM_SIZE - transfer.in_ram, P8_ROM_SIZE - transfer.in_rom);
    transfer.length = int_clamp(transfer.length, 0, room);
    return transfer;
}

static int pico8_reload(lua_State *L) {
    Rom rom;
    Transfer transfer = arg_transfer(L, 1, 2);
    if (!arg_rom(L, &rom))
        transfer.length = 0;
    for (int i = 0; i < transfer.length; i++)
        *machine_route(machine_of(L), transfer.in_ram + i) = rom.bytes[transfer.in_rom + i];
    lua_pushinteger(L, transfer.length);
    return 1;
}

static int pico8_cstore(lua_State *L) {
    Script *script = script_of(L);
    Rom rom;
    Transfer transfer = arg_transfer(L, 2, 1);
    arg_rom(L, &rom);
    for (int i = 0; i < transfer.length; i++)
        rom.bytes[transfer.in_rom + i] = *machine_route(machine_of(L), transfer.in_ram + i);
    const char *why_not;
    SaveData *save = open_stored(script, &why_not);
    if (!save)
        return luaL_error(L, "%s", why_not);
    buffer_truncate(&script->scratch, 0);
    buffer_append_text(&script->scratch, "\"");
    base64_encode((Span){(const char *)rom.bytes, sizeof rom.bytes}, &script->scratch);
    buffer_append_text(&script->scratch, "\"");
    if (!save_set(save, span_of(rom.key), buffer_span(&script->scratch)))
        return luaL_error(L, "cstore passes the limit of %d MiB of save data", SAVE_SIZE_MAX >> 20);
    return 0;
}

static void take_text(lua_State *L, int index, Buffer *out) {
    Span text = span_of("");
    if (lua_isstring(L, index))
        text.data = script_push_text(L, index, &text.size);
    buffer_truncate(out, 0);
    buffer_append(out, text.data, text.size < PARAMETER_SIZE_MAX ? text.size : PARAMETER_SIZE_MAX);
}

static int pico8_run(lua_State *L) {
    take_text(L, 1, &script_of(L)->host.launch->parameter);
    return script_halt(L, SCRIPT_RESTART);
}

static int pico8_load(lua_State *L) {
    Script *script = script_of(L);
    lua_settop(L, 3);
    const Cart *cart =
        lua_isstring(L, 1) ? script->host.open_cart(script->host.context, arg_span(L, 1)) : NULL;
    if (!cart) {
        lua_pushboolean(L, false);
        lua_pushliteral(L, "could not load");
        return 2;
    }
    Launch *launch = script->host.launch;
    if (lua_isstring(L, 2)) {
        take_text(L, 2, &launch->breadcrumb);
        launch->return_to = script->cart;
    } else if (cart == launch->return_to) {
        launch->return_to = NULL;
    }
    take_text(L, 3, &launch->parameter);
    launch->cart = cart;
    return script_halt(L, SCRIPT_RESTART);
}

static int pico8_ls(lua_State *L) {
    Script *script = script_of(L);
    buffer_truncate(&script->scratch, 0);
    script->host.list_carts(script->host.context,
                            lua_isstring(L, 1) ? span_before_zero(arg_span(L, 1)) : span_of(""),
                            &script->scratch);
    lua_newtable(L);
    Span rest = buffer_span(&script->scratch), name;
    for (lua_Integer count = 1; span_take_until(&rest, '\0', &name); count++) {
        lua_pushlstring(L, name.data, name.size);
        lua_rawseti(L, -2, count);
    }
    return 1;
}

static int pico8_extcmd(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING)
        return 0;
    Span command = arg_span(L, 1);
    if (span_is(command, "breadcrumb") || span_is(command, "go_back"))
        return go_back(L);
    return sandbox_call_original(L);
}

const luaL_Reg PICO8_CARTS[] = {
    {"reload", pico8_reload}, {"cstore", pico8_cstore}, {"run", pico8_run}, {"load", pico8_load},
    {"extcmd", pico8_extcmd}, {"ls", pico8_ls},         {"dir", pico8_ls},  {0},
};
