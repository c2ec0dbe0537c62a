/* P8SCII, the 256 codes of the built-in font, and how Unicode spells them. */
#pragma once

#include <stdint.h>

#include "base/span.h"

/* The character that stands for `code` in a .p8 file, and the reverse, which is -1 for a
   character that stands for none. */
uint32_t charset_character(uint8_t code);
int charset_code(uint32_t character);

/* If `utf8` starts with the spelling of a code, stores the code and returns the spelling's size,
   with the emoji selector that may follow it. Otherwise returns 0. */
size_t charset_match(Span utf8, uint8_t *code);

enum { CHARSET_CODES_MAX = 4 };

/* Takes a character off `text`, which must not be empty, and returns how many codes show it best.
   A byte that is not UTF-8 is its own code. Accents and invisible characters give none, and a
   character that the font cannot approach gives a hollow square. Only ASCII gives control codes. */
int charset_take(Span *text, uint8_t codes[CHARSET_CODES_MAX]);
