#include <string.h>

#include "base/specialised.h"
#include "machine/draw/registers.h"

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

SPECIALISED void unpack_row(const uint8_t *restrict pairs, const uint8_t *palette,
                            uint8_t *restrict out) {
    for (size_t i = 0; i < SCREEN_SIZE / 2; i++) {
        uint8_t left = pairs[i] & 15, right = pairs[i] >> 4;
        out[2 * i] = palette ? palette[left] : left;
        out[2 * i + 1] = palette ? palette[right] : right;
    }
}

void machine_display(const Machine *machine, uint8_t colours[SCREEN_SIZE * SCREEN_SIZE]) {
    static const uint8_t UNCHANGED[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    uint8_t palette[16];
    for (int y = 0; y < SCREEN_SIZE; y++) {
        const uint8_t *pairs = machine->ram + RAM_SCREEN + y * SCREEN_SIZE / 2;
        if (y == 0 || machine->ram[DRAW_RASTER_MODE])
            row_palette(machine->ram, y, palette);
        if (memcmp(palette, UNCHANGED, sizeof palette) == 0)
            unpack_row(pairs, NULL, colours + y * SCREEN_SIZE);
        else
            unpack_row(pairs, palette, colours + y * SCREEN_SIZE);
    }
    if (draw_screen_mode(machine))
        apply_screen_mode(draw_screen_mode(machine), colours);
}
