#include "apps/libretro/controls.h"

#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "machine/machine.h"

enum { STICK_PRESS = 16000, POINTER_REACH = 0x7fff };

static const struct {
    unsigned id;
    Button button;
    const char *description;
} PAD[] = {
    {RETRO_DEVICE_ID_JOYPAD_LEFT, BUTTON_LEFT, "Left"},
    {RETRO_DEVICE_ID_JOYPAD_RIGHT, BUTTON_RIGHT, "Right"},
    {RETRO_DEVICE_ID_JOYPAD_UP, BUTTON_UP, "Up"},
    {RETRO_DEVICE_ID_JOYPAD_DOWN, BUTTON_DOWN, "Down"},
    {RETRO_DEVICE_ID_JOYPAD_B, BUTTON_O, "O"},
    {RETRO_DEVICE_ID_JOYPAD_A, BUTTON_X, "X"},
    {RETRO_DEVICE_ID_JOYPAD_X, BUTTON_O, "O"},
    {RETRO_DEVICE_ID_JOYPAD_Y, BUTTON_X, "X"},
    {RETRO_DEVICE_ID_JOYPAD_START, BUTTON_PAUSE, "Pause"},
};

void retro_controls_describe(retro_environment_t environment) {
    static struct retro_input_descriptor descriptors[PLAYER_COUNT * COUNT_OF(PAD) + 1];
    for (unsigned i = 0; i < COUNT_OF(descriptors) - 1; i++)
        descriptors[i] = (struct retro_input_descriptor){i / COUNT_OF(PAD), RETRO_DEVICE_JOYPAD, 0,
                                                         PAD[i % COUNT_OF(PAD)].id,
                                                         PAD[i % COUNT_OF(PAD)].description};
    environment(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, descriptors);
}

/* The USB code of a key, or 0. Each row is a run of keys that both numberings keep together. */
static int usb_code(unsigned code) {
    static const struct {
        unsigned first, last, usb;
    } RUNS[] = {{RETROK_a, RETROK_z, 4},
                {RETROK_1, RETROK_9, 30},
                {RETROK_0, RETROK_0, 39},
                {RETROK_RETURN, RETROK_RETURN, 40},
                {RETROK_ESCAPE, RETROK_ESCAPE, 41},
                {RETROK_BACKSPACE, RETROK_BACKSPACE, 42},
                {RETROK_TAB, RETROK_TAB, 43},
                {RETROK_SPACE, RETROK_SPACE, 44},
                {RETROK_MINUS, RETROK_MINUS, 45},
                {RETROK_EQUALS, RETROK_EQUALS, 46},
                {RETROK_LEFTBRACKET, RETROK_LEFTBRACKET, 47},
                {RETROK_RIGHTBRACKET, RETROK_RIGHTBRACKET, 48},
                {RETROK_BACKSLASH, RETROK_BACKSLASH, 49},
                {RETROK_SEMICOLON, RETROK_SEMICOLON, 51},
                {RETROK_QUOTE, RETROK_QUOTE, 52},
                {RETROK_BACKQUOTE, RETROK_BACKQUOTE, 53},
                {RETROK_COMMA, RETROK_COMMA, 54},
                {RETROK_PERIOD, RETROK_PERIOD, 55},
                {RETROK_SLASH, RETROK_SLASH, 56},
                {RETROK_CAPSLOCK, RETROK_CAPSLOCK, 57},
                {RETROK_F1, RETROK_F12, 58},
                {RETROK_INSERT, RETROK_INSERT, 73},
                {RETROK_HOME, RETROK_HOME, 74},
                {RETROK_PAGEUP, RETROK_PAGEUP, 75},
                {RETROK_DELETE, RETROK_DELETE, 76},
                {RETROK_END, RETROK_END, 77},
                {RETROK_PAGEDOWN, RETROK_PAGEDOWN, 78},
                {RETROK_RIGHT, RETROK_RIGHT, 79},
                {RETROK_LEFT, RETROK_LEFT, 80},
                {RETROK_DOWN, RETROK_DOWN, 81},
                {RETROK_UP, RETROK_UP, 82},
                {RETROK_KP_DIVIDE, RETROK_KP_DIVIDE, 84},
                {RETROK_KP_MULTIPLY, RETROK_KP_MULTIPLY, 85},
                {RETROK_KP_MINUS, RETROK_KP_MINUS, 86},
                {RETROK_KP_PLUS, RETROK_KP_PLUS, 87},
                {RETROK_KP_ENTER, RETROK_KP_ENTER, 88},
                {RETROK_KP1, RETROK_KP9, 89},
                {RETROK_KP0, RETROK_KP0, 98},
                {RETROK_KP_PERIOD, RETROK_KP_PERIOD, 99},
                {RETROK_LCTRL, RETROK_LCTRL, 224},
                {RETROK_LSHIFT, RETROK_LSHIFT, 225},
                {RETROK_LALT, RETROK_LALT, 226},
                {RETROK_RCTRL, RETROK_RCTRL, 228},
                {RETROK_RSHIFT, RETROK_RSHIFT, 229},
                {RETROK_RALT, RETROK_RALT, 230}};
    for (size_t i = 0; i < COUNT_OF(RUNS); i++)
        if (code >= RUNS[i].first && code <= RUNS[i].last)
            return (int)(RUNS[i].usb + code - RUNS[i].first);
    return 0;
}

