#include "script/api/keyboard.h"

#include <string.h>
#include <utf8proc.h>

#include "base/choices.h"

static InputState *asked_input(lua_State *L) {
    InputState *input = &machine_of(L)->input;
    input->wants_keyboard = true;
    return input;
}

/* "shift" stands for "lshift" and "rshift", and likewise "ctrl" and "alt". */
static bool is_called(int key, Span name) {
    enum { FIRST_MODIFIER = 224 };
    const char *own = key_name(key);
    return own && (span_is(name, own) || (key >= FIRST_MODIFIER && span_is(name, own + 1)));
}

static int push_first_name(lua_State *L, const KeySet keys) {
    int key = 0;
    while (key < KEY_COUNT && !(keys_have(keys, key) && key_name(key)))
        key++;
    lua_pushstring(L, key_name(key));
    return 1;
}

static int push_key(lua_State *L, const KeySet keys) {
    if (lua_isnoneornil(L, 1))
        return push_first_name(L, keys);
    Choices choices = {.word = arg_span(L, 1)};
    bool exists = false, is_in_set = false;
    for (int key = 0; key < KEY_COUNT; key++)
        if (is_called(key, choices.word)) {
            exists = true;
            is_in_set |= keys_have(keys, key);
        }
    lua_pushboolean(L, is_in_set);
    if (exists)
        return 1;
    for (int key = KEY_COUNT; key--;)
        if (key_name(key))
            choices_add(&choices, key_name(key));
    return luaL_error(L, "there is no key called '%s'; %s", choices.word.data,
                      choices_advice(&choices).text);
}

static int api_down(lua_State *L) {
    const InputState *input = asked_input(L);
    KeySet held;
    for (size_t i = 0; i < sizeof held; i++)
        held[i] = input->now.keyboard.down[i] | input->seen.keys_pressed[i];
    return push_key(L, held);
}

static int api_pressed(lua_State *L) {
    return push_key(L, asked_input(L)->seen.keys_pressed);
}

static int api_released(lua_State *L) {
    return push_key(L, asked_input(L)->seen.keys_released);
}

static Span spell(uint32_t character, uint8_t bytes[4]) {
    return (Span){(const char *)bytes, (size_t)utf8proc_encode_char((int32_t)character, bytes)};
}

/* Up to the first 0. */
static const uint32_t *typed_in_update(lua_State *L) {
    InputState *input = asked_input(L);
    input->is_typing = true;
    return input->seen.typed;
}

static int api_typed(lua_State *L) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (const uint32_t *typed = typed_in_update(L); *typed; typed++) {
        Span bytes = spell(*typed, (uint8_t[4]){0});
        luaL_addlstring(&text, bytes.data, *typed < ' ' ? 0 : bytes.size);
    }
    luaL_pushresult(&text);
    return 1;
}

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static int api_edit(lua_State *L) {
    Span old = arg_span(L, 1);
    lua_Integer room = luaL_optinteger(L, 2, INT32_MAX), length = 0;
    for (size_t i = 0; i < old.size; i++)
        length += !continues_character(old.data[i]);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    luaL_addlstring(&text, old.data, old.size);
    bool is_done = false;
    for (const uint32_t *typed = typed_in_update(L); *typed && !is_done; typed++) {
        is_done = *typed == '\r';
        if (*typed == '\b' && length) {
            length--;
            do
                luaL_buffsub(&text, 1);
            while (continues_character(luaL_buffaddr(&text)[luaL_bufflen(&text)]));
        } else if (*typed >= ' ' && length < room) {
            Span bytes = spell(*typed, (uint8_t[4]){0});
            luaL_addlstring(&text, bytes.data, bytes.size);
            length++;
        }
    }
    luaL_pushresult(&text);
    lua_pushboolean(L, is_done);
    return 2;
}

bool keyboard_push_stat(lua_State *L, int id) {
    if (id != 28 && id != 30 && id != 31)
        return false;
    Machine *machine = machine_of(L);
    InputState *input = machine->is_pico8 ? &machine->input : asked_input(L);
    if (id == 28) {
        lua_pushboolean(L, keys_have(input->now.keyboard.down, arg_int(L, 2)));
    } else if (id == 30) {
        lua_pushboolean(L, input->unread[0] != 0);
    } else {
        uint32_t character = input_take_typed(input);
        uint8_t bytes[4] = {(uint8_t)character};
        size_t size = machine->is_pico8 ? 1 : spell(character, bytes).size;
        lua_pushlstring(L, (const char *)bytes, character ? size : 0);
    }
    return true;
}

const ApiGroup API_KEYBOARD = {
    "Keyboard",
    "For typing, and for games that need more keys than the buttons give. A web page on a phone "
    "can type but holds no keys, and a pad can do neither, so offer another way too. A key is "
    "named for its place on a US keyboard: `\"w\"` is "
    "the key above `\"s\"` in every layout. The names are `a` to `z`, `0` to `9`, the signs such "
    "as `-` and `[`, `space`, `enter`, `tab`, `backspace`, `delete`, `insert`, `home`, `end`, "
    "`pageup`, `pagedown`, `left`, `right`, `up`, `down`, `capslock`, `kp0` and the rest of the "
    "number pad, and `f1` to `f12`. `shift`, `ctrl` and `alt` mean either side, and `lshift` or "
    "`rshift` one. Esc, F6, F9 and F11 are the console's. The cart sees the keyboard, and a replay "
    "records it, only after its first call of one of these.",
    (const ApiFunction[]){
        {"keyboard.down", api_down, "key?: string", "held: boolean|string|nil",
         "Whether the key is held. With no key, the name of one that is, or `nil`.",
         "local speed = 1\nfunction _update() speed = keyboard.down(\"shift\") and 3 or 1 end"},
        {"keyboard.pressed", api_pressed, "key?: string", "pressed: boolean|string|nil",
         "Whether the key went down since the last update. It does not repeat. With no key, the "
         "name of one that did, or `nil`, which lets a player choose their own keys.",
         "local jump_key = \"space\"\n"
         "function _update() jump_key = keyboard.pressed() or jump_key end"},
        {"keyboard.released", api_released, "key?: string", "released: boolean|string|nil",
         "Likewise, whether the key came up.",
         "function _update() if keyboard.released(\"space\") then printh(\"let go\") end end"},
        {"keyboard.typed", api_typed, "", "text: string",
         "The characters typed since the last update, in the player's own layout and as UTF-8. "
         "While the cart calls this or `keyboard.edit` in every update, keys that type press no "
         "buttons, so Z is not O and Enter does not pause.",
         "local story = \"\"\nfunction _update() story = story .. keyboard.typed() end"},
        {"keyboard.edit", api_edit, "text: string, length?: integer",
         "edited: string, entered: boolean",
         "A line of text with this update's typing and Backspace applied, up to `length` "
         "characters, and whether Enter was pressed.",
         "local name, done = \"\", false\nfunction _update()\n"
         "  if not done then name, done = keyboard.edit(name, 8) end\nend\n"
         "function _draw() cls() print(\"name: \" .. name) end"},
        {0},
    },
};
