/* Turned sprites, triangles, polygons, further pictures and the cart's colours. */
#include <stdio.h>
#include <stdlib.h>

#include "decode/palette_file.h"
#include "decode/picture.h"
#include "gfx/shapes.h"
#include "script/api/art.h"

enum { SHEET_IN_RAM = -1 };

/* A part of a picture, cut into sprites. */
typedef struct PictureHandle {
    const ApiClass *class;
    int place; /* among the art's pictures */
    Box part;
    Point sprite_size;
} PictureHandle;

static const PictureHandle THE_SHEET = {
    &PICTURE_CLASS, SHEET_IN_RAM, {0, 0, SCREEN_SIZE, SCREEN_SIZE}, {TILE_SIZE, TILE_SIZE}};

static inline Picture picture_of(lua_State *L, const PictureHandle *handle) {
    Picture picture = handle->place == SHEET_IN_RAM ? (Picture){draw_sheet(machine_of(L)), NULL}
                                                    : art_of(L)->pictures[handle->place]->picture;
    picture.colours.clip = handle->part;
    return picture;
}

static inline Ink ink_for(lua_State *L, const Picture *picture) {
    uint8_t entries[CART_COLOURS];
    return picture->solid ? draw_solid_ink(machine_of(L), entries) : draw_ink(machine_of(L));
}

/* Unlike in PICO-8's functions, nil takes the default, so that an argument can be skipped. */
static inline double arg_or(lua_State *L, int index, int count, double fallback) {
    return index > count || lua_isnil(L, index) ? fallback : arg_number(L, index);
}

/* The sprite's number is at `index`, and how many are drawn across and down at `size_index`. */
static inline Box arg_sprites(lua_State *L, const PictureHandle *handle, int index, int size_index,
                              int count) {
    Point size = handle->sprite_size;
    Box part = handle->part;
    int sprite = arg_int(L, index), columns = (part.right - part.left) / size.x;
    if (sprite < 0 || !columns || sprite / columns >= (part.bottom - part.top) / size.y)
        return (Box){0};
    return box_at(part.left + sprite % columns * size.x, part.top + sprite / columns * size.y,
                  number_to_int(arg_or(L, size_index, count, 1) * size.x),
                  number_to_int(arg_or(L, size_index + 1, count, 1) * size.y));
}

static inline int draw_posed(lua_State *L, const PictureHandle *handle, Box from,
                             const Pose *pose) {
    Canvas screen = draw_screen(machine_of(L));
    Picture picture = picture_of(L, handle);
    Ink ink = ink_for(L, &picture);
    gfx_picture_posed(&screen, &picture, from, pose, &ink);
    return 0;
}

static int draw_turned(lua_State *L, const PictureHandle *handle, int first) {
    enum { SPRITE, X, TURNS = 3, SCALE, WIDTH, FLIPS = 7, PIVOT_X = 9, PIVOT_Y, SCALE_Y };
    int count = lua_gettop(L);
    Box from = arg_sprites(L, handle, first + SPRITE, first + WIDTH, count);
    if (box_is_empty(from))
        return 0;
    Point at = arg_screen_point(L, first + X);
    Vertex pivot = {arg_or(L, first + PIVOT_X, count, (from.right - from.left) / 2.0),
                    arg_or(L, first + PIVOT_Y, count, (from.bottom - from.top) / 2.0)};
    Vertex scale = {.x = arg_or(L, first + SCALE, count, 1)};
    scale.y = arg_or(L, first + SCALE_Y, count, scale.x);
    int flips = count >= first + FLIPS ? arg_flips(L, first + FLIPS, 2) : 0;
    scale = (Vertex){flips & FLIP_X ? -scale.x : scale.x, flips & FLIP_Y ? -scale.y : scale.y};
    /* A pivot within a pixel stays within one, so that an upright sprite lies on whole pixels. */
    Vertex to = {at.x + (pivot.x - number_to_int(pivot.x)),
                 at.y + (pivot.y - number_to_int(pivot.y))};
    Pose pose =
        pose_turned((Pose){{-pivot.x * scale.x, -pivot.y * scale.y}, {scale.x, 0}, {0, scale.y}},
                    arg_number(L, first + TURNS), to);
    return draw_posed(L, handle, from, &pose);
}

