#include "script/binding.h"

static int push_button(lua_State *L, const uint8_t *players) {
    if (lua_gettop(L) == 0) {
        lua_pushinteger(L, (players[0] & 0x7f) | (players[1] & 0x7f) << 8);
        return 1;
    }
    int button = arg_int(L, 1), player = arg_int(L, 2);
    lua_pushboolean(L, lua_isnumber(L, 1) && button >= 0 && button < 8 && player >= 0 &&
                           player < PLAYER_COUNT && players[player] >> button & 1);
    return 1;
}

static int api_btn(lua_State *L) {
    return push_button(L, machine_of(L)->ram + RAM_BUTTONS);
}

static int api_btnp(lua_State *L) {
    return push_button(L, machine_of(L)->input.firing);
}

static const ButtonNames *read_names(lua_State *L) {
    InputState *input = &machine_of(L)->input;
    input->names_were_read = true;
    return &input->now.names;
}

static int api_btn_name(lua_State *L) {
    lua_Integer button = luaL_checkinteger(L, 1);
    luaL_argcheck(L, button >= 0 && button < BUTTON_COUNT, 1, "use 0 to 6");
    lua_pushstring(L, button_names_get(read_names(L), (int)button));
    return 1;
}

static int api_btn_device(lua_State *L) {
    lua_pushstring(L, DEVICE_NAMES[read_names(L)->device]);
    return 1;
}

static int api_position(lua_State *L) {
    Pointer pointer = machine_of(L)->input.now.pointer;
    if (!pointer.present) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, pointer.x);
    lua_pushinteger(L, pointer.y);
    return 2;
}

static int push_pointer_button(lua_State *L, int buttons) {
    lua_Integer button = luaL_optinteger(L, 1, 1);
    luaL_argcheck(L, button >= 1 && button <= POINTER_BUTTON_COUNT, 1, "use 1, 2 or 3");
    lua_pushboolean(L, buttons >> (button - 1) & 1);
    return 1;
}

static int api_down(lua_State *L) {
    const InputState *input = &machine_of(L)->input;
    return push_pointer_button(L, input->now.pointer.buttons | input->seen.pointer_pressed);
}

static int api_pressed(lua_State *L) {
    return push_pointer_button(L, machine_of(L)->input.seen.pointer_pressed);
}

static int api_released(lua_State *L) {
    return push_pointer_button(L, machine_of(L)->input.seen.pointer_released);
}

static int api_moved(lua_State *L) {
    lua_pushboolean(L, machine_of(L)->input.seen.pointer_moved);
    return 1;
}

static int api_wheel(lua_State *L) {
    lua_pushinteger(L, machine_of(L)->input.seen.wheel);
    return 1;
}

const ApiGroup API_INPUT = {
    "Input",
    "Buttons are 0 left, 1 right, 2 up, 3 down, 4 O, 5 X and 6 pause; players are 0 to 7. The "
    "pause button opens the pause menu unless that update calls `poke(0x5f30, 1)`. The mouse and "
    "a finger are one pointer, whose buttons are 1 left or touch (the default), 2 right and 3 "
    "middle. An update sees every press since the one before, however short.",
    (const ApiFunction[]){
        {"btn", api_btn, "button?: integer, player?: integer", "held: boolean|integer",
         "Whether the button is held, by player 0 unless told. With no arguments, a bit for each "
         "of player 0's buttons, and player 1's eight bits higher.",
         "local x = 64\nfunction _update() if btn(1) then x = x + 1 end end"},
        {"btnp", api_btnp, "button?: integer, player?: integer", "pressed: boolean|integer",
         "Like `btn`, but true only when the button goes down, then after half a second, then 7.5 "
         "times a second. Addresses 0x5f5c and 0x5f5d set that delay and interval in thirtieths "
         "of a second; a delay of 255 never repeats.",
         "local choice = 1\nfunction _update() if btnp(3) then choice = choice + 1 end end"},
        {"btn_name", api_btn_name, "button: integer", "name: string",
         "What player 0 presses for the button, on the device that they used last: `\"Z\"` on a US "
         "keyboard, `\"W\"` on a French one, `\"A\"` on a pad, or whatever they have chosen in the "
         "pause menu. It has up to 15 ASCII characters. Ask as you draw, since it can change.",
         "function _draw() cls() print(\"press \" .. btn_name(4):lower() .. \" to jump\") end"},
        {"btn_device", api_btn_device, "", "device: string",
         "What player 0 last pressed a button on: `\"keyboard\"`, `\"pad\"`, or `\"touch\"` for "
         "the "
         "web page on a touch screen. A headless run has a keyboard.",
         "function _draw() cls() print(btn_device() == \"touch\" and \"tap\" or \"press\") end"},
        {"pointer.position", api_position, "", "x: integer?, y: integer?",
         "Where the pointer is, from 0 to 127, or nil while it is not over the screen. A drag that "
         "leaves the screen stays at its edge.",
         "function _draw()\n  cls()\n  local x, y = pointer.position()\n"
         "  if x then circ(x, y, 3, 7) end\nend"},
        {"pointer.down", api_down, "button?: integer", "held: boolean",
         "Whether the pointer's button is held.",
         "function _update() if pointer.down() then pset(pointer.position()) end end"},
        {"pointer.pressed", api_pressed, "button?: integer", "pressed: boolean",
         "Whether the button went down since the last update.",
         "function _update() if pointer.pressed(2) then cls() end end"},
        {"pointer.released", api_released, "button?: integer", "released: boolean",
         "Whether the button came up since the last update.",
         "function _update() if pointer.released() then printh(\"dropped\") end end"},
        {"pointer.moved", api_moved, "", "moved: boolean",
         "Whether the pointer moved or appeared since the last update.",
         "local using_pointer = false\n"
         "function _update() using_pointer = pointer.moved() or using_pointer and btn() == 0 end"},
        {"pointer.wheel", api_wheel, "", "notches: integer",
         "How far the wheel turned away from the user since the last update.",
         "local zoom = 1\nfunction _update() zoom = mid(1, zoom + pointer.wheel(), 8) end"},
        {0},
    },
};
