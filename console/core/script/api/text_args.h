/* Reads the arguments of the text functions, raising an error for a wrong key, style or value. */
#pragma once

#include "script/binding.h"
#include "text/typesetter.h"

typedef struct Style {
    TextBox box;
    TextPaint paint;
    const char *align, *font; /* NULL unless given; they last as long as the call */
    int language;
    bool wraps, is_moving;
} Style;

/* Raises the faults of the cart's string tables and fonts, if there are any. */
Typesetter *typesetter_of(lua_State *L);

/* Reads a table, a colour or nothing. */
Style arg_style(lua_State *L, int index);
/* The language that best suits the code at `index`, or -1. */
int arg_language(lua_State *L, int index);
const TableEntry *arg_entry(lua_State *L, int index);

/* Puts the entry's text in the typesetter's `words`, with the values from `index` on. */
void arg_fill(lua_State *L, int index, const TableEntry *entry, int language, bool isolate);
/* Raises an error past TEXT_SIZE_MAX. */
Span text_within_limit(lua_State *L, Span text);