static int api_sprite(lua_State *L) {
    return draw_turned(L, &THE_SHEET, 1);
}

static int picture_sprite(lua_State *L) {
    return draw_turned(L, arg_self(L, &PICTURE_CLASS), 2);
}

static int draw_upright(lua_State *L, const PictureHandle *handle, Box from, int at_index,
                        int flips_index) {
    Canvas screen = draw_screen(machine_of(L));
    Picture picture = picture_of(L, handle);
    Ink ink = ink_for(L, &picture);
    if (!box_is_empty(from))
        gfx_picture(&screen, &picture, from, arg_screen_point(L, at_index),
                    arg_flips(L, flips_index, 2), &ink);
    return 0;
}

static int picture_draw(lua_State *L) {
    const PictureHandle *handle = arg_self(L, &PICTURE_CLASS);
    return draw_upright(L, handle, handle->part, 2, 4);
}

static int picture_spr(lua_State *L) {
    const PictureHandle *handle = arg_self(L, &PICTURE_CLASS);
    return draw_upright(L, handle, arg_sprites(L, handle, 2, 5, lua_gettop(L)), 3, 7);
}

static Box arg_part(lua_State *L, const PictureHandle *handle) {
    Point corner = arg_point(L, 2), size = arg_point(L, 4);
    return box_at(handle->part.left + corner.x, handle->part.top + corner.y, size.x, size.y);
}

static int picture_sspr(lua_State *L) {
    const PictureHandle *handle = arg_self(L, &PICTURE_CLASS);
    Box from = arg_part(L, handle);
    if (box_is_empty(from))
        return 0;
    int count = lua_gettop(L);
    Point at = arg_screen_point(L, 6), size = {from.right - from.left, from.bottom - from.top};
    Vertex extent = {number_to_int(arg_or(L, 8, count, size.x)),
                     number_to_int(arg_or(L, 9, count, size.y))};
    Pose pose = pose_fitted(size, arg_flips(L, 10, 2), (Vertex){at.x, at.y}, extent);
    return draw_posed(L, handle, from, &pose);
}

static int picture_pixel(lua_State *L) {
    const PictureHandle *handle = arg_self(L, &PICTURE_CLASS);
    Picture picture = picture_of(L, handle);
    Point at = arg_point(L, 2);
    int colour = picture_get(&picture, handle->part.left + at.x, handle->part.top + at.y);
    colour < 0 ? lua_pushnil(L) : lua_pushinteger(L, colour);
    return 1;
}

/* The size of its sprites is read from `size_index`. */
static int push_picture(lua_State *L, PictureHandle handle, int size_index) {
    int count = lua_gettop(L);
    Point *size = &handle.sprite_size;
    size->x = number_to_int(arg_or(L, size_index, count, size->x));
    size->y = number_to_int(
        arg_or(L, size_index + 1, count, lua_isnoneornil(L, size_index) ? size->y : size->x));
    if (size->x < 1 || size->y < 1)
        return luaL_error(L, "a sprite must be at least 1 pixel each way");
    *(PictureHandle *)push_instance(L, &PICTURE_CLASS, sizeof handle, 0) = handle;
    set_number_field(L, "width", handle.part.right - handle.part.left);
    set_number_field(L, "height", handle.part.bottom - handle.part.top);
    lua_pop(L, 1);
    return 1;
}

static int api_picture(lua_State *L) {
    PictureHandle handle = THE_SHEET;
    const CartFile *file = arg_art_file(L, 1, "picture", ".png");
    if ((handle.place = art_open_picture(art_of(L), file, NULL, art_begin_report(L))) < 0)
        return art_raise(L);
    handle.part = art_of(L)->pictures[handle.place]->picture.colours.clip;
    return push_picture(L, handle, 2);
}

static int api_sheet(lua_State *L) {
    return push_picture(L, THE_SHEET, 1);
}

static int picture_part(lua_State *L) {
    PictureHandle handle = *(const PictureHandle *)arg_self(L, &PICTURE_CLASS);
    Box whole = handle.part, part = arg_part(L, &handle);
    if (box_is_empty(part) || !box_is_within(part, whole))
        return luaL_error(L, "that part is empty, or not within the picture, which is %dx%d",
                          whole.right - whole.left, whole.bottom - whole.top);
    handle.part = part;
    handle.sprite_size = (Point){part.right - part.left, part.bottom - part.top};
    return push_picture(L, handle, 6);
}

