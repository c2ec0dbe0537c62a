#include <string.h>

#include "script/api/calendar.h"
#include "script/api/keyboard.h"
#include "script/sandbox/sandbox.h"

static int api_time(lua_State *L) {
    lua_pushnumber(L, (double)machine_of(L)->time_frames / FRAMES_PER_SECOND);
    return 1;
}

static int api_printh(lua_State *L) {
    Span text = span_of("");
    if (lua_gettop(L) > 0)
        text.data = script_push_text(L, 1, &text.size);
    const ScriptHost *host = &script_of(L)->host;
    host->print_line(host->context, text);
    return 0;
}

static int api_stop(lua_State *L) {
    if (!lua_isnoneornil(L, 1) && lua_getglobal(L, "print") == LUA_TFUNCTION) {
        lua_insert(L, 1);
        lua_call(L, lua_gettop(L) - 1, 0);
    }
    return script_halt(L, SCRIPT_STOPPED);
}

static int api_run(lua_State *L) {
    return script_halt(L, SCRIPT_RESTART);
}

static int api_extcmd(lua_State *L) {
    Span command = arg_span(L, 1);
    if (span_is(command, "pause"))
        machine_of(L)->pause_wanted = true;
    else if (span_is(command, "reset"))
        return script_halt(L, SCRIPT_RESTART);
    else if (span_is(command, "shutdown"))
        return script_halt(L, SCRIPT_QUIT);
    return 0;
}

static double stat_number(const Script *script, InputState *input, int id) {
    switch (id) {
    case 0:
        input->meters_read = true;
        return input->now.meters.memory_kib;
    case 1:
        input->meters_read = true;
        return input->now.meters.cpu_permille / 1000.0;
    case 7:
    case 8:
        return script->frames_per_update == 1 ? 60 : 30;
    case 32:
        return input->now.pointer.x;
    case 33:
        return input->now.pointer.y;
    case 34:
        return input->now.pointer.buttons | input->seen.pointer_pressed;
    case 36:
        return input->seen.wheel;
    default:
        return 0;
    }
}

static int api_stat(lua_State *L) {
    int id = arg_int(L, 1);
    if (!keyboard_push_stat(L, id) && !calendar_push_stat(L, id))
        push_number(L, stat_number(script_of(L), &machine_of(L)->input, id));
    return 1;
}

void menu_push_callbacks(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "menu");
}

static int api_menuitem(lua_State *L) {
    lua_settop(L, 3);
    bool is_current = lua_isnil(L, 1) && script_of(L)->menu_item >= 0;
    int slot = is_current ? script_of(L)->menu_item : (arg_int(L, 1) & 0xff) - 1;
    if (slot < 0 || slot >= MENU_ITEM_COUNT)
        return luaL_error(L, "the pause menu has entries 1 to %d", MENU_ITEM_COUNT);
    luaL_argexpected(L, lua_isnil(L, 3) || lua_isfunction(L, 3), 3, "function");
    Span label = span_of("");
    if (!lua_isnil(L, 2))
        label.data = script_push_text(L, 2, &label.size);
    if (label.size >= MENU_LABEL_SIZE)
        label.size = MENU_LABEL_SIZE - 1;

    MenuItem *item = &machine_of(L)->menu_items[slot];
    memcpy(item->label, label.data, label.size);
    item->label[label.size] = '\0';
    if (!is_current)
        item->ignored_buttons = (uint8_t)(arg_int(L, 1) >> 8);
    if (!is_current || !lua_isnil(L, 3)) {
        menu_push_callbacks(L);
        lua_pushvalue(L, 3);
        lua_rawseti(L, -2, slot + 1);
    }
    return 0;
}

const ApiGroup API_SYSTEM = {
    "Running",
    "A cart's code runs once from the top, then `_init()`. After that, `_update()` and `_draw()` "
    "run 30 times a second, or `_update60()` and `_draw()` 60 times. All are optional.",
    (const ApiFunction[]){
        {"time", api_time, "", "seconds: number",
         "The cart's own time: its updates so far, in seconds. It stands still while paused.",
         "function _draw() cls() print(time()) end"},
        {"t", api_time, "", "seconds: number", "Short for `time`.",
         "function _draw() cls() circfill(64, 64 + 8 * sin(t()), 4, 12) end"},
        {"flip", script_flip, "", "",
         "Shows the screen and waits for the next update, for code that runs its own loop.",
         "for radius = 1, 3 do\n  circ(64, 64, radius * 10, 7)\n  flip()\nend"},
        {"printh", api_printh, "value?: any", "",
         "Writes a line to standard output. It never writes to a file.", "printh(\"level \" .. 3)"},
        {"stop", api_stop, "message?: any, x?: number, y?: number, colour?: integer", "",
         "Ends the cart, leaving its last picture on the screen with `message` printed over it. "
         "`pcall` does not catch it.",
         "stop(\"the end\", 50, 60, 7)"},
        {"run", api_run, "", "", "Starts the cart again, with fresh memory and silence.",
         "function _update() if btnp(5) then run() end end"},
        {"extcmd", api_extcmd, "command: string", "",
         "`\"pause\"` opens the pause menu after this frame, `\"reset\"` is `run()`, and "
         "`\"shutdown\"` ends the cart and closes its window. Other commands do nothing.",
         "function _update() if btnp(5) then extcmd(\"pause\") end end"},
        {"stat", api_stat, "id: integer, key?: integer", "value: any",
         "0 is the Lua memory in KiB and 1 the share of its time that the last update took; both "
         "are 0 in a headless run, so that it repeats. 7 and 8 are the update rate. 32, 33, 34 and "
         "36 are the pointer's x, y, buttons and wheel. As in PICO-8, 28 is whether the key with "
         "that USB code is held, 30 whether a typed character waits and 31 that character; 80 to "
         "85 are the year to the second in UTC, and 90 to 95 in local time. Others give 0.",
         "function _draw() cls() print(flr(stat(1) * 100) .. \"% cpu\") end"},
        {"menuitem", api_menuitem,
         "slot: integer|nil, label?: string, callback?: fun(buttons: integer): boolean?", "",
         "Puts an entry in slot 1 to 5 of the pause menu, or removes it when there is no label. "
         "Choosing it calls `callback(32)` and closes the menu unless that returns true. Left and "
         "right call it with 1 and 2 and leave the menu open; add 0x300 to the slot to ignore "
         "them. "
         "Inside the callback, `menuitem(nil, label)` renames the entry.",
         "local hard = false\nmenuitem(1, \"mode: easy\", function()\n  hard = not hard\n"
         "  menuitem(nil, hard and \"mode: hard\" or \"mode: easy\")\n  return true\nend)"},
        {0},
    },
};
