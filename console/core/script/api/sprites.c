#include <stdlib.h>

#include "gfx/sprites.h"
#include "script/api/draw.h"

enum { SPRITE_COUNT = SHEET_TILES * SHEET_TILES };

static inline int draw_blit(lua_State *L, const Blit *blit) {
    Machine *machine = machine_of(L);
    Canvas screen = draw_screen(machine), sheet = draw_sheet(machine);
    Ink ink = draw_ink(machine);
    gfx_blit(&screen, &sheet, blit, &ink);
    return 0;
}

static inline int arg_tiles_in_pixels(lua_State *L, int index) {
    const Value *value = stack_value(L, index);
    bool is_one = value->tag == TAG_INTEGER && value->integer == 1;
    return is_one ? TILE_SIZE : number_to_int(arg_number(L, index) * TILE_SIZE);
}

static int api_spr(lua_State *L) {
    int count = stack_count(L), sprite = arg_int(L, 1);
    if (sprite < 0 || sprite >= SPRITE_COUNT)
        return 0;
    Point at = arg_screen_point(L, 2);
    int width = count >= 4 ? arg_tiles_in_pixels(L, 4) : TILE_SIZE;
    int height = count >= 5 ? arg_tiles_in_pixels(L, 5) : TILE_SIZE;
    Blit blit = {
        box_at(sprite % SHEET_TILES * TILE_SIZE, sprite / SHEET_TILES * TILE_SIZE, width, height),
        box_at(at.x, at.y, width, height),
        count >= 6 && lua_toboolean(L, 6),
        count >= 7 && lua_toboolean(L, 7),
    };
    return draw_blit(L, &blit);
}

static int api_sspr(lua_State *L) {
    Point from = arg_point(L, 1), size = arg_point(L, 3), at = arg_screen_point(L, 5);
    int width = arg_int_or(L, 7, size.x), height = arg_int_or(L, 8, size.y);
    Blit blit = {
        box_at(from.x, from.y, size.x, size.y),
        box_at(at.x + int_min(width, 0), at.y + int_min(height, 0), abs(width), abs(height)),
        lua_toboolean(L, 9) != (width < 0),
        lua_toboolean(L, 10) != (height < 0),
    };
    return draw_blit(L, &blit);
}

static int api_sget(lua_State *L) {
    lua_pushinteger(L, draw_read_sheet(machine_of(L), arg_point(L, 1)));
    return 1;
}

static int api_sset(lua_State *L) {
    Point at = arg_point(L, 1);
    Canvas sheet = draw_sheet(machine_of(L));
    if (box_holds(sheet.clip, at.x, at.y))
        canvas_set(&sheet, at.x, at.y, arg_int_or(L, 3, machine_of(L)->ram[DRAW_PEN]) & 15, 15);
    return 0;
}

/* The flags of the sprite that the first argument names, or NULL. */
static uint8_t *arg_flags(lua_State *L) {
    int sprite = arg_int(L, 1);
    return sprite >= 0 && sprite < SPRITE_COUNT ? machine_of(L)->ram + RAM_FLAGS + sprite : NULL;
}

static int arg_flag_bit(lua_State *L) {
    int flag = arg_int(L, 2);
    return flag >= 0 && flag < 8 ? 1 << flag : 0;
}

static int api_fget(lua_State *L) {
    const uint8_t *flags = arg_flags(L);
    int bits = flags ? *flags : 0;
    if (stack_count(L) >= 2)
        lua_pushboolean(L, bits & arg_flag_bit(L));
    else
        lua_pushinteger(L, bits);
    return 1;
}

static int api_fset(lua_State *L) {
    uint8_t *flags = arg_flags(L);
    if (!flags)
        return 0;
    if (stack_count(L) < 3)
        *flags = (uint8_t)arg_int(L, 2);
    else if (lua_toboolean(L, 3))
        *flags |= arg_flag_bit(L);
    else
        *flags &= ~arg_flag_bit(L);
    return 0;
}

static const ApiFunction FUNCTIONS[] = {
    {"spr", api_spr,
     "sprite: number, x?: number, y?: number, width?: number, height?: number, flip_x?: boolean, "
     "flip_y?: boolean",
     "",
     "Draws a sprite with its top left corner at `x`, `y`. The width and height count sprites, are "
     "1 by default, and may be fractions.",
     "spr(1, 60, 60)\nspr(2, 80, 52, 2, 2, true) -- 16×16 pixels, mirrored"},
    {"sspr", api_sspr,
     "sheet_x: number, sheet_y: number, sheet_width: number, sheet_height: number, x: number, y: "
     "number, width?: number, height?: number, flip_x?: boolean, flip_y?: boolean",
     "",
     "Draws a box of the sheet, stretched to `width` by `height`, which are its own size by "
     "default. All are in pixels. A negative width or height draws a mirror image to the left of "
     "`x` or above `y`.",
     "sspr(8, 0, 8, 8, 48, 48, 32, 32) -- sprite 1, four times the size"},
    {"sget", api_sget, "x: number, y: number", "colour: integer",
     "Returns the colour of a pixel of the sheet, or 0 beyond its edges.",
     "pset(64, 64, sget(8, 0))"},
    {"sset", api_sset, "x: number, y: number, colour?: number", "",
     "Sets a pixel of the sheet, to the pen's colour by default.",
     "sset(8, 0, 12)\nspr(1, 60, 60)"},
    {"fget", api_fget, "sprite: number, flag?: integer", "value: boolean|integer",
     "Returns whether a sprite has a flag, 0 to 7. Without `flag`, returns all eight as the bits "
     "of a number.",
     "if fget(mget(3, 4), 0) then print(\"a wall\") end"},
    {"fset", api_fset, "sprite: number, flag: integer, value?: boolean", "",
     "Sets or clears one of a sprite's flags, 0 to 7. `fset(sprite, bits)` sets all eight.",
     "fset(1, 2, true)\nassert(fget(1) == 4)"},
    {0},
};

const ApiGroup API_SPRITES = {
    "Sprites",
    "The sprite sheet is 128×128 pixels: sprites 0 to 255, each 8×8, in rows of 16. Colour 0 is "
    "transparent until `palt` says otherwise.",
    FUNCTIONS,
};
