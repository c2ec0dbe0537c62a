#include "machine/machine.h"

#include <string.h>

#include "project/cart.h"

uint32_t machine_peek(const Machine *machine, unsigned address, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint32_t)machine->ram[(address + i) % RAM_SIZE] << 8 * i;
    return value;
}

void machine_poke(Machine *machine, unsigned address, int size, uint32_t value) {
    for (int i = 0; i < size; i++)
        machine->ram[(address + i) % RAM_SIZE] = (uint8_t)(value >> 8 * i);
}

uint32_t machine_random(Machine *machine) {
    uint32_t high = machine_peek(machine, RAM_RANDOM, 4);
    uint32_t low = machine_peek(machine, RAM_RANDOM + 4, 4);
    high = (high << 16 | high >> 16) + low;
    machine_poke(machine, RAM_RANDOM, 4, high);
    machine_poke(machine, RAM_RANDOM + 4, 4, low + high);
    return high;
}

void machine_seed_random(Machine *machine, uint32_t seed) {
    /* A state of zero would never change. */
    uint32_t low = seed & 0x7fffffff ? seed & 0x7fffffff : 0xdeadbeef;
    machine_poke(machine, RAM_RANDOM, 4, low ^ 0xbead29ba);
    machine_poke(machine, RAM_RANDOM + 4, 4, low);
    for (int i = 0; i < 32; i++)
        machine_random(machine);
}

static const struct Region {
    int address, size;
    size_t offset;
} ROM[] = {
    {RAM_GFX, RAM_MAP - RAM_GFX, offsetof(CartData, gfx)},
    {RAM_FLAGS, RAM_MUSIC - RAM_FLAGS, offsetof(CartData, gff)},
    {RAM_MUSIC, RAM_SFX - RAM_MUSIC, offsetof(CartData, music)},
    {RAM_SFX, RAM_USER - RAM_SFX, offsetof(CartData, sfx)},
    {RAM_UPPER, RAM_SIZE - RAM_UPPER, offsetof(CartData, map)},
    {0},
};

uint8_t machine_rom_byte(const CartData *data, int address) {
    for (const struct Region *region = ROM; region->size; region++)
        if (address >= region->address && address < region->address + region->size)
            return ((const uint8_t *)data)[region->offset + (address - region->address)];
    return 0;
}

void machine_start(Machine *machine, const CartData *data, uint32_t seed) {
    for (const struct Region *region = ROM; region->size; region++)
        memcpy(machine->ram + region->address, (const uint8_t *)data + region->offset,
               region->size);
    machine->draw.map_page = RAM_UPPER >> 8;
    machine_reset_drawing(machine);
    machine_seed_random(machine, seed);
}
