/* The console's pictures as a looping GIF, made as they arrive. */
#pragma once

#include "base/buffer.h"
#include "gfx/palette.h"

typedef struct GifWriter GifWriter;

/* Pictures are `size` pixels each way and drawn `scale` times as large. Bytes are appended to
   `out`, which the caller may empty at any time. */
GifWriter *gif_open(int size, int scale, Buffer *out);
/* Adds a picture, of indices into `palette`, that lasts a thirtieth of a second. Viewers slow
   down any GIF that is much faster. */
void gif_add(GifWriter *gif, const uint8_t *colours, const Palette *palette);
/* Ends the file and releases the writer. At least one picture must have been added. */
void gif_close(GifWriter *gif);
