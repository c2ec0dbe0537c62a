#include "machine/draw/print.h"
#include "script/api/draw.h"
#include "script/api/numbered.h"
#include "script/sandbox/sandbox.h"

static void place_cursor(Machine *machine, Point at) {
    draw_set_cursor(machine, at);
    draw_set_margin(machine, at.x);
}

/* Returns false at the end, and true when a PICO-8 cart's text asks for a flip. */
static bool print_until_flip(lua_State *L, Printer *printer) {
    while (!printer->flips_due || !is_pico8(L) || !lua_isyieldable(L)) {
        if (!printer_continue(printer))
            return false;
        if (printer->notes.data && is_pico8(L))
            numbered_play_notes(L, printer->notes);
        printer->notes.data = NULL;
        script_poll(L);
    }
    printer->flips_due--;
    return true;
}

/* The stack holds the text, and then the printer. */
static int resume_print(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    Printer *printer = lua_touserdata(L, 2);
    return print_until_flip(L, printer) ? script_flip_then(L, resume_print)
                                        : push_point(L, printer->extent);
}

static int api_print(lua_State *L) {
    int count = lua_gettop(L);
    if (count == 0)
        return 0;
    /* This comes first, because a __tostring metamethod may itself draw. */
    Span text;
    text.data = script_push_text(L, 1, &text.size);
    lua_replace(L, 1);
    bool placed = count >= 3;
    if (placed)
        place_cursor(machine_of(L), arg_point(L, 2));
    arg_pen(L, placed ? 4 : 2);
    Printer printer;
    printer_start(&printer, machine_of(L), text, !placed);
    if (!print_until_flip(L, &printer))
        return push_point(L, printer.extent);
    lua_settop(L, 1);
    *(Printer *)lua_newuserdatauv(L, sizeof printer, 0) = printer;
    return script_flip_then(L, resume_print);
}

static int api_cursor(lua_State *L) {
    Machine *machine = machine_of(L);
    Point old = draw_cursor(machine);
    int old_pen = machine->ram[DRAW_PEN];
    place_cursor(machine, arg_point(L, 1));
    arg_pen(L, 3);
    push_point(L, old);
    lua_pushinteger(L, old_pen);
    return 3;
}

static const ApiFunction FUNCTIONS[] = {
    {"print", api_print, "value: any, x?: number, y?: number, colour?: number",
     "right: integer, bottom: integer",
     "Draws a value as text with its top left corner at `x`, `y`, and returns how far right and "
     "down it reached. `print(value, [colour])` draws at the cursor, and scrolls the screen when "
     "it is full. Either way the cursor moves to the next line.",
     "local title = \"press ❎ to start\"\nlocal width = print(title, 0, -20) -- off the screen, to "
     "measure it\nprint(title, 64 - width / 2, 60, 7)"},
    {"cursor", api_cursor, "x?: number, y?: number, colour?: number",
     "old_x: integer, old_y: integer, old_colour: integer",
     "Moves the text cursor, to 0, 0 by default. Later lines start at the same `x`.",
     "cursor(20, 40, 11)\nprint(\"one\")\nprint(\"two\")"},
    {0},
};

const ApiGroup API_PRINT = {
    "Printing",
    "A letter takes 4×6 pixels, and a symbol or kana 8×6. [Drawing](drawing.md#text) lists the "
    "glyphs, and the control codes for colour, size and position.",
    FUNCTIONS,
};
