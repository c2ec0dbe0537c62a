#include <stdlib.h>

#include "gfx/shapes.h"
#include "script/api/draw.h"

static int api_cls(lua_State *L) {
    machine_clear_screen(machine_of(L), arg_int(L, 1));
    return 0;
}

static int api_pset(lua_State *L) {
    Point at = arg_screen_point(L, 1);
    arg_pen(L, 3);
    draw_point(machine_of(L), at);
    return 0;
}

static int api_pget(lua_State *L) {
    lua_pushinteger(L, draw_read_screen(machine_of(L), arg_screen_point(L, 1)));
    return 1;
}

static bool at_limit(Point point) {
    return abs(point.x) == ARG_INT_MAX || abs(point.y) == ARG_INT_MAX;
}

/* Slides an end along its line until it is in range: clamping would change the slope. */
static Point end_in_range(const double end[2], const double other[2]) {
    double span[2] = {end[0] - other[0], end[1] - other[1]}, moved[2] = {end[0], end[1]};
    int along = fabs(span[1]) > fabs(span[0]), across = !along;
    if (fabs(end[along]) > ARG_INT_MAX && isnormal(span[along])) {
        const double *nearer = fabs(end[along]) < fabs(other[along]) ? end : other;
        moved[along] = copysign(ARG_INT_MAX, end[along]);
        moved[across] =
            round(nearer[across] + (moved[along] - nearer[along]) * (span[across] / span[along]));
    }
    return (Point){number_to_int(moved[0]), number_to_int(moved[1])};
}

/* Reads again the ends of a line that reach too far. `from` is an argument unless `continued`. */
static void arg_long_line(lua_State *L, bool continued, Point *from, Point *to) {
    int last = continued ? 1 : 3;
    double start[2] = {continued ? from->x : floor(arg_number(L, 1)),
                       continued ? from->y : floor(arg_number(L, 2))};
    double end[2] = {floor(arg_number(L, last)), floor(arg_number(L, last + 1))};
    *from = end_in_range(start, end);
    *to = end_in_range(end, start);
}

static int api_line(lua_State *L) {
    Machine *machine = machine_of(L);
    int count = stack_count(L);
    if (count < 2) {
        arg_pen(L, 1);
        machine->ram[DRAW_LINE_IS_NEW] = 1;
        return 0;
    }
    bool continued = count < 4;
    Point from = continued ? register_get_point(machine, DRAW_LINE_END, machine->draw.line_end)
                           : arg_point(L, 1);
    Point to = arg_point(L, continued ? 1 : 3);
    if (at_limit(from) || at_limit(to))
        arg_long_line(L, continued, &from, &to);
    arg_pen(L, continued ? 3 : 5);
    if (!continued || !machine->ram[DRAW_LINE_IS_NEW]) {
        Canvas screen = draw_screen(machine);
        gfx_line(&screen, draw_to_screen(machine, from), draw_to_screen(machine, to),
                 draw_brush(machine));
    }
    machine->ram[DRAW_LINE_IS_NEW] = 0;
    register_set_point(machine, DRAW_LINE_END, &machine->draw.line_end, to);
    return 0;
}

static inline int draw_shape(lua_State *L, Box box, int radius, bool filled, int colour_index) {
    ShapePart fill = arg_pen(L, colour_index) ? SHAPE_OUTSIDE : SHAPE_INSIDE;
    Canvas screen = draw_screen(machine_of(L));
    Brush brush = draw_brush(machine_of(L));
    if (filled && fill == SHAPE_INSIDE && radius == 0)
        gfx_fill(&screen, box, brush);
    else
        gfx_shape(&screen, box, radius, radius, filled ? fill : SHAPE_OUTLINE, brush);
    return 0;
}

static inline Box arg_corners(lua_State *L) {
    return box_between(arg_screen_point(L, 1), arg_screen_point(L, 3));
}

static int api_rect(lua_State *L) {
    return draw_shape(L, arg_corners(L), 0, false, 5);
}

static int api_rectfill(lua_State *L) {
    return draw_shape(L, arg_corners(L), 0, true, 5);
}

static int api_oval(lua_State *L) {
    return draw_shape(L, arg_corners(L), GFX_RANGE, false, 5);
}

static int api_ovalfill(lua_State *L) {
    return draw_shape(L, arg_corners(L), GFX_RANGE, true, 5);
}

