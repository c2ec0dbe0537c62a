#include <string.h>

#include "machine/machine.h"

enum { LAST = SCREEN_SIZE - 1, RASTER_SECOND_PALETTE = 0x10, RASTER_GRADIENT = 0x30 };

/* The screen palette as it stands on row `y`, in indices into PALETTE_RGB. */
static void row_palette(const uint8_t *ram, int y, uint8_t palette[16]) {
    int mode = ram[DRAW_RASTER_MODE], marked = ram[DRAW_RASTER_ROWS + y / 8] >> y % 8 & 1;
    bool second = mode == RASTER_SECOND_PALETTE && marked;
    memcpy(palette, ram + (second ? DRAW_SECOND_PALETTE : DRAW_SCREEN_PALETTE), 16);
    if ((mode & 0xf0) == RASTER_GRADIENT)
        palette[mode & 15] = ram[DRAW_SECOND_PALETTE + (y / 8 + marked) % 16];
    for (int i = 0; i < 16; i++)
        palette[i] = (palette[i] & 15) | (palette[i] >> 3 & 16);
}

/* Which pixel of the screen a screen mode shows at `x`, `y`. */
static Point shown_pixel(int mode, int x, int y) {
    bool across = mode & 1, down = mode & 2;
    switch (mode) {
    case 1:
    case 2:
    case 3:
        return (Point){across ? x / 2 : x, down ? y / 2 : y};
    case 5:
    case 6:
    case 7:
        return (Point){across ? int_min(x, LAST - x) : x, down ? int_min(y, LAST - y) : y};
    case 129:
    case 130:
    case 131:
        return (Point){across ? LAST - x : x, down ? LAST - y : y};
    case 133:
        return (Point){y, LAST - x};
    case 134:
        return (Point){LAST - x, LAST - y};
    case 135:
        return (Point){LAST - y, x};
    default:
        return (Point){x, y};
    }
}

static void apply_screen_mode(int mode, uint8_t colours[SCREEN_SIZE * SCREEN_SIZE]) {
    uint8_t upright[SCREEN_SIZE][SCREEN_SIZE];
    memcpy(upright, colours, sizeof upright);
    for (int y = 0; y < SCREEN_SIZE; y++) {
        for (int x = 0; x < SCREEN_SIZE; x++) {
            Point shown = shown_pixel(mode, x, y);
            *colours++ = upright[shown.y][shown.x];
        }
    }
}

void machine_display(const Machine *machine, uint8_t colours[SCREEN_SIZE * SCREEN_SIZE]) {
    const uint8_t *pairs = machine->ram + RAM_SCREEN;
    uint8_t *out = colours, palette[16];
    for (int y = 0; y < SCREEN_SIZE; y++) {
        row_palette(machine->ram, y, palette);
        for (int x = 0; x < SCREEN_SIZE; x += 2) {
            uint8_t pair = *pairs++;
            *out++ = palette[pair & 15];
            *out++ = palette[pair >> 4];
        }
    }
    if (machine->ram[DRAW_SCREEN_MODE])
        apply_screen_mode(machine->ram[DRAW_SCREEN_MODE], colours);
}
