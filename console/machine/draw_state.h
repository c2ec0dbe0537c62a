/* The drawing registers in RAM, and the picture that they put on the display. */
#pragma once

#include <stdint.h>

#include "machine/ram.h"

typedef struct Machine Machine;

/* What drawing keeps outside RAM. All zeros is the state at power-on. */
typedef struct DrawState {
    int map_page; /* the value that a reset gives the map register */
} DrawState;

/* Sets every drawing register as `reset()` does. */
void machine_reset_drawing(Machine *machine);

/* Fills `colours` with what the display shows, row by row, after the screen palette and screen
   mode: indices from 0 to 31 into PALETTE_RGB. */
void machine_display(const Machine *machine, uint8_t colours[SCREEN_SIZE * SCREEN_SIZE]);
