/* A map's objects, tiles and properties as Lua tables. Each function pushes a new one. */
#pragma once

#include "script/api/art.h"

void push_properties(lua_State *L, Properties properties);
void push_object(lua_State *L, const Map *map, const MapObject *object, Vertex layer_offset);
void push_tile(lua_State *L, const Map *map, const Tile *tile);
