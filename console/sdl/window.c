#include "sdl/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "os/program.h"

static const SDL_Point SCREEN = {SCREEN_SIZE, SCREEN_SIZE};

struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    bool fullscreen, stale;
    uint8_t shown_palette[UINT8_MAX + 1][3];
    SDL_Rect text_place;
    SDL_Point own_size;
    SDL_Point size; /* of the texture, and of these two */
    uint8_t *shown;
    uint32_t *pixels;
};

/* With no display, SDL picks a driver that draws nowhere rather than fail. */
static bool start_video(void) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    Span driver = span_of(SDL_GetCurrentVideoDriver());
    return SDL_getenv("SDL_VIDEODRIVER") ||
           !(span_is(driver, "offscreen") || span_is(driver, "dummy"));
}

static int scale_for_display(SDL_Point least) {
    SDL_Rect bounds = {0};
    SDL_GetDisplayUsableBounds(0, &bounds);
    return int_max(1, int_min(bounds.w * 4 / 5 / least.x, bounds.h * 4 / 5 / least.y));
}

static bool create_texture(Window *window) {
    if (window->texture)
        SDL_DestroyTexture(window->texture);
    window->texture =
        SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                          window->size.x, window->size.y);
    return SDL_SetTextureScaleMode(window->texture, SDL_ScaleModeNearest) == 0;
}

static bool set_picture_size(Window *window, SDL_Point size) {
    size_t count = (size_t)size.x * (size_t)size.y;
    window->size = size;
    window->shown = memory_resize(window->shown, count);
    window->pixels = memory_resize(window->pixels, count * sizeof *window->pixels);
    window->stale = true;
    return create_texture(window);
}

static SDL_Rect place_picture(Viewport viewport, SDL_Point size) {
    SDL_Point pixels = viewport.size_pixels;
    int scale = int_max(1, int_min(pixels.x / size.x, pixels.y / size.y));
    return (SDL_Rect){(pixels.x - size.x * scale) / 2, (pixels.y - size.y * scale) / 2,
                      size.x * scale, size.y * scale};
}

Window *window_open(SDL_Point least, int scale, bool fullscreen, Report *report) {
    SDL_SetHint(SDL_HINT_APP_NAME, "Sprat");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* The system lists an input method's choices, and a long composition arrives whole. */
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
    if (!start_video()) {
        report_error(report, where_file("sprat"),
                     "there is no display to open a window on; --headless runs without one");
        return NULL;
    }
    Window *window = memory_new(1, sizeof *window);
    scale = scale ? scale : scale_for_display(least);
    window->handle = SDL_CreateWindow(
        "Sprat", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, least.x * scale, least.y * scale,
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (!window->handle ||
        !(window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC)) ||
        !set_picture_size(window, least)) {
        report_error(report, where_file("sprat"),
                     "cannot open a window: %s; --headless runs without one", SDL_GetError());
        window_close(window);
        return NULL;
    }
    window->own_size = (SDL_Point){least.x * scale, least.y * scale};
    SDL_SetWindowMinimumSize(window->handle, least.x, least.y);
    window_set_fullscreen(window, fullscreen);
    SDL_ShowWindow(window->handle);
    window_take_text(false);
    /* Nothing takes dropped text, and its event holds memory that would have to be released. */
    SDL_EventState(SDL_DROPTEXT, SDL_IGNORE);
    return window;
}

void window_close(Window *window) {
    if (!window)
        return;
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    free(window->shown);
    free(window->pixels);
    free(window);
}

void window_alert(const char *title, const Report *report) {
    if (report->errors.size && !program_has_reader())
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, report->errors.data, NULL);
}

void window_set_icon(Window *window, uint8_t *rgba, int size) {
    SDL_Surface *icon =
        SDL_CreateRGBSurfaceWithFormatFrom(rgba, size, size, 32, 4 * size, SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window->handle, icon);
    SDL_FreeSurface(icon);
}

