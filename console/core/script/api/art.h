/* What the `gfx` and `tilemap` tables share: the cart's files, and objects with methods. */
#pragma once

#include "script/api/draw.h"
#include "script/sandbox/sandbox.h"
#include "tilemap/art.h"

static inline Art *art_of(lua_State *L) {
    return script_of(L)->host.art;
}

/* The included file with one of `endings` that the argument names: by its path or by its last
   step, with or without the ending. Raises an error unless exactly one is meant. */
const CartFile *arg_art_file(lua_State *L, int index, const char *kind, const char *endings);

/* Returns the report to give to a call whose failure art_raise() will then make a Lua error. */
Report *art_begin_report(lua_State *L);
int art_raise(lua_State *L);

/* Pushes a zeroed object whose first member is its `const ApiClass *`, and then the table of its
   fields, which has the methods already. It has `slot_count` user values. */
void *push_instance(lua_State *L, const ApiClass *class, size_t size, int slot_count);
/* The object that a method was called on. */
void *arg_self(lua_State *L, const ApiClass *class);

/* Each sets a field of the table on top of the stack. */
void set_number_field(lua_State *L, const char *name, double value);
void set_text_field(lua_State *L, const char *name, const char *text);

/* The FLIP_ bits, from up to three booleans. */
static inline int arg_flips(lua_State *L, int index, int count) {
    int flips = 0;
    for (int i = 0; i < count; i++)
        flips |= lua_toboolean(L, index + i) << i;
    return flips;
}

/* For a picture whose own pixels say what is clear: colour 0 is drawn like any other. */
Ink draw_solid_ink(Machine *machine, uint8_t entries[CART_COLOURS]);
