#include "host/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "gfx/palette.h"

enum { PIXEL_COUNT = SCREEN_SIZE * SCREEN_SIZE };

struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    bool fullscreen, stale;
    uint8_t shown[PIXEL_COUNT];
    uint32_t pixels[PIXEL_COUNT];
};

/* With no display, SDL picks a driver that draws nowhere rather than fail. */
static bool start_video(void) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    Span driver = span_of(SDL_GetCurrentVideoDriver());
    return SDL_getenv("SDL_VIDEODRIVER") ||
           !(span_is(driver, "offscreen") || span_is(driver, "dummy"));
}

static int scale_for_display(void) {
    SDL_Rect bounds = {0};
    SDL_GetDisplayUsableBounds(0, &bounds);
    return int_max(1, int_min(bounds.w, bounds.h) * 4 / 5 / SCREEN_SIZE);
}

static bool create_texture(Window *window) {
    if (window->texture)
        SDL_DestroyTexture(window->texture);
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, SCREEN_SIZE, SCREEN_SIZE);
    return SDL_SetTextureScaleMode(window->texture, SDL_ScaleModeNearest) == 0;
}

Window *window_open(int scale, bool fullscreen, Report *report) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!start_video()) {
        report_error(report, where_file("sprat"),
                     "there is no display to open a window on; --headless runs without one");
        return NULL;
    }
    Window *window = memory_new(1, sizeof *window);
    window->stale = true;
    int size = SCREEN_SIZE * (scale ? scale : scale_for_display());
    window->handle =
        SDL_CreateWindow("Sprat", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size, size,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (!window->handle ||
        !(window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC)) ||
        !create_texture(window)) {
        report_error(report, where_file("sprat"),
                     "cannot open a window: %s; --headless runs without one", SDL_GetError());
        window_close(window);
        return NULL;
    }
    SDL_SetWindowMinimumSize(window->handle, SCREEN_SIZE, SCREEN_SIZE);
    window_set_fullscreen(window, fullscreen);
    SDL_ShowWindow(window->handle);
    /* Otherwise an input method would take the game's keys. */
    SDL_StopTextInput();
    return window;
}

void window_close(Window *window) {
    if (!window)
        return;
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    free(window);
}

void window_set_title(Window *window, const char *title) {
    SDL_SetWindowTitle(window->handle, title);
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    if (fullscreen != window->fullscreen)
        SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->fullscreen = fullscreen;
}

void window_handle(Window *window, const SDL_Event *event) {
    if (event->type == SDL_RENDER_DEVICE_RESET)
        create_texture(window);
    window->stale |= event->type == SDL_WINDOWEVENT || event->type == SDL_RENDER_DEVICE_RESET;
}

void window_show(Window *window, const uint8_t colours[SCREEN_SIZE * SCREEN_SIZE]) {
    if ((SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED) ||
        (!window->stale && memcmp(window->shown, colours, PIXEL_COUNT) == 0))
        return;
    window->stale = false;
    memcpy(window->shown, colours, PIXEL_COUNT);
    uint32_t packed[COUNT_OF(PALETTE_RGB)];
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        packed[i] =
            (uint32_t)(PALETTE_RGB[i][0] << 16 | PALETTE_RGB[i][1] << 8 | PALETTE_RGB[i][2]);
    for (int i = 0; i < PIXEL_COUNT; i++)
        window->pixels[i] = packed[colours[i]];
    SDL_UpdateTexture(window->texture, NULL, window->pixels, SCREEN_SIZE * sizeof *window->pixels);
    SDL_Rect screen = viewport_screen(window_viewport(window));
    SDL_SetRenderDrawColor(window->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->texture, NULL, &screen);
    SDL_RenderPresent(window->renderer);
}

Viewport window_viewport(const Window *window) {
    Viewport viewport = {0};
    SDL_GetWindowSize(window->handle, &viewport.size_points.x, &viewport.size_points.y);
    SDL_GetRendererOutputSize(window->renderer, &viewport.size_pixels.x, &viewport.size_pixels.y);
    return viewport;
}

SDL_Rect viewport_screen(Viewport viewport) {
    SDL_Point pixels = viewport.size_pixels;
    int size = int_max(1, int_min(pixels.x, pixels.y) / SCREEN_SIZE) * SCREEN_SIZE;
    return (SDL_Rect){(pixels.x - size) / 2, (pixels.y - size) / 2, size, size};
}

SDL_Point viewport_locate(Viewport viewport, SDL_Point point) {
    SDL_Rect screen = viewport_screen(viewport);
    double density = (double)viewport.size_pixels.x / int_max(1, viewport.size_points.x);
    return (SDL_Point){(int)floor((point.x * density - screen.x) * SCREEN_SIZE / screen.w),
                       (int)floor((point.y * density - screen.y) * SCREEN_SIZE / screen.h)};
}
