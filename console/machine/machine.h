/* All the state that a cart can see, apart from its Lua values. */
#pragma once

#include <stdalign.h>
#include <stdint.h>

#include "audio/link.h"
#include "machine/draw_state.h"
#include "machine/ram.h"

typedef struct Machine {
    alignas(16) uint8_t ram[RAM_SIZE];
    DrawState draw;
    MixerLink audio;
} Machine;
