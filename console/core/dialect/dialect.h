/* Turns a dialect into standard Lua 5.4 that has each statement on its original line.
   docs/pico8.md describes PICO-8's, and how its numbers are kept. */
#pragma once

#include "dialect/lexer.h"
#include "dialect/listing.h"

/* Where Lua's messages name a local that begins so, they mean the field named by the rest. */
#define DIALECT_FIELD_PREFIX "_sprat_field_"

/* Parsing takes over a hundred bytes for each byte of code. */
enum { TRANSLATED_SIZE_MAX = 4 << 20 };

/* Set `code`, `dialect` and `first_line`, and zero the rest. */
typedef struct Translation {
    Span code; /* for PICO-8, in P8SCII */
    Dialect dialect;
    int first_line;
    const Listing *listing; /* if `code` is one, for the lines that messages mention */

    Buffer lua;
    bool extended; /* it has something that Lua lacks, before any error */
    int error_line;
    char error[256];
} Translation;

/* Fills `lua`, which is the caller's to free, or returns false with the first error.

   PICO-8 code becomes a chunk that takes a table of helpers and returns the program as a function
   which begins on line 1. The helpers are an operator's function under the name of its metamethod,
   without the underscores, and these:
     text(x)  x, or its digits if it is a number
     equal(a, b), join(a, b)  `==` and `..`, in a cart that names their metamethods
     step(x)  a `for` step that Lua accepts
     idle(p, n)  called in each turn of a loop that may never end, and that holds about n turns of
                 others; p is true if the cart is paced
     open_meter()  the table in which a cart that needs it counts its cycles
     pace()   called in a paced cart's loops once the count has reached the table's limit
     bind(f)  called at the end; f() gives _init, _update, _update60 and _draw as they then are */
bool dialect_translate(Translation *translation);

enum { PICO8_TOKENS_MAX = 8192, PICO8_CHARACTERS_MAX = 65535 };

/* Counts as PICO-8 does. The code may be in P8SCII or UTF-8, and need not parse. */
int dialect_count_tokens(Span code);

/* Finds the next `#include` that begins a line outside strings and comments. Gives the rest of the
   line, and leaves the lexer on it. */
bool dialect_next_include(Lexer *lexer, Span *target);
