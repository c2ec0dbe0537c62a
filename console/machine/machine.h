/* All the state that a cart can see, apart from its Lua values. */
#pragma once

#include <stdalign.h>
#include <stdint.h>

#include "audio/link.h"
#include "machine/draw_state.h"
#include "machine/input.h"
#include "machine/ram.h"

typedef struct CartData CartData;

enum { MENU_ITEM_COUNT = 5, MENU_LABEL_SIZE = 128 };

/* An entry that the cart has put in the pause menu. It is absent while its label is empty. */
typedef struct MenuItem {
    char label[MENU_LABEL_SIZE];
    uint8_t ignored_buttons;
} MenuItem;

typedef struct Machine {
    alignas(16) uint8_t ram[RAM_SIZE];
    DrawState draw;
    MixerLink audio;
    InputState input;
    MenuItem menu_items[MENU_ITEM_COUNT];
    bool pause_wanted;   /* set for the host, which clears it */
    int64_t time_frames; /* what time() counts */
} Machine;

/* Puts a zeroed machine in the state in which a cart starts. */
void machine_start(Machine *machine, const CartData *data, uint32_t seed);

/* The byte that the cart's data puts at `address` when it starts. */
uint8_t machine_rom_byte(const CartData *data, int address);

/* PICO-8's generator, whose state is in RAM. A seed is a number in 16.16. */
void machine_seed_random(Machine *machine, uint32_t seed);
uint32_t machine_random(Machine *machine);

/* Little-endian, wrapping at the end of RAM. */
uint32_t machine_peek(const Machine *machine, unsigned address, int size);
void machine_poke(Machine *machine, unsigned address, int size, uint32_t value);
