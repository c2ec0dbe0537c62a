/* print(): laying out text and obeying P8SCII's control codes. */
#pragma once

#include "gfx/charset.h"
#include "machine/draw/glyph.h"

/* Text on its way to the screen. It owns nothing, so it may be dropped at any point. */
typedef struct Printer {
    Machine *machine;
    Span rest;
    /* The codes of the character being printed, the next of them, and how often it repeats. */
    uint8_t codes[CHARSET_CODES_MAX];
    int code_count, next_code, repeats;

    TextStyle style;
    int tab_width; /* or 0 for the font's own */
    int wrap_x;
    bool scrolls, ends_line;

    Point cursor, home;
    Point last_glyph; /* where a decoration is placed from */
    int line_height;  /* of the tallest glyph so far on this line */
    Point extent;     /* the furthest right and down that the text has reached */

    /* What the text has asked of the caller, which clears each as it sees to it. */
    int flips_due;
    Span notes; /* its data is NULL when there are none */
    int flips_per_glyph;
} Printer;

/* Starts at the cursor in RAM. If `scrolls`, the screen moves up to make room for the text. */
void printer_start(Printer *printer, Machine *machine, Span text, bool scrolls);

/* Does a bounded amount of work, stops at a pause or at notes, and returns false once the text is
 * finished. */
bool printer_continue(Printer *printer);