void window_set_title(Window *window, const char *title) {
    /* SDL takes only UTF-8, which a file's name need not be. */
    Buffer text = {0};
    for (Span rest = span_of(title); rest.size;) {
        size_t size = span_utf8_size(rest);
        buffer_printf(&text, "%.*s%s", (int)size, rest.data, size < rest.size ? "?" : "");
        rest = span_skip(rest, size + 1);
    }
    if (strcmp(SDL_GetWindowTitle(window->handle), buffer_text(&text)) != 0)
        SDL_SetWindowTitle(window->handle, buffer_text(&text));
    buffer_free(&text);
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    if (fullscreen != window->fullscreen)
        SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->fullscreen = fullscreen;
}

void window_set_size(Window *window, SDL_Point size) {
    SDL_Rect bounds = {.w = size.x, .h = size.y};
    SDL_GetDisplayUsableBounds(0, &bounds);
    window->own_size = (SDL_Point){int_min(size.x, bounds.w), int_min(size.y, bounds.h)};
    SDL_SetWindowSize(window->handle, window->own_size.x, window->own_size.y);
    SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

SDL_Point window_own_size(const Window *window) {
    return window->own_size;
}

void window_take_text(bool takes_text) {
    if (takes_text != SDL_IsTextInputActive())
        (takes_text ? SDL_StartTextInput : SDL_StopTextInput)();
}

void window_place_text(Window *window, SDL_Rect caret) {
    SDL_Rect place = viewport_place_in(window_viewport(window), window->size, caret);
    if (!SDL_RectEquals(&place, &window->text_place))
        SDL_SetTextInputRect(&place);
    window->text_place = place;
}

void window_handle(Window *window, const SDL_Event *event) {
    if (event->type == SDL_RENDER_DEVICE_RESET)
        create_texture(window);
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED &&
        !window->fullscreen)
        window->own_size = (SDL_Point){event->window.data1, event->window.data2};
    window->stale |= event->type == SDL_WINDOWEVENT || event->type == SDL_RENDER_DEVICE_RESET;
}

void window_show(Window *window, const uint8_t colours[SCREEN_SIZE * SCREEN_SIZE],
                 const Palette *palette) {
    window_show_picture(window, colours, SCREEN, palette->rgb, palette->count);
}

void window_show_picture(Window *window, const uint8_t *colours, SDL_Point size,
                         const uint8_t (*palette)[3], int colour_count) {
    if (size.x != window->size.x || size.y != window->size.y)
        set_picture_size(window, size);
    size_t count = (size_t)size.x * (size_t)size.y;
    size_t palette_size = (size_t)colour_count * sizeof *palette;
    window->stale |= memcmp(window->shown_palette, palette, palette_size) != 0;
    memcpy(window->shown_palette, palette, palette_size);
    if ((SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED) ||
        (!window->stale && memcmp(window->shown, colours, count) == 0))
        return;
    window->stale = false;
    memcpy(window->shown, colours, count);
    uint32_t packed[UINT8_MAX + 1] = {0};
    for (int i = 0; i < colour_count; i++)
        packed[i] = (uint32_t)(palette[i][0] << 16 | palette[i][1] << 8 | palette[i][2]);
    for (size_t i = 0; i < count; i++)
        window->pixels[i] = packed[colours[i]];
    SDL_UpdateTexture(window->texture, NULL, window->pixels, size.x * (int)sizeof *window->pixels);
    SDL_Rect screen = place_picture(window_viewport(window), size);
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

SDL_Point viewport_locate(Viewport viewport, SDL_Point point) {
    return viewport_locate_in(viewport, SCREEN, point);
}

SDL_Point viewport_locate_in(Viewport viewport, SDL_Point size, SDL_Point point) {
    SDL_Rect place = place_picture(viewport, size);
    double density = (double)viewport.size_pixels.x / int_max(1, viewport.size_points.x);
    return (SDL_Point){(int)floor((point.x * density - place.x) * size.x / place.w),
                       (int)floor((point.y * density - place.y) * size.y / place.h)};
}

SDL_Rect viewport_place_in(Viewport viewport, SDL_Point size, SDL_Rect part) {
    SDL_Rect place = place_picture(viewport, size);
    double density = (double)viewport.size_pixels.x / int_max(1, viewport.size_points.x);
    double scale = (double)place.w / size.x / density;
    return (SDL_Rect){(int)(place.x / density + part.x * scale),
                      (int)(place.y / density + part.y * scale), (int)ceil(part.w * scale),
                      (int)ceil(part.h * scale)};
}
