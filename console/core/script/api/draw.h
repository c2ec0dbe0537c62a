/* The arguments that the drawing functions share. */
#pragma once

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

/* Makes the argument, if there is one, the pen's colour, with any fill pattern that it carries.
   Returns whether it asks for the outside of a shape to be filled. */
static inline bool arg_pen(lua_State *L, int index) {
    enum { HAS_FLAGS = 0x1000, INVERTED = HAS_FLAGS | 0x0800 };
    if (lua_gettop(L) < index)
        return false;
    Machine *machine = machine_of(L);
    int colour = arg_whole(L, index), allowed = machine->ram[DRAW_COLOUR_FLAGS];
    machine->ram[DRAW_PEN] = (uint8_t)colour;
    if (allowed & COLOUR_SETS_PATTERN && colour & HAS_FLAGS) {
        register_set16(machine, DRAW_PATTERN, (uint16_t)arg_fixed(L, index));
        machine->ram[DRAW_PATTERN_FLAGS] = colour >> 8 & 7;
    }
    return allowed & COLOUR_INVERTS && (colour & INVERTED) == INVERTED;
}
