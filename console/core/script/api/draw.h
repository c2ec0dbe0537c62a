/* The arguments and small steps that the drawing functions share. */
#pragma once

#include "gfx/shapes.h"
#include "machine/draw/registers.h"
#include "script/binding.h"

static inline Point arg_point(lua_State *L, int index) {
    return (Point){arg_int(L, index), arg_int(L, index + 1)};
}

/* Arguments `index` and `index + 1`, moved by the camera. */
static inline Point arg_screen_point(lua_State *L, int index) {
    return draw_to_screen(machine_of(L), arg_point(L, index));
}

static inline int push_point(lua_State *L, Point point) {
    lua_pushinteger(L, point.x);
    lua_pushinteger(L, point.y);
    return 2;
}

/* Returns whether the colour asks for the outside of a shape to be filled. `pattern` is its
   fraction, which counts only where the colour and the registers say so. */
static inline bool draw_set_pen(Machine *machine, int colour, uint16_t pattern) {
    enum { HAS_FLAGS = 0x1000, INVERTED = HAS_FLAGS | 0x0800 };
    int allowed = machine->ram[DRAW_COLOUR_FLAGS];
    machine->ram[DRAW_PEN] = (uint8_t)colour;
    if (allowed & COLOUR_SETS_PATTERN && colour & HAS_FLAGS) {
        register_set16(machine, DRAW_PATTERN, pattern);
        machine->ram[DRAW_PATTERN_FLAGS] = colour >> 8 & 7;
    }
    return allowed & COLOUR_INVERTS && (colour & INVERTED) == INVERTED;
}

/* Gives the pen the argument, if there is one. */
static inline bool arg_pen(lua_State *L, int index) {
    if (stack_count(L) < index)
        return false;
    Machine *machine = machine_of(L);
    bool may_have_pattern = machine->ram[DRAW_COLOUR_FLAGS] & COLOUR_SETS_PATTERN;
    return draw_set_pen(machine, arg_int(L, index),
                        may_have_pattern ? (uint16_t)arg_fixed(L, index) : 0);
}

static inline void draw_point(Machine *machine, Point at) {
    Canvas screen = draw_screen(machine);
    if (!box_holds(screen.clip, at.x, at.y))
        return;
    if (draw_pen_is_plain(machine))
        canvas_set(&screen, at.x, at.y, machine->ram[DRAW_PALETTE + (machine->ram[DRAW_PEN] & 15)],
                   15);
    else
        gfx_point(&screen, at.x, at.y, draw_brush(machine));
}

static inline int draw_read_screen(Machine *machine, Point at) {
    Canvas screen = draw_whole_screen(machine);
    return box_holds(screen.clip, at.x, at.y) ? canvas_get(&screen, at.x, at.y)
                                              : draw_outside_value(machine, DRAW_OUTSIDE_SCREEN);
}

static inline int draw_read_sheet(Machine *machine, Point at) {
    Canvas sheet = draw_sheet(machine);
    return box_holds(sheet.clip, at.x, at.y) ? canvas_get(&sheet, at.x, at.y)
                                             : draw_outside_value(machine, DRAW_OUTSIDE_SHEET);
}
