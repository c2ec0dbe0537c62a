/* The window, which shows a picture at the largest whole scale that fits. */
#pragma once

#include <SDL.h>

#include "base/report.h"
#include "gfx/palette.h"
#include "machine/machine.h"

typedef struct Window Window;

/* Starts SDL's video. `least` is the smallest picture that will be shown, and `scale` times that is
   the first size, or 0 to suit the display. Returns NULL after reporting. */
Window *window_open(SDL_Point least, int scale, bool fullscreen, Report *report);
void window_close(Window *window);
/* Shows the report's errors in a box, if nobody would see them printed. */
void window_alert(const char *title, const Report *report);

void window_set_title(Window *window, const char *title);
/* `rgba` is a square of four bytes a pixel. */
void window_set_icon(Window *window, uint8_t *rgba, int size);
void window_set_fullscreen(Window *window, bool fullscreen);
/* The size in points that it has when it is not fullscreen. It is kept within the display. */
void window_set_size(Window *window, SDL_Point size);
SDL_Point window_own_size(const Window *window);
/* Whether typing makes text events. While it does, an input method can swallow a game's keys. */
void window_take_text(bool takes_text);
/* Tells an input method where to put its list of choices, in the picture's pixels. */
void window_place_text(Window *window, SDL_Rect caret);
/* Takes note of events that call for the picture to be drawn again. */
void window_handle(Window *window, const SDL_Event *event);
/* Shows a picture of indices into `palette`. One that is on show already costs a comparison. */
void window_show_picture(Window *window, const uint8_t *colours, SDL_Point size,
                         const uint8_t (*palette)[3], int colour_count);
/* The same for the machine's screen. */
void window_show(Window *window, const uint8_t colours[SCREEN_SIZE * SCREEN_SIZE],
                 const Palette *palette);

/* Mouse events count in points; on a HiDPI display a point is more than one pixel. */
typedef struct Viewport {
    SDL_Point size_points, size_pixels;
} Viewport;

Viewport window_viewport(const Window *window);
/* The screen's pixel under a point of the window. It may lie off the screen. */
SDL_Point viewport_locate(Viewport viewport, SDL_Point point);
/* The same for a picture of any size. */
SDL_Point viewport_locate_in(Viewport viewport, SDL_Point size, SDL_Point point);
/* The other way: where a part of that picture is, in the window's points. */
SDL_Rect viewport_place_in(Viewport viewport, SDL_Point size, SDL_Rect part);
