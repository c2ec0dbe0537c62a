#include "machine/draw/state.h"

#include <string.h>

#include "machine/draw/registers.h"

uint8_t *machine_palette(Machine *machine, int which) {
    static const int ADDRESSES[PALETTE_COUNT] = {DRAW_PALETTE, DRAW_SCREEN_PALETTE,
                                                 DRAW_SECOND_PALETTE};
    return machine->ram + ADDRESSES[which];
}

void machine_reset_palette(Machine *machine, int which) {
    static const uint8_t DEFAULTS[PALETTE_COUNT][16] = {
        {0x10, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        /* Each colour with a darker one. */
        {0x00, 0x01, 0x12, 0x13, 0x24, 0x15, 0xd6, 0x67, 0x48, 0x49, 0x9a, 0x3b, 0xdc, 0x5d, 0x8e,
         0xef},
    };
    memcpy(machine_palette(machine, which), DEFAULTS[which], sizeof DEFAULTS[which]);
}

void machine_set_clip(Machine *machine, Box box) {
    uint8_t *clip = machine->ram + DRAW_CLIP;
    clip[0] = (uint8_t)int_clamp(box.left, 0, SCREEN_SIZE);
    clip[1] = (uint8_t)int_clamp(box.top, 0, SCREEN_SIZE);
    clip[2] = (uint8_t)int_clamp(box.right, clip[0], SCREEN_SIZE);
    clip[3] = (uint8_t)int_clamp(box.bottom, clip[1], SCREEN_SIZE);
}

void machine_clear_screen(Machine *machine, int colour) {
    memset(draw_whole_screen(machine).pixels, (colour & 15) * 0x11, SCREEN_BYTES);
    machine_set_clip(machine, WHOLE_SCREEN);
    draw_set_cursor(machine, (Point){0, 0});
    draw_set_margin(machine, 0);
}

void machine_reset_drawing(Machine *machine) {
    uint8_t *ram = machine->ram;
    /* The text cursor and its margin stay, as do the random state and the buttons. */
    memset(ram + DRAW_CAMERA, 0, RAM_RANDOM - DRAW_CAMERA);
    memset(ram + DRAW_SHEET_PAGE, 0, DRAW_END - DRAW_SHEET_PAGE);
    for (int which = 0; which < PALETTE_COUNT; which++)
        machine_reset_palette(machine, which);
    machine_set_clip(machine, WHOLE_SCREEN);
    ram[DRAW_PEN] = DEFAULT_PEN;
    ram[DRAW_SCREEN_PAGE] = RAM_SCREEN >> 8;
    ram[DRAW_MAP_PAGE] = (uint8_t)(machine->draw.map_page ? machine->draw.map_page : RAM_MAP >> 8);
    ram[DRAW_MAP_WIDTH] = 128;
    ram[DRAW_PLANES] = 0xff;
    machine->draw.camera = machine->draw.line_end = (Point){0, 0};
    machine->draw.texture_bits = DEFAULT_TEXTURE_BITS;
}

int machine_video_address(const Machine *machine, int page_register) {
    int address = machine->ram[page_register] << 8, map = machine->ram[DRAW_MAP_PAGE] << 8;
    bool clear_of_map = map < RAM_UPPER || address + SCREEN_BYTES <= map;
    if (address == RAM_GFX || address == RAM_SCREEN ||
        (address >= RAM_UPPER && address % SCREEN_BYTES == 0 && clear_of_map))
        return address;
    return page_register == DRAW_SHEET_PAGE ? RAM_GFX : RAM_SCREEN;
}

Tilemap draw_map(Machine *machine) {
    enum { SHARED = 0x1000, LOWER_END = 0x3000 };
    uint8_t *ram = machine->ram;
    int start = ram[DRAW_MAP_PAGE] << 8;
    if (start >= LOWER_END && start < LOWER_END + SHARED)
        start += SHARED - LOWER_END;
    else if (start < SHARED || (start >= LOWER_END && start < RAM_UPPER))
        start = RAM_MAP;
    int split = (start < RAM_UPPER ? LOWER_END : RAM_SIZE) - start;
    /* A map in the usual place goes on into the half of the sprite sheet that it shares. */
    int size = start >= RAM_MAP && start < RAM_UPPER ? split + RAM_MAP - SHARED : split;
    int width = ram[DRAW_MAP_WIDTH] ? ram[DRAW_MAP_WIDTH] : 256;
    return (Tilemap){ram + start, ram + SHARED, split,
                     width,       size / width, draw_outside_value(machine, DRAW_OUTSIDE_MAP)};
}

Brush draw_patterned_brush(const Machine *machine) {
    const uint8_t *ram = machine->ram;
    int flags = ram[DRAW_PATTERN_FLAGS], first = ram[DRAW_PALETTE + (ram[DRAW_PEN] & 15)] & 15;
    int pair = flags & PATTERN_SECOND_PALETTE
                   ? ram[DRAW_SECOND_PALETTE + first]
                   : first | ram[DRAW_PALETTE + (ram[DRAW_PEN] >> 4)] << 4;
    Brush brush = brush_patterned(pair, draw_pattern(machine), flags & PATTERN_SEE_THROUGH);
    return brush_on_planes(brush, ram[DRAW_PLANES]);
}