/* In 256ths of a pixel, which keeps the sums exact wherever an edge can be seen. */
static double snapped(double number) {
    return fabs(number) < ARG_INT_MAX ? floor(number * 256) / 256 : number_to_int(number);
}

static Vertex arg_vertex(lua_State *L, int index) {
    Point camera = draw_camera(machine_of(L));
    return (Vertex){snapped(arg_number(L, index)) - camera.x,
                    snapped(arg_number(L, index + 1)) - camera.y};
}

static int draw_polygon(lua_State *L, const Vertex *corners, int count, bool is_filled) {
    Canvas screen = draw_screen(machine_of(L));
    Brush brush = draw_brush(machine_of(L));
    if (is_filled)
        gfx_polygon(&screen, corners, count, brush);
    for (int i = 0; !is_filled && i < count; i++) {
        Vertex from = corners[i], to = corners[(i + 1) % count];
        gfx_line(&screen, (Point){(int)floor(from.x), (int)floor(from.y)},
                 (Point){(int)floor(to.x), (int)floor(to.y)}, brush);
    }
    return 0;
}

static int draw_triangle(lua_State *L, bool is_filled) {
    if (!lua_isnoneornil(L, 7))
        arg_pen(L, 7);
    return draw_polygon(L, (Vertex[]){arg_vertex(L, 1), arg_vertex(L, 3), arg_vertex(L, 5)}, 3,
                        is_filled);
}

static int api_triangle(lua_State *L) {
    return draw_triangle(L, false);
}

static int api_fill_triangle(lua_State *L) {
    return draw_triangle(L, true);
}

static int draw_listed(lua_State *L, bool is_filled) {
    luaL_checktype(L, 1, LUA_TTABLE);
    if (!lua_isnoneornil(L, 2))
        arg_pen(L, 2);
    lua_settop(L, 1);
    bool is_flat = lua_geti(L, 1, 1) != LUA_TTABLE;
    lua_Integer length = luaL_len(L, 1), count = is_flat ? length / 2 : length;
    if (is_flat && length % 2)
        return luaL_error(L, "the list has %I numbers; give an x and a y for each corner", length);
    if (count > POLYGON_CORNERS_MAX)
        return luaL_error(L, "a polygon may have up to %d corners", POLYGON_CORNERS_MAX);
    Vertex corners[POLYGON_CORNERS_MAX];
    for (lua_Integer i = 0; i < count; i++) {
        lua_settop(L, 1);
        if (is_flat) {
            lua_geti(L, 1, 2 * i + 1);
            lua_geti(L, 1, 2 * i + 2);
        } else if (lua_geti(L, 1, i + 1) != LUA_TTABLE || lua_getfield(L, 2, "x") == LUA_TNIL ||
                   lua_getfield(L, 2, "y") == LUA_TNIL) {
            return luaL_error(L, "corner %I is not a table with x and y", i + 1);
        }
        corners[i] = arg_vertex(L, lua_gettop(L) - 1);
    }
    return draw_polygon(L, corners, count > 0 ? (int)count : 0, is_filled);
}

static int api_polygon(lua_State *L) {
    return draw_listed(L, false);
}

static int api_fill_polygon(lua_State *L) {
    return draw_listed(L, true);
}

static int draw_textured(lua_State *L, const PictureHandle *handle, int first) {
    TexturedVertex corners[3];
    for (int i = 0, count = lua_gettop(L); i < 3; i++) {
        int index = first + 4 * i;
        corners[i] = (TexturedVertex){arg_vertex(L, index),
                                      {arg_number(L, index + 2), arg_number(L, index + 3)},
                                      arg_or(L, first + 12 + i, count, 1)};
        if (!(corners[i].depth > 0))
            return 0;
    }
    Canvas screen = draw_screen(machine_of(L));
    Picture picture = picture_of(L, handle);
    Ink ink = ink_for(L, &picture);
    gfx_textured_triangle(&screen, &picture, corners, &ink);
    return 0;
}

