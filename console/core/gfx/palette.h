/* The display's colours: PICO-8's two palettes, which Lexaloffle Games released as CC0. */
#pragma once

#include <stdint.h>

/* Red, green and blue. Entries 16 to 31 are the colours that a cart calls 128 to 143. */
extern const uint8_t PALETTE_RGB[32][3];
