/* Numbered sounds, for the bindings that reach them. Each of the first two is a whole binding. */
#pragma once

#include "script/binding.h"

int numbered_call_sfx(lua_State *L);
int numbered_call_music(lua_State *L);
/* PICO-8's serial(), of which only the channel for samples does anything. */
int numbered_call_serial(lua_State *L);

/* Pushes stat(id) and returns true, if that is one of those about sound. */
bool numbered_push_stat(lua_State *L, int id);
/* Plays the text of a P8SCII `\a`. */
void numbered_play_notes(lua_State *L, Span notes);
