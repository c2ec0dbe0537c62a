/* PICO-8's calls to the system around the cart. None reaches the host beyond the save data. */
#include <inttypes.h>

#include "audio/mixer/bank.h"
#include "base/hash.h"
#include "cart/p8/p8.h"
#include "script/api/numbered.h"
#include "script/pico8/pico8.h"

enum { CLIPBOARD_SIZE_MAX = 0x10000 };

static int pico8_time(lua_State *L) {
    push_fixed(L, (uint32_t)(machine_of(L)->time_frames * FIXED_ONE / FRAMES_PER_SECOND));
    return 1;
}

static int pico8_set_fps(lua_State *L) {
    script_of(L)->wants_60_hz = arg_int(L, 1) >= FRAMES_PER_SECOND;
    return 0;
}

static int pico8_printh(lua_State *L) {
    Script *script = script_of(L);
    bool to_clipboard = lua_type(L, 2) == LUA_TSTRING && span_is(arg_span(L, 2), "@clip");
    if (lua_gettop(L) == 0)
        return 0;
    Span text;
    text.data = script_push_text(L, 1, &text.size);
    Buffer *out = to_clipboard ? &script->host.launch->clipboard : &script->scratch;
    buffer_truncate(out, 0);
    if (to_clipboard) {
        buffer_append(out, text.data,
                      text.size < CLIPBOARD_SIZE_MAX ? text.size : CLIPBOARD_SIZE_MAX);
    } else {
        p8_codes_to_text(text, out);
        script->host.print_line(script->host.context, buffer_span(out));
    }
    return 0;
}

/* An object shows what stands in for its address. Returns false for anything else. */
static bool push_address(lua_State *L) {
    if (lua_type(L, 1) < LUA_TTABLE || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL)
        return false;
    char digits[20];
    snprintf(digits, sizeof digits, "%08" PRIx64, heap_serial(L, 1));
    lua_pushfstring(L, "%s: 0x%s", luaL_typename(L, 1), digits);
    return true;
}

static int pico8_tostring(lua_State *L) {
    if (lua_type(L, 1) != LUA_TNUMBER)
        return !lua_gettop(L) ? 0 : push_address(L) ? 1 : sandbox_call_original(L);
    script_push_text(L, 1, NULL);
    return 1;
}

static int pico8_tostr(lua_State *L) {
    bool wants_address = lua_isboolean(L, 2) ? lua_toboolean(L, 2) : arg_int(L, 2) & 1;
    return wants_address && push_address(L) ? 1 : sandbox_call_original(L);
}

