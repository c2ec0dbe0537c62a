#include "script/api/draw.h"

static int api_color(lua_State *L) {
    uint8_t *pen = machine_of(L)->ram + DRAW_PEN, old = *pen;
    *pen = DEFAULT_PEN;
    arg_pen(L, 1);
    lua_pushinteger(L, old);
    return 1;
}

static int api_camera(lua_State *L) {
    Machine *machine = machine_of(L);
    Point old = draw_camera(machine);
    register_set_point(machine, DRAW_CAMERA, &machine->draw.camera, arg_point(L, 1));
    return push_point(L, old);
}

static int api_clip(lua_State *L) {
    Machine *machine = machine_of(L);
    Box old = draw_clip(machine), box = WHOLE_SCREEN;
    if (lua_gettop(L) >= 4)
        box = box_at(arg_int(L, 1), arg_int(L, 2), arg_int(L, 3), arg_int(L, 4));
    machine_set_clip(machine, lua_toboolean(L, 5) ? box_overlap(box, old) : box);
    push_point(L, (Point){old.left, old.top});
    push_point(L, (Point){old.right - old.left, old.bottom - old.top});
    return 4;
}

/* Returns the old value. The draw palette keeps its transparency. */
static int set_palette_entry(Machine *machine, int which, int index, int value) {
    uint8_t *entry = machine_palette(machine, which) + (index & 15);
    int kept = which == 0 ? INK_TRANSPARENT_BITS : 0, old = *entry & ~kept;
    *entry = (uint8_t)((*entry & kept) | (value & ~kept));
    return old;
}

static bool is_palette(int which) {
    return which >= 0 && which < PALETTE_COUNT;
}

static void set_palette_from_table(lua_State *L, int which) {
    /* Key 16 is colour 0, so that a plain list can set them all. */
    for (int key = 0; key <= 16; key++) {
        if (lua_rawgeti(L, 1, key) != LUA_TNIL)
            set_palette_entry(machine_of(L), which, key, arg_int(L, -1));
        lua_pop(L, 1);
    }
}

static int api_pal(lua_State *L) {
    Machine *machine = machine_of(L);
    if (lua_istable(L, 1)) {
        if (is_palette(arg_int(L, 2)))
            set_palette_from_table(L, arg_int(L, 2));
        return 0;
    }
    if (lua_gettop(L) < 2) {
        for (int which = 0; which < PALETTE_COUNT; which++)
            if (lua_isnoneornil(L, 1) || arg_int(L, 1) == which)
                machine_reset_palette(machine, which);
        return 0;
    }
    int which = arg_int(L, 3);
    lua_pushinteger(
        L, is_palette(which) ? set_palette_entry(machine, which, arg_int(L, 1), arg_int(L, 2)) : 0);
    return 1;
}

/* Returns whether it was transparent. */
static bool set_transparent(Machine *machine, int colour, bool transparent) {
    uint8_t *entry = machine->ram + DRAW_PALETTE + (colour & 15);
    bool old = *entry & INK_TRANSPARENT_BITS;
    *entry = (*entry & 15) | transparent << 4;
    return old;
}

static int api_palt(lua_State *L) {
    Machine *machine = machine_of(L);
    if (lua_gettop(L) >= 2) {
        lua_pushboolean(L, set_transparent(machine, arg_int(L, 1), lua_toboolean(L, 2)));
        return 1;
    }
    uint32_t bits = (uint32_t)arg_int_or(L, 1, 0x8000), old = 0;
    for (int colour = 0; colour < 16; colour++)
        old = old << 1 | set_transparent(machine, colour, bits >> (15 - colour) & 1);
    push_fixed(L, old << 16);
    return 1;
}

/* fillp() has the flags just after the binary point, in the reverse of the register's order. */
static uint32_t reverse_flags(uint32_t flags) {
    return (flags & 1) << 2 | (flags & 2) | (flags >> 2 & 1);
}

