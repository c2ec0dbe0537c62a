/* Tiled's maps. The map that was read never changes: what a cart sets lies over it in the Lua heap,
   where snapshots find it, and where it survives a new version of the file. */
#include <string.h>

#include "base/choices.h"
#include "decode/picture.h"
#include "script/api/tilemap_tables.h"
#include "tilemap/draw.h"
#include "tilemap/references.h"

typedef struct MapHandle {
    const ApiClass *class;
    int place;              /* among the art's maps */
    LayerChanges changes[]; /* for each layer */
} MapHandle;

/* A map's user values. */
enum { LAYERS = 1, TILES, OBJECTS, OBJECT_PLACES, BLOCKS, MAP_SLOTS = BLOCKS };

/* Its one user value is the map's handle. */
typedef struct LayerHandle {
    const ApiClass *class;
    MapHandle *map;
    int place;
} LayerHandle;

static const Map *map_of(lua_State *L, const MapHandle *handle) {
    return art_of(L)->maps[handle->place];
}

/* Returns bytes, all `fill`, that last as long as the map at that index does. */
static void *add_block(lua_State *L, int map_index, size_t size, int fill) {
    lua_getiuservalue(L, map_index, BLOCKS);
    void *block = memset(lua_newuserdatauv(L, size, 0), fill, size);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
    return block;
}

static void set_common_fields(lua_State *L, const char *name, const char *class,
                              Properties properties) {
    set_text_field(L, "name", name);
    set_text_field(L, "class", class);
    push_properties(L, properties);
    lua_setfield(L, -2, "properties");
}

