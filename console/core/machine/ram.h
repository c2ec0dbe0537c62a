/* The memory map, which is PICO-8's. docs/machine.md describes it. */
#pragma once

enum {
    RAM_SIZE = 0x10000,

    RAM_GFX = 0x0000,
    RAM_MAP = 0x2000, /* PICO-8's place for it; a native cart's is RAM_UPPER */
    RAM_FLAGS = 0x3000,
    RAM_MUSIC = 0x3100,
    RAM_SFX = 0x3200,
    RAM_USER = 0x4300,
    RAM_FONT = 0x5600,
    RAM_CARTDATA = 0x5e00,
    RAM_DEVKIT = 0x5f2d,     /* for PICO-8 carts: the DEVKIT_ bits */
    RAM_HOLD_SOUND = 0x5f2f, /* 1 holds numbered sounds, and 2 plays them under the pause menu */
    RAM_SUPPRESS_PAUSE = 0x5f30,
    RAM_SOUND_SWITCHES = 0x5f40, /* 4 bytes */
    RAM_RANDOM = 0x5f44,         /* 8 bytes: the state of rnd() */
    RAM_BUTTONS = 0x5f4c,        /* a byte for each player */
    RAM_REPEAT_DELAY = 0x5f5c,
    RAM_REPEAT_INTERVAL = 0x5f5d,
    RAM_SCREEN = 0x6000,
    RAM_UPPER = 0x8000,

    SCREEN_SIZE = 128, /* pixels each way */
    SCREEN_BYTES = SCREEN_SIZE * SCREEN_SIZE / 2,
};