static int api_fillp(lua_State *L) {
    Machine *machine = machine_of(L);
    uint8_t *flags = machine->ram + DRAW_PATTERN_FLAGS;
    uint32_t bits = arg_fixed(L, 1);
    push_fixed(L, (uint32_t)draw_pattern(machine) << 16 | reverse_flags(*flags) << 13);
    register_set16(machine, DRAW_PATTERN, (int)(bits >> 16));
    *flags = (uint8_t)reverse_flags(bits >> 13);
    return 1;
}

static int api_reset(lua_State *L) {
    Machine *machine = machine_of(L);
    machine_reset_drawing(machine);
    /* PICO-8 reseeds from entropy. A seed from the generator keeps runs repeatable. */
    machine_seed_random(machine, machine_random(machine));
    for (int player = 0; player < PLAYER_COUNT; player++)
        machine->ram[RAM_BUTTONS + player] =
            machine->input.now.buttons[player] | machine->input.seen.pressed[player];
    return 0;
}

static const ApiFunction FUNCTIONS[] = {
    {"color", api_color, "colour?: number", "old: integer",
     "Sets the pen's colour, 6 by default. Adding 16 times a second colour sets the one that "
     "`fillp` mixes in.",
     "color(8)\ncircfill(64, 64, 10)"},
    {"camera", api_camera, "x?: number, y?: number", "old_x: integer, old_y: integer",
     "Sets the position that appears at the top left of the screen, 0, 0 by default.",
     "local player = {x = 300, y = 80}\ncamera(player.x - 64, player.y - 64)\ncircfill(player.x, "
     "player.y, 3, 8)\ncamera()"},
    {"clip", api_clip,
     "x?: number, y?: number, width?: number, height?: number, within_old?: boolean",
     "old_x: integer, old_y: integer, old_width: integer, old_height: integer",
     "Limits drawing to a box on the screen, which the camera does not move. With `within_old`, it "
     "keeps only what was inside the old box too. `clip()` allows the whole screen.",
     "clip(0, 0, 128, 64)\ncircfill(64, 64, 30, 9)\nclip()"},
    {"pal", api_pal, "from?: number|table<integer, number>, to?: number, palette?: integer",
     "old: integer?",
     "Replaces one colour with another. Palette 0, the default, changes what is drawn from now on. "
     "Palette 1 changes how the whole screen is shown, and also takes the colours 128 to 143. "
     "Palette 2 holds pairs of colours for `fillp`. `pal(table, [palette])` replaces each key with "
     "its value, and key 16 is colour 0. `pal(palette)` restores one palette, and `pal()` all "
     "three; either way, palette 0 regains its default transparency.",
     "pal(8, 12)\ncircfill(64, 64, 10, 8) -- blue\npal()\npal({[0] = 129}, 1) -- black is shown as "
     "dark blue"},
    {"palt", api_palt, "colour?: number, transparent?: boolean", "old: boolean|integer",
     "Sets whether `spr`, `sspr`, `map` and `tline` skip a colour. `palt(bits)` sets all 16, with "
     "0x8000 for colour 0. `palt()` makes only colour 0 transparent.",
     "palt(0, false)\npalt(14, true)\nspr(1, 60, 60)\npalt()"},
    {"fillp", api_fillp, "pattern?: number", "old: number",
     "Sets the 4×4 pattern that shapes are drawn with: 16 bits in reading order from the highest, "
     "or 0, the default, for none. Set bits take the pen's second colour. Add 0.5 to leave them "
     "undrawn, 0.25 to pattern sprites with palette 2, and 0.125 to take shapes' colours from it "
     "too.",
     "fillp(0x5a5a)\nrectfill(0, 0, 127, 63, 1 + 16 * 12)\nfillp()"},
    {"reset", api_reset, "", "",
     "Restores the palettes, pen, camera, clipping box, fill pattern and the other registers from "
     "0x5f00 to 0x5f7f. The text cursor stays, and `rnd` takes a new seed from its own sequence.",
     "camera(10, 10)\npal(7, 8)\nreset()"},
    {0},
};

const ApiGroup API_DRAW_STATE = {
    "Draw state",
    "These settings last from frame to frame. Each function returns the setting that it replaced, "
    "in a form that it accepts.",
    FUNCTIONS,
};
