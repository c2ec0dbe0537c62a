#include "script/api/draw.h"

static int api_mget(lua_State *L) {
    Tilemap map = draw_map(machine_of(L));
    lua_pushinteger(L, tilemap_get(&map, arg_int(L, 1), arg_int(L, 2)));
    return 1;
}

static int api_mset(lua_State *L) {
    Tilemap map = draw_map(machine_of(L));
    uint8_t *cell = tilemap_cell(&map, arg_int(L, 1), arg_int(L, 2));
    if (cell)
        *cell = (uint8_t)arg_int(L, 3);
    return 0;
}

static Tileset arg_tileset(lua_State *L, int layers_index) {
    Machine *machine = machine_of(L);
    return (Tileset){draw_sheet(machine), machine->ram + RAM_FLAGS,
                     (uint8_t)arg_int(L, layers_index),
                     machine->ram[DRAW_OPTIONS] & OPTION_DRAW_TILE_ZERO};
}

static int api_map(lua_State *L) {
    Machine *machine = machine_of(L);
    Tilemap map = draw_map(machine);
    Point cell = arg_point(L, 1);
    /* Unlike other sizes, these take their defaults for nil too. */
    int width = lua_isnoneornil(L, 5) ? map.width - int_min(cell.x, 0) : arg_int(L, 5);
    int height = lua_isnoneornil(L, 6) ? map.height - int_min(cell.y, 0) : arg_int(L, 6);
    Canvas screen = draw_screen(machine);
    Tileset tiles = arg_tileset(L, 7);
    Ink ink = draw_ink(machine);
    gfx_map(&screen, &map, &tiles, box_at(cell.x, cell.y, width, height), arg_screen_point(L, 3),
            &ink);
    return 0;
}

/* `axis` is 0 for x and 1 for y. */
static TextureAxis arg_texture_axis(lua_State *L, int axis, uint32_t default_step) {
    const uint8_t *ram = machine_of(L)->ram;
    uint32_t cells = ram[DRAW_TEXTURE_SIZE + axis] ? ram[DRAW_TEXTURE_SIZE + axis] : 256;
    return (TextureAxis){
        .start = arg_fixed(L, 5 + axis),
        .step = stack_count(L) >= 7 + axis ? arg_fixed(L, 7 + axis) : default_step,
        .mask = cells * TILE_SIZE - 1,
        .offset = ram[DRAW_TEXTURE_OFFSET + axis] * TILE_SIZE,
    };
}

static int api_tline(lua_State *L) {
    Machine *machine = machine_of(L);
    if (stack_count(L) == 1) {
        machine->draw.texture_bits = int_clamp(arg_int(L, 1), 0, 31);
        return 0;
    }
    int bits = machine->draw.texture_bits;
    Texture texture = {arg_texture_axis(L, 0, 1u << bits), arg_texture_axis(L, 1, 0), bits};
    Canvas screen = draw_screen(machine);
    Tilemap map = draw_map(machine);
    Tileset tiles = arg_tileset(L, 9);
    Ink ink = draw_ink(machine);
    gfx_textured_line(&screen, &map, &tiles, arg_screen_point(L, 1), arg_screen_point(L, 3),
                      &texture, &ink);
    return 0;
}

#define MAP_PARAMETERS                                                                             \
    "cell_x?: number, cell_y?: number, x?: number, y?: number, width?: number, height?: number, "  \
    "layers?: integer"

static const ApiFunction FUNCTIONS[] = {
    {"map", api_map, MAP_PARAMETERS, "",
     "Draws `width` by `height` cells of the map, from the cell `cell_x`, `cell_y`, with their top "
     "left corner at the pixel `x`, `y`. By default it draws the whole map at 0, 0. With `layers`, "
     "it draws only sprites that have one of those flag bits.",
     "camera(40, 0)\nmap()\nmap(0, 0, 0, 0, 16, 16, 1 << 2) -- again, only sprites with flag 2"},
    {"mapdraw", api_map, MAP_PARAMETERS, "", "An older name for `map`.",
     "mapdraw(0, 0, 0, 0, 16, 16)"},
    {"mget", api_mget, "cell_x: number, cell_y: number", "sprite: integer",
     "Returns the sprite in a cell, or 0 beyond the map's edges.",
     "local x, y = 100, 36 -- in pixels\nprint(mget(x / 8, y / 8))"},
    {"mset", api_mset, "cell_x: number, cell_y: number, sprite: number", "",
     "Puts a sprite, 0 to 255, in a cell.", "mset(3, 4, 17)\nassert(mget(3, 4) == 17)"},
    {"tline", api_tline,
     "x0: number, y0?: number, x1?: number, y1?: number, map_x?: number, map_y?: number, step_x?: "
     "number, step_y?: number, layers?: integer",
     "",
     "Draws a line in colours read from the map, starting at `map_x`, `map_y` and moving by "
     "`step_x`, `step_y` for each pixel. These count cells; the step is one pixel to the right, "
     "1/8 and 0, by default. `layers` is as for `map`. `tline(16)` makes them count pixels, which "
     "is more precise, and `tline(13)` cells again.",
     "for y = 64, 127 do -- a floor in perspective\n  local depth = 64 / (y - 62)\n  tline(0, y, "
     "127, y, 8 - depth, depth, depth / 64, 0)\nend"},
    {0},
};

const ApiGroup API_MAP = {
    "Map",
    "The map is a grid of sprite numbers, 128 cells wide and 256 high (64 high in PICO-8 carts). A "
    "cell that holds 0 is empty.",
    FUNCTIONS,
};
