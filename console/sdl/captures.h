/* The pictures that a player takes: the screen now, or a GIF of what has just happened. */
#pragma once

#include "base/report.h"
#include "gfx/palette.h"
#include "machine/machine.h"

enum { CAPTURE_GIF_SECONDS = 8 };

typedef struct Captures Captures;

/* Files go in `folder`, drawn `scale` times as large. */
Captures *captures_new(const char *folder, int scale);
/* Take any result first. */
void captures_free(Captures *captures);

/* Called with every frame's picture. */
void captures_add(Captures *captures, const uint8_t colours[SCREEN_SIZE * SCREEN_SIZE],
                  const Palette *palette);

/* Both write a file named after `name` and the time, on another thread so that the game keeps its
   pace. They return false while the last one is still being written. */
bool captures_save_screenshot(Captures *captures, Span name);
bool captures_save_gif(Captures *captures, Span name);

/* Once a file is done, this returns true, with its path and any failure in the empty `report`. */
bool captures_take_result(Captures *captures, bool wait, Buffer *path, Report *report);