static int api_textured_triangle(lua_State *L) {
    return draw_textured(L, &THE_SHEET, 1);
}

static int picture_textured_triangle(lua_State *L) {
    return draw_textured(L, arg_self(L, &PICTURE_CLASS), 2);
}

static int api_palette(lua_State *L) {
    OwnColours own = script_of(L)->cart->colours;
    if (!lua_isnoneornil(L, 1)) {
        const CartFile *file = arg_art_file(L, 1, "palette", ".hex .gpl .png");
        art_note_read(art_of(L), file);
        if (!palette_file_read(buffer_span(&file->bytes), file->name, cart_file_start(file), &own,
                               art_begin_report(L)))
            return art_raise(L);
    }
    machine_of(L)->draw.colours = own;
    return 0;
}

static int api_colour(lua_State *L) {
    OwnColours *own = &machine_of(L)->draw.colours;
    int colour = arg_int(L, 1) & 15, count = lua_gettop(L);
    for (int part = 0; part < 3; part++)
        lua_pushinteger(L, own_colour_rgb(own, colour)[part]);
    if (count < 2)
        return 3;
    if (count < 4)
        return luaL_error(L, "give red, green and blue, each from 0 to 255");
    if (!own->count)
        memcpy(own->rgb, PALETTE_RGB, sizeof own->rgb);
    own->count = CART_COLOURS;
    for (int part = 0; part < 3; part++)
        own->rgb[colour][part] = (uint8_t)int_clamp(arg_int(L, 2 + part), 0, UINT8_MAX);
    return 3;
}

#define TURNED                                                                                     \
    "sprite: number, x: number, y: number, turns?: number, scale?: number, width?: number, "       \
    "height?: number, flip_x?: boolean, flip_y?: boolean, pivot_x?: number, pivot_y?: number, "    \
    "scale_y?: number"
#define TRIANGLE                                                                                   \
    "x1: number, y1: number, x2: number, y2: number, x3: number, y3: number, colour?: number"
#define POLYGON "corners: number[]|{ x: number, y: number }[], colour?: number"
#define TEXTURED                                                                                   \
    "x1: number, y1: number, u1: number, v1: number, x2: number, y2: number, u2: number, v2: "     \
    "number, x3: number, y3: number, u3: number, v3: number, depth1?: number, depth2?: number, "   \
    "depth3?: number"
#define SPRITE_SIZE "sprite_width?: integer, sprite_height?: integer"
#define FLIPS "flip_x?: boolean, flip_y?: boolean"