/* As in Lua 5.2, it asks for __ipairs, and otherwise ignores metamethods. */
static int pico8_ipairs(lua_State *L) {
    lua_settop(L, 1);
    if (luaL_getmetafield(L, 1, "__ipairs") != LUA_TNIL) {
        lua_insert(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

static int pico8_shutdown(lua_State *L) {
    return script_halt(L, SCRIPT_QUIT);
}

/* These three do nothing where their native namesakes would fail, or take a default. */

static int pico8_type(lua_State *L) {
    if (lua_gettop(L) == 0)
        return 0;
    lua_pushstring(L, luaL_typename(L, 1));
    return 1;
}

static int pico8_add(lua_State *L) {
    return lua_gettop(L) < 2 ? 0 : sandbox_call_original(L);
}

static int pico8_deli(lua_State *L) {
    return lua_type(L, 2) == LUA_TNIL ? 0 : sandbox_call_original(L);
}

static int pico8_select(lua_State *L) {
    if (lua_type(L, 1) == LUA_TNUMBER) {
        lua_pushinteger(L, arg_int(L, 1));
        lua_replace(L, 1);
    }
    return sandbox_call_original(L);
}

/* PICO-8 takes more in an id than is safe in a file's name, so others get a safe stand-in. */
static int pico8_cartdata(lua_State *L) {
    if (!lua_isstring(L, 1))
        return 0;
    Span id;
    id.data = script_push_text(L, 1, &id.size);
    if (!cart_id_is_valid(id)) {
        char name[CART_ID_MAX];
        snprintf(name, sizeof name, "pico8-%016" PRIx64, hash_bytes(0, id));
        lua_pushstring(L, name);
    }
    lua_replace(L, 1);
    return sandbox_call_original(L);
}

static unsigned arg_slot_address(lua_State *L) {
    int slot = arg_int(L, 1);
    return slot >= 0 && slot < CARTDATA_SLOTS ? RAM_CARTDATA + 4 * slot : 0;
}

static int pico8_dget(lua_State *L) {
    unsigned address = arg_slot_address(L);
    push_fixed(L, address ? machine_peek(machine_of(L), address, 4) : 0);
    return 1;
}

static int pico8_dset(lua_State *L) {
    unsigned address = arg_slot_address(L);
    if (address)
        machine_poke(machine_of(L), address, 4,
                     lua_isboolean(L, 2) ? (uint32_t)lua_toboolean(L, 2) << 16 : arg_fixed(L, 2));
    return 0;
}

/* What a native cart would be told is wrong, PICO-8 passes over. */
static int pico8_menuitem(lua_State *L) {
    lua_settop(L, 3);
    int slot = arg_int(L, 1) & 0xff;
    if ((slot < 1 || slot > MENU_ITEM_COUNT) && !(lua_isnil(L, 1) && script_of(L)->menu_item >= 0))
        return 0;
    if (!lua_isfunction(L, 3)) {
        lua_pushnil(L);
        lua_replace(L, 3);
    }
    if (!lua_toboolean(L, 2)) {
        lua_pushnil(L);
    } else {
        Span label;
        label.data = script_push_text(L, 2, &label.size);
        Buffer *text = &script_of(L)->scratch;
        buffer_truncate(text, 0);
        p8_codes_to_text((Span){label.data, label.size < 32 ? label.size : 32}, text);
        lua_pushstring(L, buffer_text(text));
    }
    lua_replace(L, 2);
    return sandbox_call_original(L);
}

static int pico8_trace(lua_State *L) {
    lua_State *thread = lua_isthread(L, 1) ? lua_tothread(L, 1) : L;
    int message = lua_isthread(L, 1) ? 2 : 1;
    luaL_traceback(L, thread, lua_type(L, message) == LUA_TSTRING ? lua_tostring(L, message) : NULL,
                   thread == L);
    return 1;
}

/* A cart in the dialect may include named sounds too. Any other argument counts as a number. */
static bool names_a_sound(lua_State *L) {
    return lua_type(L, 1) == LUA_TSTRING && bank_find(context_of(L)->sounds, arg_span(L, 1)) >= 0;
}

static int pico8_sfx(lua_State *L) {
    return names_a_sound(L) ? sandbox_call_original(L) : numbered_call_sfx(L);
}

static int pico8_music(lua_State *L) {
    bool stops_named = arg_int(L, 1) < 0 && machine_of(L)->audio.status.song;
    return names_a_sound(L) || stops_named ? sandbox_call_original(L) : numbered_call_music(L);
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

static const luaL_Reg REPLACEMENTS[] = {
    {"time", pico8_time},
    {"t", pico8_time},
    {"_set_fps", pico8_set_fps},
    {"stat", pico8_stat},
    {"printh", pico8_printh},
    {"tostring", pico8_tostring},
    {"tostr", pico8_tostr},
    {"type", pico8_type},
    {"add", pico8_add},
    {"deli", pico8_deli},
    {"select", pico8_select},
    {"cartdata", pico8_cartdata},
    {"dget", pico8_dget},
    {"dset", pico8_dset},
    {"menuitem", pico8_menuitem},
    {"trace", pico8_trace},
    {"sfx", pico8_sfx},
    {"music", pico8_music},
    {"serial", numbered_call_serial},
    {"shutdown", pico8_shutdown},
    {"exit", pico8_shutdown},
    {0},
};

static void add_alias(lua_State *L, const char *alias, const char *name) {
    lua_getglobal(L, name);
    lua_setglobal(L, alias);
}

void pico8_open_system(lua_State *L) {
    sandbox_replace(L, "_G", REPLACEMENTS);
    lua_getglobal(L, "inext");
    lua_pushcclosure(L, pico8_ipairs, 1);
    lua_setglobal(L, "ipairs");
    add_alias(L, "__flip", "flip");
    add_alias(L, "__trace", "trace");
    add_alias(L, "__type", "type");
    add_alias(L, "_menuitem", "menuitem");
    /* Commands of PICO-8's own prompt, and parts of its main loop that a cart may call. */
    for (Span rest =
             span_of("_get_menu_item_selected _map_display _mark_cpu _set_mainloop_exists "
                     "_startframe _update_buttons _update_framerate backup bbsreq cd export "
                     "folder help holdframe import info install_demos install_games "
                     "keyconfig login logout mkdir radio reboot save scoresub "
                     "set_draw_slice splore");
         rest.size;) {
        Span name = span_take_word(&rest);
        lua_pushglobaltable(L);
        lua_pushlstring(L, name.data, name.size);
        /* With an upvalue, each is a value of its own. */
        lua_pushnil(L);
        lua_pushcclosure(L, do_nothing, 1);
        lua_rawset(L, -3);
        lua_pop(L, 1);
    }
}
