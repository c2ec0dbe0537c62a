/* The text that an input method is still putting together, as for Japanese or Chinese. */
#pragma once

#include "studio/ui/paint.h"

/* Paints it over whatever is at the surface's caret, or at the bottom left if nothing has one. */
void composition_paint(Surface *surface, Span text);
