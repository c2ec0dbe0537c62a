/* The Unicode bidirectional algorithm, as far as the level of each character. */
#pragma once

#include <fribidi.h>
#include <stdbool.h>

/* One paragraph. The arrays have an item for each character; `types` and `levels` are results. */
typedef struct BidiText {
    const FriBidiChar *characters;
    int count;
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiLevel *levels;
} BidiText;

/* Fails only for want of memory. */
bool bidi_resolve(BidiText text, FriBidiParType direction);
