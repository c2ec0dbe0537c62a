/* All the state that a cart can see, apart from its Lua values. */
#pragma once

#include <stdalign.h>
#include <stdint.h>

#include "audio/mixer/link.h"
#include "cart/case_style.h"
#include "machine/draw/state.h"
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
    alignas(64) uint8_t ram[RAM_SIZE]; /* on a cache line, as each row of the screen then is */
    DrawState draw;
    MixerLink audio;
    InputState input;
    MenuItem menu_items[MENU_ITEM_COUNT];
    CaseStyle case_style;
    bool is_pico8;
    bool pause_wanted;   /* set for the host, which clears it */
    int64_t time_frames; /* what time() counts */
} Machine;

/* Puts a zeroed machine in the state in which a cart starts. */
void machine_start(Machine *machine, const CartData *data, uint32_t seed);

/* The same for a PICO-8 cart. With `keeps_free_ram`, the machine is not zeroed but as the last
   cart left it, and the RAM that PICO-8 leaves to carts stays. */
void machine_start_pico8(Machine *machine, const CartData *data, uint32_t seed,
                         bool keeps_free_ram);

/* The byte that the cart's data puts at `address` when it starts. */
uint8_t machine_rom_byte(const CartData *data, int address);

/* Copies what numbered sounds read from RAM to the link. Call before each mixer_apply(). */
void machine_share_sound_memory(Machine *machine);

/* PICO-8's generator, whose state is in RAM. A seed is a number in 16.16. */
void machine_seed_random(Machine *machine, uint32_t seed);
uint32_t machine_random(Machine *machine);

/* Little-endian, wrapping at the end of RAM. */
uint32_t machine_peek(const Machine *machine, unsigned address, int size);
void machine_poke(Machine *machine, unsigned address, int size, uint32_t value);

/* Memory as a cart's own reads and writes reach it. For PICO-8 carts, those of the sprite sheet
   and the screen follow the registers that move them. Ranges must end within RAM. */
uint8_t *machine_route(Machine *machine, unsigned address);
uint32_t machine_peek_routed(Machine *machine, unsigned address, int size);
void machine_poke_routed(Machine *machine, unsigned address, int size, uint32_t value);
void machine_copy(Machine *machine, int to, int from, int length);
void machine_fill(Machine *machine, int to, uint8_t value, int length);
