/* The parts of a cart's text that its reader and writer share: section markers, and the rows of
   digits in the data sections. */
#pragma once

#include "base/lines.h"
#include "cart/cart.h"

enum { ROW_DIGITS_MAX = 256, DATA_SECTION_COUNT = 6 };

typedef struct DataSection {
    const char *name;
    int row_count, digit_count;
    int radix;       /* 16, or 32 for the label's colours */
    int space_after; /* digits that precede the row's one space, or 0 */
    void (*store)(CartData *data, int row, const uint8_t *digits);
    void (*load)(const CartData *data, int row, uint8_t *digits);
} DataSection;

extern const DataSection DATA_SECTIONS[DATA_SECTION_COUNT];

/* Returns NULL for any other name. */
const DataSection *data_section_named(Span name);
/* How many rows it may have in this cart. */
int cart_section_rows(const Cart *cart, const DataSection *section);
/* The rows up to the last that differs from a missing one. */
int cart_section_rows_used(const Cart *cart, const DataSection *section);

/* True for a line like `__name__`, giving what stands between the underscores. */
bool section_marker(Span line, Span *name);
/* True for the name `file NAME` or `file NAME base64`. */
bool section_file_name(Span name, Span *file_name, bool *base64);

/* Takes the lines up to the next marker, or the end, off `lines`. */
Lines section_take_body(Lines *lines);

/* Ends the marker of a file that the cart has only because a map names it. */
#define FOR_MAPS_MARK " (for maps)"
