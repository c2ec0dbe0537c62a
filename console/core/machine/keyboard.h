/* The whole keyboard, which only a cart that asks for it sees. */
#pragma once

#include "base/span.h"

enum { KEY_COUNT = 256, TYPED_PER_FRAME_MAX = 16, CHARACTER_MAX = 0x10ffff };

/* A bit for each USB key code, which stands for a place on the keyboard whatever its layout. */
typedef uint8_t KeySet[KEY_COUNT / 8];

/* One frame's sample. */
typedef struct Keyboard {
    KeySet down;
    /* Up to the first 0. A host gives Unicode, with \b, \t and \r for Backspace, Tab and Enter. */
    uint32_t typed[TYPED_PER_FRAME_MAX];
} Keyboard;

static inline bool keys_have(const KeySet keys, int key) {
    return key >= 0 && key < KEY_COUNT && keys[key / 8] >> key % 8 & 1;
}

/* Adds as much of the text as fits. */
void keyboard_type(Keyboard *keyboard, Span utf8);
/* Turns what was typed into what a PICO-8 cart gets: P8SCII, with symbols for the capitals. */
void keyboard_respell_for_pico8(Keyboard *keyboard);

/* As carts name it, such as "a" or "lshift", or NULL. */
const char *key_name(int key);