static int draw_circle(lua_State *L, bool filled) {
    Point centre = arg_screen_point(L, 1);
    int radius = arg_int_or(L, 3, 4);
    int size = 2 * radius + 1;
    if (machine_of(L)->ram[DRAW_OPTIONS] & OPTION_EVEN_CIRCLES && is_pico8(L) && radius >= 0)
        size += arg_number(L, 3) - radius >= 0.5;
    return draw_shape(L, box_at(centre.x - radius, centre.y - radius, size, size), radius, filled,
                      4);
}

static int api_circ(lua_State *L) {
    return draw_circle(L, false);
}

static int api_circfill(lua_State *L) {
    return draw_circle(L, true);
}

static int draw_rounded(lua_State *L, bool filled) {
    Point at = arg_screen_point(L, 1), size = arg_point(L, 3);
    int radius = int_min(arg_int(L, 5), (int_min(size.x, size.y) - 1) / 2);
    return draw_shape(L, box_at(at.x, at.y, size.x, size.y), radius, filled, 6);
}

static int api_rrect(lua_State *L) {
    return draw_rounded(L, false);
}

static int api_rrectfill(lua_State *L) {
    return draw_rounded(L, true);
}

#define CORNERS "x0: number, y0: number, x1: number, y1: number, colour?: number"
#define CIRCLE "x: number, y: number, radius?: number, colour?: number"
#define ROUNDED                                                                                    \
    "x: number, y: number, width: number, height: number, radius?: number, colour?: number"

static const ApiFunction FUNCTIONS[] = {
    {"cls", api_cls, "colour?: number", "",
     "Fills the screen with a colour, 0 by default, whatever the draw palette holds. It also "
     "resets the clipping box and moves the text cursor to 0, 0.",
     "cls(1)"},
    {"pset", api_pset, "x: number, y: number, colour?: number", "", "Draws one pixel.",
     "for i = 1, 50 do pset(rnd(128), rnd(128), 7) end"},
    {"pget", api_pget, "x: number, y: number", "colour: integer",
     "Returns the colour of a pixel, 0 to 15, or 0 if it is off the screen.",
     "pset(10, 20, 8)\nassert(pget(10, 20) == 8)"},
    {"line", api_line, "x0?: number, y0?: number, x1?: number, y1?: number, colour?: number", "",
     "Draws a line, with both its ends. `line(x, y, [colour])` goes on from the end of the last "
     "line. After `line()` or `line(colour)`, the next such call only sets where to start.",
     "line(10, 100, 64, 20, 12)\nline(118, 100)\nline(10, 100)"},
    {"rect", api_rect, CORNERS, "",
     "Draws the outline of a rectangle through two opposite corners.", "rect(0, 0, 127, 127, 7)"},
    {"rectfill", api_rectfill, CORNERS, "", "Fills a rectangle, with both the given corners.",
     "rectfill(0, 100, 127, 127, 3)"},
    {"rrect", api_rrect, ROUNDED, "",
     "Draws the outline of a rectangle with round corners, from its top left corner and its size. "
     "The radius is 0 by default, and is limited to what fits.",
     "rrect(24, 50, 80, 28, 4, 7)"},
    {"rrectfill", api_rrectfill, ROUNDED, "", "Fills the shape that `rrect` outlines.",
     "rrectfill(24, 50, 80, 28, 4, 1)"},
    {"circ", api_circ, CIRCLE, "",
     "Draws the outline of a circle, `2 * radius + 1` pixels across. The radius is 4 by default; a "
     "negative one draws nothing.",
     "circ(64, 64, 20, 12)"},
    {"circfill", api_circfill, CIRCLE, "", "Fills the shape that `circ` outlines.",
     "circfill(100, 24, 10, 10)"},
    {"oval", api_oval, CORNERS, "", "Draws the outline of the ellipse that fits a rectangle.",
     "oval(24, 50, 103, 77, 14)"},
    {"ovalfill", api_ovalfill, CORNERS, "", "Fills the shape that `oval` outlines.",
     "ovalfill(54, 100, 73, 105, 5)"},
    {0},
};

const ApiGroup API_SHAPES = {
    "Shapes",
    "Positions are in pixels from the top left, and are rounded down. A `colour` argument becomes "
    "the pen's colour, which is the default for the next call. Shapes follow the camera, the "
    "clipping box, the draw palette and the fill pattern; [Drawing](drawing.md) has the details.",
    FUNCTIONS,
};
