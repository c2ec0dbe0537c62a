/* How large the studio's pixels are in its window. */
#include "studio/shell/shell.h"

/* Half of a 1920-pixel display, less its borders, is still drawn at twice the size. */
enum { NARROWEST_WIDTH = 464, ROOMY_WIDTH = 800, ROOMY_HEIGHT = 450, CANVAS_SIZE_MAX = 2048 };

static int zoom_that_leaves(Point window, int width, int height) {
    return int_max(1, int_min(window.x / width, window.y / height));
}

static int largest_zoom(Point window) {
    return zoom_that_leaves(window, NARROWEST_WIDTH, STUDIO_HEIGHT_MIN);
}

static int smallest_zoom(Point window) {
    return int_min(1 + (int_max(window.x, window.y) - 1) / CANVAS_SIZE_MAX, largest_zoom(window));
}

/* Letters of single pixels are hard to read, so room gives way to them. */
static int shown_zoom(const Studio *studio) {
    Point window = studio->window_pixels;
    int usual = int_max(2, zoom_that_leaves(window, ROOMY_WIDTH, ROOMY_HEIGHT));
    return int_clamp(studio->framing.zoom ? studio->framing.zoom : usual, smallest_zoom(window),
                     largest_zoom(window));
}

Point studio_fit(Studio *studio, Point window_pixels) {
    studio->window_pixels = window_pixels;
    int zoom = shown_zoom(studio);
    Point canvas = {int_clamp(window_pixels.x / zoom, NARROWEST_WIDTH, CANVAS_SIZE_MAX),
                    int_clamp(window_pixels.y / zoom, STUDIO_HEIGHT_MIN, CANVAS_SIZE_MAX)};
    studio_resize(studio, canvas.x, canvas.y);
    return canvas;
}

Point studio_remembered_size(const Studio *studio) {
    return studio->framing.size;
}

void studio_remember_size(Studio *studio, Point size) {
    studio->framing.size = size;
    preferences_save_framing(studio, (Framing){KEEP_ZOOM, size});
}

void zoom_change(Studio *studio, int step) {
    int old = shown_zoom(studio), wanted = old + step;
    if (wanted > largest_zoom(studio->window_pixels)) {
        studio_say(studio, "The editors need a larger window to zoom in from %dx", old);
    } else if (wanted < smallest_zoom(studio->window_pixels)) {
        studio_say(studio, "%dx is the smallest zoom in this window", old);
    } else {
        studio->framing.zoom = step ? wanted : 0;
        studio_say(studio, "Zoom %dx%s", shown_zoom(studio), step ? "" : ", to suit the window");
        preferences_save_framing(studio, (Framing){.zoom = studio->framing.zoom});
    }
}
