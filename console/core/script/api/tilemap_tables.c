#include "script/api/tilemap_tables.h"

static void add_properties(lua_State *L, Properties properties) {
    luaL_checkstack(L, 4, NULL);
    for (size_t i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        if (property->kind == PROPERTY_TEXT)
            lua_pushstring(L, property->text);
        else if (property->kind == PROPERTY_BOOLEAN)
            lua_pushboolean(L, property->number != 0);
        else if (property->kind == PROPERTY_CLASS)
            push_properties(L, property->members);
        else
            push_number(L, property->number);
        lua_setfield(L, -2, property->name);
    }
}

void push_properties(lua_State *L, Properties properties) {
    lua_createtable(L, 0, (int)properties.count);
    add_properties(L, properties);
}

static void set_position(lua_State *L, Vertex at) {
    set_number_field(L, "x", at.x);
    set_number_field(L, "y", at.y);
}

static void set_flag_field(lua_State *L, const char *name, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, name);
}

void push_object(lua_State *L, const Map *map, const MapObject *object, Vertex layer_offset) {
    const Tile *tile = map_tile(map, object->cell);
    lua_createtable(L, 0, 16);
    set_number_field(L, "id", object->id);
    set_text_field(L, "name", object->name);
    set_text_field(L, "class", object->class);
    set_text_field(L, "shape", OBJECT_SHAPE_NAMES[object->shape]);
    set_text_field(L, "text", object->text);
    set_position(L, map_object_point(object, layer_offset, object->corner));
    set_number_field(L, "width", object->size.x);
    set_number_field(L, "height", object->size.y);
    set_number_field(L, "turns", object->turns);
    set_flag_field(L, "visible", object->is_visible);
    if (tile) {
        set_number_field(L, "tile", (double)(tile - map->tiles));
        set_flag_field(L, "flip_x", cell_flips(object->cell) & FLIP_X);
        set_flag_field(L, "flip_y", cell_flips(object->cell) & FLIP_Y);
    }
    if (object->shape == OBJECT_POLYGON || object->shape == OBJECT_POLYLINE) {
        lua_createtable(L, (int)object->point_count, 0);
        for (size_t i = 0; i < object->point_count; i++) {
            lua_createtable(L, 0, 2);
            set_position(L, map_object_point(object, layer_offset, object->points[i]));
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
        lua_setfield(L, -2, "points");
    }
    push_properties(L, tile ? tile->properties : (Properties){0});
    add_properties(L, object->inherited);
    add_properties(L, object->properties);
    lua_setfield(L, -2, "properties");
}

void push_tile(lua_State *L, const Map *map, const Tile *tile) {
    const MapTileset *tileset = &map->tilesets[tile->tileset];
    lua_createtable(L, 0, 7);
    set_text_field(L, "tileset", tileset->name);
    set_number_field(L, "id", (double)(tile - map->tiles - tileset->first));
    set_text_field(L, "class", tile->class);
    set_number_field(L, "width", tile->from.right - tile->from.left);
    set_number_field(L, "height", tile->from.bottom - tile->from.top);
    push_properties(L, tile->properties);
    lua_setfield(L, -2, "properties");
    lua_createtable(L, (int)tile->shapes.count, 0);
    for (size_t i = 0; i < tile->shapes.count; i++) {
        push_object(L, map, &tile->shapes.items[i], (Vertex){0, 0});
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "shapes");
}