const ApiGroup API_GFX = {
    "Turned sprites, polygons and pictures",
    "These obey the camera, the clipping box and the palette, and `nil` takes an argument's "
    "default. [Drawing](drawing.md#turned-sprites) has the rules. A `Picture` has a `width` and a "
    "`height` in pixels.",
    (const ApiFunction[]){
        {"gfx.sprite", api_sprite, TURNED, "",
         "Draws a sprite with its centre at `x`, `y`, turned anticlockwise as `atan2` counts. The "
         "width and height count sprites, as in `spr`. The pivot takes the centre's place, and is "
         "in pixels from the top left corner; flips mirror the sprite about it. `scale_y` "
         "stretches its height by another factor than its width.",
         "gfx.sprite(1, 64, 64, time() / 4, 2)\n"
         "gfx.sprite(2, 30, 100, 0, 1.25, 1, 1, false, false, 4, 8, 0.75) -- squashed onto its "
         "feet"},
        {"gfx.triangle", api_triangle, TRIANGLE, "", "Joins three corners with lines.",
         "gfx.triangle(64, 10, 20, 100, 108, 100, 7)"},
        {"gfx.fill_triangle", api_fill_triangle, TRIANGLE, "",
         "Fills a triangle. Two that share an edge leave no gap and never overlap.",
         "gfx.fill_triangle(64, 10, 20, 100, 108, 100, 12)"},
        {"gfx.polygon", api_polygon, POLYGON, "",
         "Joins up to 1,024 corners with lines, and the last to the first. They are a list of x, "
         "y, "
         "x, y and so on, or of tables with `x` and `y`.",
         "gfx.polygon({10, 10, 60, 20, 50, 70, 15, 50}, 7)"},
        {"gfx.fill_polygon", api_fill_polygon, POLYGON, "",
         "Fills a polygon of any shape. Where it crosses itself, what it covers twice is left out.",
         "gfx.fill_polygon({{x = 10, y = 10}, {x = 60, y = 20}, {x = 30, y = 70}}, 11)"},
        {"gfx.textured_triangle", api_textured_triangle, TEXTURED, "",
         "Fills a triangle from the sprite sheet. Each corner has a place on the screen, `x`, `y`, "
         "and one on the sheet, `u`, `v`, in pixels. Give each corner's distance from the eye as "
         "its depth for true perspective; nothing is drawn unless all are above 0.",
         "gfx.textured_triangle(20, 20, 8, 0, 100, 30, 16, 0, 30, 100, 8, 8)"},
        {"gfx.picture", api_picture, "name: string, " SPRITE_SIZE, "picture: Picture",
         "Opens an included PNG, as a picture or as a further sheet. Its sprites are 8×8 unless "
         "you give a size, and are numbered from 0 in rows.",
         "local tiles = gfx.picture(\"tiles\", 16, 16)\ntiles:spr(1, 56, 56)"},
        {"gfx.sheet", api_sheet, SPRITE_SIZE, "picture: Picture",
         "The cart's own sprite sheet as a picture, which follows `sset` and `poke`.",
         "gfx.sheet(12, 12):sprite(3, 64, 64, 0.125)"},
        {"Picture:draw", picture_draw, "x?: number, y?: number, " FLIPS, "",
         "Draws all of it, with its top left corner at `x`, `y`.",
         "gfx.picture(\"tiles\"):draw(0, 0)"},
        {"Picture:spr", picture_spr,
         "sprite: number, x?: number, y?: number, width?: number, height?: number, " FLIPS, "",
         "As `spr`, from this picture.", "gfx.picture(\"tiles\"):spr(2, 60, 60)"},
        {"Picture:sspr", picture_sspr,
         "from_x: number, from_y: number, from_width: number, from_height: number, x: number, y: "
         "number, width?: number, height?: number, " FLIPS,
         "", "As `sspr`, from this picture.",
         "gfx.picture(\"tiles\"):sspr(0, 0, 8, 8, 48, 48, 32, 32)"},
        {"Picture:sprite", picture_sprite, TURNED, "", "As `gfx.sprite`, from this picture.",
         "gfx.picture(\"tiles\"):sprite(2, 64, 64, 0.1)"},
        {"Picture:textured_triangle", picture_textured_triangle, TEXTURED, "",
         "As `gfx.textured_triangle`, from this picture, which repeats beyond its edges.",
         "local brick = gfx.sheet():part(8, 0, 8, 8)\n"
         "brick:textured_triangle(0, 0, 0, 0, 128, 0, 64, 0, 0, 128, 0, 64)"},
        {"Picture:part", picture_part,
         "x: number, y: number, width: number, height: number, " SPRITE_SIZE, "picture: Picture",
         "A box of it as a picture of its own. That is one sprite, number 0, unless you give a "
         "size.",
         "local fin = gfx.sheet():part(3, 9, 11, 5)\nfin:sprite(0, 64, 64, 0.3)"},
        {"Picture:get", picture_pixel, "x: number, y: number", "colour?: integer",
         "The colour of a pixel, or `nil` for one that is clear or beyond the edges.",
         "print(gfx.picture(\"tiles\"):get(3, 3))"},
        {"gfx.palette", api_palette, "name?: string", "",
         "Shows colours 0 to 15 as those of an included [palette](drawing.md#your-own-colours). "
         "Without a name, it goes back to those that the cart began with.",
         "gfx.palette(\"dusk\")"},
        {"gfx.colour", api_colour, "colour: integer, red?: number, green?: number, blue?: number",
         "red: integer, green: integer, blue: integer",
         "Returns how a colour looks, in parts from 0 to 255. Given three parts, it also changes "
         "that, all over the screen.",
         "local red, green, blue = gfx.colour(12)\ngfx.colour(12, red / 2, green / 2, blue)"},
        {0},
    },
};

const ApiClass PICTURE_CLASS = {"Picture", "width: integer, height: integer", &API_GFX};
