/* Copying part of one canvas, the sheet, onto another. */
#pragma once

#include "gfx/canvas.h"
#include "gfx/ink.h"

typedef struct Blit {
    Box from, to; /* stretched if their sizes differ; what lies outside the sheet is not drawn */
    bool flip_x, flip_y;
} Blit;

/* The sheet may be the canvas. Rows are then drawn from the top, each read before it is painted. */
void gfx_blit(const Canvas *canvas, const Canvas *sheet, const Blit *blit, const Ink *ink);
