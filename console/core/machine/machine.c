#include "machine/machine.h"

#include <string.h>

#include "cart/p8/p8.h"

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

static bool is_rerouted(const Machine *machine) {
    return machine->is_pico8 && (machine->ram[DRAW_SHEET_PAGE] != RAM_GFX >> 8 ||
                                 machine->ram[DRAW_SCREEN_PAGE] != RAM_SCREEN >> 8);
}

uint8_t *machine_route(Machine *machine, unsigned address) {
    address %= RAM_SIZE;
    unsigned offset = address % SCREEN_BYTES, start = address - offset;
    if (is_rerouted(machine) && (start == RAM_GFX || start == RAM_SCREEN))
        start = machine_video_address(machine, start ? DRAW_SCREEN_PAGE : DRAW_SHEET_PAGE);
    return machine->ram + start + offset;
}

uint32_t machine_peek_routed(Machine *machine, unsigned address, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint32_t)*machine_route(machine, address + i) << 8 * i;
    return value;
}

void machine_poke_routed(Machine *machine, unsigned address, int size, uint32_t value) {
    for (int i = 0; i < size; i++)
        *machine_route(machine, address + i) = (uint8_t)(value >> 8 * i);
}

void machine_copy(Machine *machine, int to, int from, int length) {
    if (!is_rerouted(machine)) {
        memmove(machine->ram + to, machine->ram + from, (size_t)length);
        return;
    }
    for (int done = 0; done < length; done++) {
        int i = to > from ? length - 1 - done : done;
        *machine_route(machine, to + i) = *machine_route(machine, from + i);
    }
}

void machine_fill(Machine *machine, int to, uint8_t value, int length) {
    while (length) {
        int count = int_min(length, SCREEN_BYTES - to % SCREEN_BYTES);
        memset(machine_route(machine, to), value, (size_t)count);
        to += count;
        length -= count;
    }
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

void machine_start_pico8(Machine *machine, const CartData *data, uint32_t seed,
                         bool keeps_free_ram) {
    if (keeps_free_ram) {
        /* What is held stays held, or the press that loaded this cart would count again. */
        InputState input = machine->input;
        memset(machine->ram + RAM_FONT, 0, RAM_UPPER - RAM_FONT);
        memset((char *)machine + sizeof machine->ram, 0, sizeof *machine - sizeof machine->ram);
        machine->input = input;
    }
    p8_data_to_rom(data, machine->ram);
    machine->is_pico8 = machine->draw.raw_text = true;
    machine_reset_drawing(machine);
    machine_seed_random(machine, seed);
}

void machine_share_sound_memory(Machine *machine) {
    if (!machine->audio.numbered.in_use)
        return;
    NumberedMemory *memory = &machine->audio.numbered.memory;
    const uint8_t *switches = machine->ram + RAM_SOUND_SWITCHES;
    int hold = machine->ram[RAM_HOLD_SOUND];
    memcpy(&memory->data, machine->ram + RAM_MUSIC, sizeof memory->data);
    memory->slowed = switches[0];
    memory->echoed = switches[1];
    memory->crushed = switches[2];
    memory->damped = switches[3];
    memory->is_held = hold == 1 || (machine->audio.paused && hold != 2);
}
