/* The drawing registers, read as the values that gfx/ takes. They are read for every call, because
   a cart may poke them at any time, so the common cases are inline. */
#pragma once

#include "gfx/brush.h"
#include "gfx/tilemap.h"
#include "machine/machine.h"

#define WHOLE_SCREEN ((Box){0, 0, SCREEN_SIZE, SCREEN_SIZE})

static inline uint16_t register_get16(const Machine *machine, int address) {
    return (uint16_t)(machine->ram[address] | machine->ram[address + 1] << 8);
}

static inline void register_set16(Machine *machine, int address, int value) {
    machine->ram[address] = (uint8_t)value;
    machine->ram[address + 1] = (uint8_t)(value >> 8);
}

/* Two 16-bit registers, or the wider position that was stored in them. */
static inline Point register_get_point(const Machine *machine, int address, Point stored) {
    int16_t x = (int16_t)register_get16(machine, address);
    int16_t y = (int16_t)register_get16(machine, address + 2);
    return (Point){x == (int16_t)stored.x ? stored.x : x, y == (int16_t)stored.y ? stored.y : y};
}

static inline void register_set_point(Machine *machine, int address, Point *stored, Point point) {
    register_set16(machine, address, point.x);
    register_set16(machine, address + 2, point.y);
    *stored = point;
}

/* The same for one byte. */
static inline int register_get_wide(const Machine *machine, int address, int stored) {
    return machine->ram[address] == (uint8_t)stored ? stored : machine->ram[address];
}

static inline Point draw_camera(const Machine *machine) {
    return register_get_point(machine, DRAW_CAMERA, machine->draw.camera);
}

static inline Point draw_to_screen(const Machine *machine, Point world) {
    Point camera = draw_camera(machine);
    return (Point){world.x - camera.x, world.y - camera.y};
}

static inline Point draw_cursor(const Machine *machine) {
    return (Point){register_get_wide(machine, DRAW_CURSOR, machine->draw.cursor.x),
                   register_get_wide(machine, DRAW_CURSOR + 1, machine->draw.cursor.y)};
}

static inline void draw_set_cursor(Machine *machine, Point cursor) {
    machine->ram[DRAW_CURSOR] = (uint8_t)cursor.x;
    machine->ram[DRAW_CURSOR + 1] = (uint8_t)cursor.y;
    machine->draw.cursor = cursor;
}

static inline int draw_margin(const Machine *machine) {
    return register_get_wide(machine, DRAW_MARGIN, machine->draw.margin);
}

static inline void draw_set_margin(Machine *machine, int x) {
    machine->ram[DRAW_MARGIN] = (uint8_t)x;
    machine->draw.margin = x;
}

static inline Canvas draw_video(Machine *machine, int page_register, int usual_address) {
    int address = machine->ram[page_register] == usual_address >> 8
                      ? usual_address
                      : machine_video_address(machine, page_register);
    return canvas_of(machine->ram + address, SCREEN_SIZE, SCREEN_SIZE);
}

static inline Canvas draw_sheet(Machine *machine) {
    return draw_video(machine, DRAW_SHEET_PAGE, RAM_GFX);
}

static inline Canvas draw_whole_screen(Machine *machine) {
    return draw_video(machine, DRAW_SCREEN_PAGE, RAM_SCREEN);
}

/* PICO-8 ignores the bits between the flips and the stretches. */
static inline int draw_screen_mode(const Machine *machine) {
    return machine->ram[DRAW_SCREEN_MODE] & (machine->is_pico8 ? 0x87 : 0xff);
}

static inline Box draw_clip(const Machine *machine) {
    const uint8_t *clip = machine->ram + DRAW_CLIP;
    return (Box){clip[0], clip[1], int_min(clip[2], SCREEN_SIZE), int_min(clip[3], SCREEN_SIZE)};
}

/* The screen, clipped. */
static inline Canvas draw_screen(Machine *machine) {
    Canvas screen = draw_whole_screen(machine);
    screen.clip = draw_clip(machine);
    return screen;
}

/* What a read beyond the edge gives: `address` is one of DRAW_OUTSIDE_*. */
static inline uint8_t draw_outside_value(const Machine *machine, int address) {
    return machine->ram[DRAW_OPTIONS] & OPTION_OUTSIDE_VALUES ? machine->ram[address] : 0;
}

Tilemap draw_map(Machine *machine);

static inline uint16_t draw_pattern(const Machine *machine) {
    return register_get16(machine, DRAW_PATTERN);
}

/* One colour through the draw palette, as text is drawn. */
static inline Brush draw_solid_brush(const Machine *machine, int colour) {
    Brush brush = brush_solid(machine->ram[DRAW_PALETTE + (colour & 15)]);
    uint8_t planes = machine->ram[DRAW_PLANES];
    return planes == 0xff ? brush : brush_on_planes(brush, planes);
}

Brush draw_patterned_brush(const Machine *machine);

/* Whether the pen paints one colour, in every bit of every pixel. */
static inline bool draw_pen_is_plain(const Machine *machine) {
    return !draw_pattern(machine) && machine->ram[DRAW_PLANES] == 0xff &&
           !(machine->ram[DRAW_PATTERN_FLAGS] & PATTERN_SECOND_PALETTE);
}

/* The pen with the fill pattern, as shapes are drawn. */
static inline Brush draw_brush(const Machine *machine) {
    if (draw_pattern(machine) || machine->ram[DRAW_PATTERN_FLAGS] & PATTERN_SECOND_PALETTE)
        return draw_patterned_brush(machine);
    return draw_solid_brush(machine, machine->ram[DRAW_PEN]);
}

/* Valid until the registers change. */
static inline Ink draw_ink(Machine *machine) {
    const uint8_t *ram = machine->ram;
    int flags = ram[DRAW_PATTERN_FLAGS];
    ink_palette_set(&machine->draw.palette, ram + DRAW_PALETTE);
    return (Ink){&machine->draw.palette, ram[DRAW_PLANES],
                 flags & PATTERN_ON_SPRITES ? ram + DRAW_SECOND_PALETTE : NULL,
                 draw_pattern(machine), flags & PATTERN_SEE_THROUGH};
}
