/* Where a line may end. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Whether it is a space at which a line may end, and which is then not drawn. */
bool break_is_space(uint32_t character);
/* Whether it ends a line wherever it stands. */
bool break_is_forced(uint32_t character);
/* Of two characters that are not spaces, with or without spaces between them. */
bool break_is_allowed(uint32_t before, bool is_spaced, uint32_t after);
/* Korean is wrapped at spaces, but may be parted anywhere when it must. */
bool break_is_tolerable(uint32_t before, uint32_t after);