static void add_layers(lua_State *L, MapHandle *handle, const Map *map) {
    int map_index = lua_gettop(L);
    lua_getiuservalue(L, map_index, LAYERS);
    for (size_t i = 0; i < map->layer_count; i++) {
        const MapLayer *layer = &map->layers[i];
        *(LayerHandle *)push_instance(L, &LAYER_CLASS, sizeof(LayerHandle), 1) =
            (LayerHandle){&LAYER_CLASS, handle, (int)i};
        set_common_fields(L, layer->name, layer->class, layer->properties);
        set_text_field(L, "kind", LAYER_KIND_NAMES[layer->kind]);
        set_number_field(L, "x", layer->offset.x);
        set_number_field(L, "y", layer->offset.y);
        lua_pop(L, 1);
        lua_pushvalue(L, map_index);
        lua_setiuservalue(L, -2, 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_pop(L, 1);
}

static int api_open(lua_State *L) {
    const CartFile *file = arg_art_file(L, 1, "map", ".tmx .tmj");
    int place = art_open_map(art_of(L), file, art_begin_report(L));
    if (place < 0)
        return art_raise(L);
    const Map *map = art_of(L)->maps[place];
    MapHandle *handle = push_instance(
        L, &TILEMAP_CLASS, sizeof *handle + map->layer_count * sizeof(LayerChanges), MAP_SLOTS);
    handle->place = place;
    set_common_fields(L, file->name, map->class, map->properties);
    set_number_field(L, "left", map->area.left);
    set_number_field(L, "top", map->area.top);
    set_number_field(L, "width", map->area.right - map->area.left);
    set_number_field(L, "height", map->area.bottom - map->area.top);
    set_number_field(L, "tile_width", map->tile_size.x);
    set_number_field(L, "tile_height", map->tile_size.y);
    uint8_t rgb[3];
    if (map->background && colour_parse(span_of(map->background), rgb))
        set_number_field(L, "background", own_colour_nearest(&art_of(L)->cart->colours, rgb));
    lua_pop(L, 1);
    for (int slot = 1; slot <= MAP_SLOTS; slot++) {
        lua_newtable(L);
        lua_setiuservalue(L, -2, slot);
    }
    add_layers(L, handle, map);
    return 1;
}

static int api_list(lua_State *L) {
    const Cart *cart = script_of(L)->cart;
    lua_newtable(L);
    for (size_t i = 0; i < cart->file_count; i++) {
        if (map_is_named(cart->files[i].name)) {
            lua_pushboolean(L, true);
            lua_setfield(L, -2, cart->files[i].name);
        }
    }
    keys_push_sorted(L, -1);
    return 1;
}

/* A view is valid for as long as `entries` is. Its position is read from `index`. */
static MapView arg_view(lua_State *L, const MapHandle *handle, int index,
                        uint8_t entries[CART_COLOURS]) {
    Machine *machine = machine_of(L);
    return (MapView){.map = map_of(L, handle),
                     .changes = handle->changes,
                     .canvas = draw_screen(machine),
                     .ink = draw_solid_ink(machine, entries),
                     .palette = entries,
                     .colours = &art_of(L)->cart->colours,
                     .at = arg_screen_point(L, index),
                     .shift = arg_point(L, index),
                     .has_parallax = true,
                     .time_ms = machine->time_frames * 1000 / FRAMES_PER_SECOND};
}

static int method_draw(lua_State *L) {
    uint8_t entries[CART_COLOURS];
    MapView view = arg_view(L, arg_self(L, &TILEMAP_CLASS), 2, entries);
    map_draw_layers(&view, 0, (int)view.map->layer_count);
    return 0;
}

/* nil is an empty cell. */
static uint32_t arg_cell(lua_State *L, const Map *map, int index, int flips_index) {
    if (!lua_toboolean(L, index))
        return 0;
    int tile = number_to_int(luaL_checknumber(L, index));
    if (tile < 0 || (size_t)tile >= map->tile_count || !map->tiles[tile].picture)
        luaL_error(L, "the map's tilesets have no tile %d", tile);
    return cell_with_flips((uint32_t)tile + 1, flips_index ? arg_flips(L, flips_index, 3) : 0);
}

static int method_draw_tile(lua_State *L) {
    uint8_t entries[CART_COLOURS];
    MapView view = arg_view(L, arg_self(L, &TILEMAP_CLASS), 3, entries);
    map_draw_tile(&view, arg_cell(L, view.map, 2, 5), view.at);
    return 0;
}

static int method_tile(lua_State *L) {
    const Map *map = map_of(L, arg_self(L, &TILEMAP_CLASS));
    uint32_t cell = arg_cell(L, map, 2, 0);
    lua_getiuservalue(L, 1, TILES);
    if (lua_rawgeti(L, -1, cell) == LUA_TNIL && cell) {
        push_tile(L, map, map_tile(map, cell));
        lua_pushvalue(L, -1);
        lua_rawseti(L, -4, cell);
    }
    return 1;
}

/* "far/hills" is the layer "hills" in the group "far". */
static bool layer_is_called(const Map *map, int place, Span name) {
    const MapLayer *layer = &map->layers[place];
    Span own = span_of(layer->name);
    if (span_common_tail(name, own) < own.size)
        return false;
    name.size -= own.size;
    return !name.size || (layer->parent >= 0 && name.data[--name.size] == '/' &&
                          layer_is_called(map, layer->parent, name));
}

static int method_layer(lua_State *L) {
    const Map *map = map_of(L, arg_self(L, &TILEMAP_CLASS));
    Span name = arg_span(L, 2);
    lua_getiuservalue(L, 1, LAYERS);
    for (size_t i = 0; i < map->layer_count; i++) {
        if (layer_is_called(map, (int)i, name)) {
            lua_rawgeti(L, -1, (lua_Integer)i + 1);
            return 1;
        }
    }
    Choices choices = {.word = name};
    for (size_t i = 0; i < map->layer_count; i++)
        choices_add(&choices, map->layers[i].name);
    return luaL_error(L, "%s has no layer '%s'; %s", map->sources[0]->name, name.data,
                      choices_advice(&choices).text);
}

static int method_layers(lua_State *L) {
    const Map *map = map_of(L, arg_self(L, &TILEMAP_CLASS));
    lua_getiuservalue(L, 1, LAYERS);
    lua_createtable(L, (int)map->layer_count, 0);
    for (lua_Integer i = 1; i <= (lua_Integer)map->layer_count; i++) {
        lua_rawgeti(L, -2, i);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

/* An object has one table for each opening of its map, so a cart can keep its own fields there. */
static void push_kept_object(lua_State *L, int map_index, const Map *map, int layer, size_t index) {
    lua_Integer place = (lua_Integer)index * MAP_LAYERS_MAX + layer;
    lua_getiuservalue(L, map_index, OBJECTS);
    if (lua_rawgeti(L, -1, place) == LUA_TNIL) {
        lua_pop(L, 1);
        push_object(L, map, &map->layers[layer].objects.items[index], map->layers[layer].offset);
        set_text_field(L, "layer", map->layers[layer].name);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, place);
        lua_getiuservalue(L, map_index, OBJECT_PLACES);
        lua_pushvalue(L, -2);
        lua_pushinteger(L, place);
        lua_rawset(L, -3);
        lua_pop(L, 1);
    }
    lua_remove(L, -2);
}

static int push_objects(lua_State *L, int map_index, int first, int end) {
    const Map *map = map_of(L, lua_touserdata(L, map_index));
    const char *class = luaL_optstring(L, 2, NULL);
    lua_Integer count = 0;
    lua_newtable(L);
    for (int layer = first; layer < end; layer++) {
        Objects objects = map->layers[layer].objects;
        for (size_t i = 0; i < objects.count; i++) {
            if (!class || strcmp(class, objects.items[i].class) == 0) {
                push_kept_object(L, map_index, map, layer, i);
                lua_rawseti(L, -2, ++count);
            }
        }
    }
    return 1;
}

static int method_objects(lua_State *L) {
    return push_objects(L, 1, 0, (int)map_of(L, arg_self(L, &TILEMAP_CLASS))->layer_count);
}

static int method_object(lua_State *L) {
    const Map *map = map_of(L, arg_self(L, &TILEMAP_CLASS));
    const char *name = lua_type(L, 2) == LUA_TNUMBER ? NULL : luaL_checkstring(L, 2);
    double id = lua_tonumber(L, 2);
    for (size_t layer = 0; layer < map->layer_count; layer++) {
        Objects objects = map->layers[layer].objects;
        for (size_t i = 0; i < objects.count; i++) {
            if (name ? strcmp(name, objects.items[i].name) == 0 : id == objects.items[i].id) {
                push_kept_object(L, 1, map, (int)layer, i);
                return 1;
            }
        }
    }
    lua_pushnil(L);
    return 1;
}

static uint8_t arg_showing(lua_State *L, int index) {
    return lua_isnone(L, index) || lua_toboolean(L, index) ? SHOWING_ON : SHOWING_OFF;
}

static int method_show(lua_State *L) {
    MapHandle *handle = arg_self(L, &TILEMAP_CLASS);
    uint8_t showing = arg_showing(L, 3);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    lua_getiuservalue(L, 1, OBJECT_PLACES);
    lua_pushvalue(L, 2);
    luaL_argcheck(L, lua_rawget(L, -2) == LUA_TNUMBER, 2, "it is not one of this map's objects");
    lua_Integer place = lua_tointeger(L, -1), layer = place % MAP_LAYERS_MAX;
    LayerChanges *changes = &handle->changes[layer];
    if (!changes->objects)
        changes->objects = add_block(L, 1, map_of(L, handle)->layers[layer].objects.count, 0);
    changes->objects[place / MAP_LAYERS_MAX] = showing;
    lua_pushboolean(L, showing == SHOWING_ON);
    lua_setfield(L, 2, "visible");
    return 0;
}

static int layer_draw(lua_State *L) {
    const LayerHandle *handle = arg_self(L, &LAYER_CLASS);
    uint8_t entries[CART_COLOURS];
    MapView view = arg_view(L, handle->map, 2, entries);
    map_draw_layer(&view, handle->place);
    return 0;
}

static int layer_show(lua_State *L) {
    const LayerHandle *handle = arg_self(L, &LAYER_CLASS);
    handle->map->changes[handle->place].showing = arg_showing(L, 2);
    return 0;
}

static int layer_objects(lua_State *L) {
    const LayerHandle *handle = arg_self(L, &LAYER_CLASS);
    lua_settop(L, 2);
    lua_getiuservalue(L, 1, 1);
    return push_objects(L, 3, handle->place, map_of(L, handle->map)->layers[handle->place].end);
}

typedef struct Grid {
    const Map *map;
    const MapLayer *layer;
    LayerChanges *changes;
} Grid;

static Grid grid_of(lua_State *L, const LayerHandle *handle) {
    const Map *map = map_of(L, handle->map);
    const MapLayer *layer = &map->layers[handle->place];
    if (layer->kind != LAYER_TILES)
        luaL_error(L, "'%s' is not a tile layer, so it has no cells", layer->name);
    return (Grid){map, layer, &handle->map->changes[handle->place]};
}

static uint32_t grid_cell(Grid grid, Point at) {
    return layer_cell(grid.map, grid.layer, grid.changes, at.x, at.y);
}

static int push_cell(lua_State *L, uint32_t cell) {
    if (!cell) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, (lua_Integer)(cell & CELL_TILE_BITS) - 1);
    for (int flip = FLIP_X; flip <= FLIP_DIAGONAL; flip *= 2)
        lua_pushboolean(L, cell_flips(cell) & flip);
    return 4;
}

static int layer_get(lua_State *L) {
    return push_cell(L, grid_cell(grid_of(L, arg_self(L, &LAYER_CLASS)), arg_point(L, 2)));
}

static int layer_set(lua_State *L) {
    Grid grid = grid_of(L, arg_self(L, &LAYER_CLASS));
    Point at = arg_point(L, 2);
    Box area = grid.map->area;
    uint32_t cell = arg_cell(L, grid.map, 4, 5);
    if (!box_holds(area, at.x, at.y))
        return 0;
    lua_getiuservalue(L, 1, 1);
    if (!grid.changes->rows)
        grid.changes->rows = add_block(L, -1, (size_t)(area.bottom - area.top) * sizeof(void *), 0);
    uint32_t **row = &grid.changes->rows[at.y - area.top];
    if (!*row)
        *row = add_block(L, -1, (size_t)(area.right - area.left) * sizeof cell, UINT8_MAX);
    (*row)[at.x - area.left] = cell;
    return 0;
}

/* A pixel of the map, as one of the layer. */
static Point arg_layer_pixel(lua_State *L, Grid grid) {
    return (Point){number_to_int(arg_number(L, 2) - grid.layer->offset.x),
                   number_to_int(arg_number(L, 3) - grid.layer->offset.y)};
}

static Point cell_under(Grid grid, Point pixel) {
    Box cells = map_cells_under(grid.map, box_between(pixel, pixel));
    return (Point){cells.left, cells.top};
}

static int layer_at(lua_State *L) {
    Grid grid = grid_of(L, arg_self(L, &LAYER_CLASS));
    return push_cell(L, grid_cell(grid, cell_under(grid, arg_layer_pixel(L, grid))));
}

static int layer_pixel(lua_State *L) {
    Grid grid = grid_of(L, arg_self(L, &LAYER_CLASS));
    Point pixel = arg_layer_pixel(L, grid), cell = cell_under(grid, pixel);
    Point size = grid.map->tile_size;
    int colour = map_cell_pixel(grid.map, grid_cell(grid, cell),
                                (Point){pixel.x - cell.x * size.x, pixel.y - cell.y * size.y},
                                machine_of(L)->time_frames * 1000 / FRAMES_PER_SECOND);
    colour < 0 ? lua_pushnil(L) : lua_pushinteger(L, colour);
    return 1;
}

typedef struct CellWalk {
    Box cells;
    Point next;
} CellWalk;

static int step_cells(lua_State *L) {
    Grid grid = grid_of(L, lua_touserdata(L, lua_upvalueindex(1)));
    CellWalk *walk = lua_touserdata(L, lua_upvalueindex(2));
    for (Point *next = &walk->next; next->y < walk->cells.bottom; next->y++) {
        while (next->x < walk->cells.right) {
            Point at = {next->x++, next->y};
            uint32_t cell = grid_cell(grid, at);
            if (cell) {
                push_point(L, at);
                return 2 + push_cell(L, cell);
            }
        }
        next->x = walk->cells.left;
    }
    return 0;
}

static int layer_cells(lua_State *L) {
    Grid grid = grid_of(L, arg_self(L, &LAYER_CLASS));
    Box cells = grid.map->area;
    if (!lua_isnoneornil(L, 2)) {
        Point corner = arg_layer_pixel(L, grid);
        Vertex end = {arg_number(L, 2) + luaL_checknumber(L, 4) - grid.layer->offset.x,
                      arg_number(L, 3) + luaL_checknumber(L, 5) - grid.layer->offset.y};
        Box pixels = {corner.x, corner.y, -number_to_int(-end.x), -number_to_int(-end.y)};
        cells =
            box_is_empty(pixels) ? (Box){0} : box_overlap(cells, map_cells_under(grid.map, pixels));
    }
    lua_settop(L, 1);
    *(CellWalk *)lua_newuserdatauv(L, sizeof(CellWalk), 0) =
        (CellWalk){cells, {cells.left, cells.top}};
    lua_pushcclosure(L, step_cells, 2);
    return 1;
}

#define FLIPS "flip_x?: boolean, flip_y?: boolean, flip_diagonal?: boolean"
#define LEVEL "local level = tilemap.open(\"level1\")\n"
#define GROUND "local ground = tilemap.open(\"level1\"):layer(\"ground\")\n"

const ApiGroup API_TILEMAP = {
    "Tiled maps",
    "Named maps of any size, with layers and objects, made in the studio or in Tiled. "
    "[Maps](maps.md) shows how to use them, and lists the fields of a `Tilemap`, `Layer`, "
    "`MapObject` and `MapTile`.",
    (const ApiFunction[]){
        {"tilemap.open", api_open, "name: string", "map: Tilemap",
         "Opens an included `.tmx` or `.tmj` file. Its folder and ending may be left out. Each "
         "call "
         "gives a fresh copy, so opening a level again restarts it.",
         LEVEL "print(level.width * level.tile_width)"},
        {"tilemap.list", api_list, "", "names: string[]", "The cart's maps, in byte order.",
         "foreach(tilemap.list(), print)"},
        {"Tilemap:draw", method_draw, "x?: number, y?: number", "",
         "Draws its visible layers through the camera, with its top left corner at `x`, `y`, which "
         "are 0 by default.",
         LEVEL "camera(12, 0)\nlevel:draw()"},
        {"Tilemap:layer", method_layer, "name: string", "layer: Layer",
         "The lowest layer or group of that name. `\"far/hills\"` is `hills` in the group `far`. A "
         "name that it lacks is an error.",
         LEVEL "level:layer(\"ground\"):draw()"},
        {"Tilemap:layers", method_layers, "", "layers: Layer[]",
         "All its layers from the bottom up, with each group before its members.",
         LEVEL "for layer in all(level:layers()) do print(layer.name) end"},
        {"Tilemap:objects", method_objects, "class?: string", "objects: MapObject[]",
         "Its objects, or those of one class, hidden ones included.",
         LEVEL "for coin in all(level:objects(\"coin\")) do circ(coin.x, coin.y, 2) end"},
        {"Tilemap:object", method_object, "name: string|integer", "object?: MapObject",
         "The first object of that name, or the one with that id, which is what a property of the "
         "type `object` holds.",
         LEVEL "print(level:object(\"start\").x)"},
        {"Tilemap:show", method_show, "object: MapObject, visible?: boolean", "",
         "Shows a tile object, or with `false` hides it, as for a coin that has been taken.",
         LEVEL "level:show(level:objects(\"coin\")[1], false)"},
        {"Tilemap:tile", method_tile, "tile?: integer", "facts: MapTile",
         "A tile's class, properties and collision shapes. It gives the same table each time, and "
         "`nil` for `nil`.",
         LEVEL "if level:tile(1).properties.solid then print(\"a wall\") end"},
        {"Tilemap:draw_tile", method_draw_tile, "tile: integer, x: number, y: number, " FLIPS, "",
         "Draws a tile, with its animation, with its top left corner at `x`, `y`.",
         LEVEL "level:draw_tile(2, 60, 60)"},
        {"Layer:draw", layer_draw, "x?: number, y?: number", "",
         "Draws this layer as the map would, even if it is hidden. A group draws its visible "
         "members.",
         GROUND "ground:draw()"},
        {"Layer:show", layer_show, "visible?: boolean", "",
         "Sets whether the map, or the group that it is in, draws it.",
         GROUND "ground:show(false)"},
        {"Layer:get", layer_get, "column: number, row: number", "tile?: integer, " FLIPS,
         "The tile in a cell and how it is flipped, or `nil` if the cell is empty or off the map.",
         GROUND "print(ground:get(3, 4))"},
        {"Layer:set", layer_set, "column: number, row: number, tile?: integer, " FLIPS, "",
         "Puts a tile in a cell, or empties it for `nil`. Off the map it does nothing.",
         GROUND "ground:set(3, 4, 1, true)"},
        {"Layer:at", layer_at, "x: number, y: number", "tile?: integer, " FLIPS,
         "As `get`, for the cell under a pixel of the map. It allows for the layer's offset.",
         GROUND "if ground:at(20, 33) then print(\"standing\") end"},
        {"Layer:pixel", layer_pixel, "x: number, y: number", "colour?: integer",
         "The colour that the cell's tile has at a pixel of the map, or `nil` where it is clear. "
         "It "
         "follows flips, so slopes need no table of heights.",
         GROUND "local y = 0\nwhile y < 127 and not ground:pixel(20, y) do y += 1 end"},
        {"Layer:cells", layer_cells, "x?: number, y?: number, width?: number, height?: number",
         "iterator: fun(): (integer, integer, integer, boolean, boolean, boolean)",
         "Iterates, row by row, over the cells that are not empty, giving the column, the row and "
         "what `get` gives. With a box in pixels, it takes only the cells that the box overlaps.",
         GROUND
         "for column, row, tile in ground:cells(20, 28, 6, 8) do print(column + row + tile) end"},
        {"Layer:objects", layer_objects, "class?: string", "objects: MapObject[]",
         "As the map's `objects`, for this layer or group.",
         LEVEL "print(#level:layer(\"things\"):objects())"},
        {0},
    },
};

#define COMMON "name: string, class: string, properties: table<string, any>, "

const ApiClass TILEMAP_CLASS = {
    "Tilemap",
    COMMON "left: integer, top: integer, width: integer, height: integer, tile_width: integer, "
           "tile_height: integer, background?: integer",
    &API_TILEMAP};
const ApiClass LAYER_CLASS = {"Layer", COMMON "kind: string, x: number, y: number", &API_TILEMAP};
const ApiClass OBJECT_CLASS = {
    "MapObject",
    COMMON
    "id: integer, layer: string, shape: string, x: number, y: number, width: number, height: "
    "number, turns: number, visible: boolean, tile?: integer, flip_x?: boolean, flip_y?: "
    "boolean, points?: { x: number, y: number }[], text?: string, [string]: any",
    &API_TILEMAP};
const ApiClass TILE_CLASS = {
    "MapTile",
    "tileset: string, id: integer, class: string, properties: table<string, "
    "any>, width: integer, height: integer, shapes: MapObject[]",
    &API_TILEMAP};
