/* Reads the arguments of the sound functions. Unlike PICO-8's, these raise an error for a wrong
   name or type. A number outside its range is brought into it. */
#pragma once

#include "audio/mixer/bank.h"
#include "script/binding.h"

static inline MixerLink *link_of(lua_State *L) {
    return &machine_of(L)->audio;
}

float arg_range(lua_State *L, int index, double low, double high);
/* NAN when absent. */
float arg_seconds(lua_State *L, int index);
const Sound *arg_sound(lua_State *L, int index);
int arg_group(lua_State *L, int index);
/* Returns -1 if neither the cart's files nor its code have named it. */
int find_group(lua_State *L, Span name);

/* Reads the table at `index`, if there is one, into `command`. `keys` lists what it may hold, and
   ends with NULL. */
void arg_options(lua_State *L, int index, const char *const *keys, MixerCommand *command);
