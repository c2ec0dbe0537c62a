/* How the case looks: the one that surrounds the screen on a phone, and the cartridge's shell. */
#pragma once

#include "base/span.h"

typedef enum CasePart { CASE_BODY, CASE_BUTTONS, CASE_TRIM, CASE_PART_COUNT } CasePart;

typedef struct CaseStyle {
    uint32_t colours[CASE_PART_COUNT]; /* as 0xRRGGBB */
    bool is_hidden;
} CaseStyle;

extern const CaseStyle CASE_DEFAULT;

#define CASE_COLOUR_ADVICE "a colour is 0 to 15, 128 to 143, or written as #ffa300"

bool case_colour_parse(Span word, uint32_t *colour);
/* Reads the value of a `case:` setting over `style`. It returns false with the first word that it
   cannot take in `*fault`, and then changes nothing. */
bool case_style_parse(Span value, CaseStyle *style, Span *fault);
