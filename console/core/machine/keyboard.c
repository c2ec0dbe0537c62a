#include "machine/keyboard.h"

#include <utf8proc.h>

#include "gfx/charset.h"

void keyboard_type(Keyboard *keyboard, Span utf8) {
    for (int i = 0; i < TYPED_PER_FRAME_MAX && utf8.size; i++) {
        if (keyboard->typed[i])
            continue;
        int32_t character;
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)utf8.data, (utf8proc_ssize_t)utf8.size, &character);
        if (size <= 0)
            return;
        keyboard->typed[i] = (uint32_t)character;
        utf8 = span_skip(utf8, (size_t)size);
    }
}

void keyboard_respell_for_pico8(Keyboard *keyboard) {
    for (int i = 0, count = 0; i < TYPED_PER_FRAME_MAX; i++) {
        uint32_t character = keyboard->typed[i];
        int code = character >= 'A' && character <= 'Z' ? (int)character - 'A' + 128
                   : character < ' '                    ? (int)character
                                                        : charset_code(character);
        keyboard->typed[i] = 0;
        if (code > 0)
            keyboard->typed[count++] = (uint32_t)code;
    }
}

const char *key_name(int key) {
    /* clang-format off */
    static const char *const NAMES[KEY_COUNT] = {
        [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q",
        "r", "s", "t", "u", "v", "w", "x", "y", "z", "1", "2", "3", "4", "5", "6", "7", "8", "9",
        "0", "enter",
        [42] = "backspace", "tab", "space", "-", "=", "[", "]", "\\",
        [51] = ";", "'", "`", ",", ".", "/", "capslock", "f1", "f2", "f3", "f4", "f5",
        [64] = "f7", "f8",
        [67] = "f10",
        [69] = "f12",
        [73] = "insert", "home", "pageup", "delete", "end", "pagedown", "right", "left", "down",
        "up",
        [84] = "kp/", "kp*", "kp-", "kp+", "kpenter", "kp1", "kp2", "kp3", "kp4", "kp5", "kp6",
        "kp7", "kp8", "kp9", "kp0", "kp.",
        [224] = "lctrl", "lshift", "lalt",
        [228] = "rctrl", "rshift", "ralt",
    };
    /* clang-format on */
    return key >= 0 && key < KEY_COUNT ? NAMES[key] : NULL;
}