static void type_character(Keyboard *keyboard, unsigned code, uint32_t character) {
    /* Frontends disagree about what these keys type, and their codes are what a cart expects. */
    if (code == RETROK_BACKSPACE || code == RETROK_TAB || code == RETROK_RETURN)
        character = code;
    else if (code == RETROK_KP_ENTER)
        character = '\r';
    else if (character < ' ' || character == 0x7f || character > CHARACTER_MAX)
        return;
    uint8_t text[4];
    size_t size = (size_t)utf8proc_encode_char((int32_t)character, text);
    keyboard_type(keyboard, (Span){(const char *)text, size});
}

void retro_controls_note_key(RetroKeys *keys, bool is_down, unsigned code, uint32_t character) {
    int key = usb_code(code);
    uint8_t bit = (uint8_t)((key != 0) << key % 8);
    keys->held[key / 8] &= ~bit;
    if (!is_down)
        return;
    keys->held[key / 8] |= bit;
    keys->since_sample.down[key / 8] |= bit;
    type_character(&keys->since_sample, code, character);
}

static uint8_t sample_pad(retro_input_state_t state, unsigned port) {
    int x =
        state(port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT, RETRO_DEVICE_ID_ANALOG_X);
    int y =
        state(port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT, RETRO_DEVICE_ID_ANALOG_Y);
    int held = (x < -STICK_PRESS) << BUTTON_LEFT | (x > STICK_PRESS) << BUTTON_RIGHT |
               (y < -STICK_PRESS) << BUTTON_UP | (y > STICK_PRESS) << BUTTON_DOWN;
    for (size_t i = 0; i < COUNT_OF(PAD); i++)
        held |= (state(port, RETRO_DEVICE_JOYPAD, 0, PAD[i].id) != 0) << PAD[i].button;
    return (uint8_t)held;
}

static bool mouse_has(retro_input_state_t state, unsigned id) {
    return state(0, RETRO_DEVICE_MOUSE, 0, id);
}

static uint8_t pixel_at(int place) {
    return (uint8_t)((place + POINTER_REACH) * SCREEN_SIZE / (2 * POINTER_REACH + 1));
}

static Pointer sample_pointer(retro_input_state_t state) {
    int x = state(0, RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_X);
    int y = state(0, RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_Y);
    bool is_pressed = state(0, RETRO_DEVICE_POINTER, 0, RETRO_DEVICE_ID_POINTER_PRESSED);
    /* A frontend without a pointer answers with zeros, which is also the very middle. */
    if (x < -POINTER_REACH || y < -POINTER_REACH || !(x || y || is_pressed))
        return (Pointer){0};
    return (Pointer){true, pixel_at(x), pixel_at(y),
                     (uint8_t)(is_pressed | mouse_has(state, RETRO_DEVICE_ID_MOUSE_RIGHT) << 1 |
                               mouse_has(state, RETRO_DEVICE_ID_MOUSE_MIDDLE) << 2)};
}

Input retro_controls_sample(RetroKeys *keys, retro_input_state_t state) {
    Input input = {.pointer = sample_pointer(state),
                   .wheel = mouse_has(state, RETRO_DEVICE_ID_MOUSE_WHEELUP) -
                            mouse_has(state, RETRO_DEVICE_ID_MOUSE_WHEELDOWN),
                   .keyboard = keys->since_sample};
    keys->since_sample = (Keyboard){0};
    /* The frontend hides the real device behind a pad of its own. */
    input.names = (ButtonNames){DEVICE_PAD, {[BUTTON_O] = "B", [BUTTON_X] = "A"}};
    for (size_t i = 0; i < sizeof keys->held; i++)
        input.keyboard.down[i] |= keys->held[i];
    for (unsigned port = 0; port < PLAYER_COUNT; port++)
        input.buttons[port] = sample_pad(state, port);
    return input;
}
