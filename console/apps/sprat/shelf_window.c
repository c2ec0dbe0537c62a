#include "apps/sprat/shelf_window.h"

#include <math.h>
#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"
#include "os/user_folders.h"
#include "os/watchdog.h"
#include "sdl/cart_chooser.h"
#include "sdl/clock.h"
#include "sdl/modifiers.h"
#include "shelf/shelf.h"

/* The picture is enlarged as long as its shorter side has room for three labels. */
enum { SIDE_MIN = 3 * LABEL_SIZE + 40 };
static const double READING_SECONDS = 0.008; /* of each frame */

typedef struct ShelfWindow {
    Shelf *shelf;
    Window *window;
    Controls *controls;
    Settings *settings;
    ShelfInput input;
    SDL_Point mouse;
    Buffer typed;
} ShelfWindow;

/* Returns false for a key that may be a button. */
static bool use_key(ShelfWindow *own, SDL_Keysym key) {
    Modifiers held = modifiers_of(key, system_is_mac());
    if (key.sym == SDLK_F11 || (key.sym == SDLK_RETURN && held.alt))
        own->settings->fullscreen = !own->settings->fullscreen;
    else if (held.command && key.sym == SDLK_q)
        own->shelf->wants_to_quit = true;
    else if (key.sym == SDLK_TAB || key.sym == SDLK_BACKSPACE || key.sym == SDLK_ESCAPE)
        buffer_printf(&own->typed, "%c", key.sym);
    else if (key.sym == SDLK_PAGEUP || key.sym == SDLK_PAGEDOWN)
        own->input.pages += key.sym == SDLK_PAGEUP ? -1 : 1;
    else if (key.sym == SDLK_HOME || key.sym == SDLK_END)
        own->input.pages = key.sym == SDLK_HOME ? -PAGES_TO_AN_END : PAGES_TO_AN_END;
    else
        return shelf_is_typing(own->shelf) && (key.scancode >= SDL_SCANCODE_LCTRL ||
                                               (key.sym >= ' ' && !(key.sym & SDLK_SCANCODE_MASK)));
    return true;
}

static void handle(ShelfWindow *own, SDL_Event *event) {
    window_handle(own->window, event);
    if (event->type == SDL_QUIT) {
        own->shelf->wants_to_quit = true;
    } else if (event->type == SDL_DROPFILE) {
        SDL_free(event->drop.file);
    } else if (event->type == SDL_TEXTINPUT) {
        buffer_append_text(&own->typed, event->text.text);
    } else if (event->type == SDL_MOUSEMOTION) {
        own->mouse = (SDL_Point){event->motion.x, event->motion.y};
        own->input.has_pointed = true;
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        own->mouse = (SDL_Point){event->button.x, event->button.y};
        own->input.has_clicked |= event->button.button == SDL_BUTTON_LEFT;
        own->input.has_right_clicked |= event->button.button == SDL_BUTTON_RIGHT;
    } else if (event->type != SDL_KEYDOWN || !use_key(own, event->key.keysym)) {
        controls_handle(own->controls, event, NULL);
    }
}

static void play_frame(ShelfWindow *own) {
    own->input = (ShelfInput){0};
    buffer_truncate(&own->typed, 0);
    Buffer composition = {0};
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!controls_take_composition(&event, &composition))
            handle(own, &event);
    buffer_free(&composition);
    Viewport viewport = window_viewport(own->window);
    SDL_Point pixels = viewport.size_pixels;
    int scale = int_max(1, int_min(pixels.x, pixels.y) / SIDE_MIN);
    SDL_Point size = {int_max(SCREEN_SIZE, pixels.x / scale),
                      int_max(SCREEN_SIZE, pixels.y / scale)};
    Input sample = controls_sample(own->controls, viewport);
    for (int player = 0; player < PLAYER_COUNT; player++)
        own->input.buttons |= sample.buttons[player];
    SDL_Point pointer = viewport_locate_in(viewport, size, own->mouse);
    own->input.pointer = (Point){pointer.x, pointer.y};
    own->input.wheel = sample.wheel;
    own->input.typed = buffer_span(&own->typed);
    Shelf *shelf = own->shelf;
    shelf_update(shelf, (Point){size.x, size.y}, &own->input);
    for (double end = clock_now_seconds() + READING_SECONDS;
         shelf_read_more(shelf) && clock_now_seconds() < end;)
        continue;
    shelf_draw(shelf);
    window_set_fullscreen(own->window, own->settings->fullscreen);
    window_show_picture(own->window, shelf->picture, size, (const uint8_t(*)[3])shelf->palette,
                        shelf->colour_count);
}

static const char *choose(void *context, Window *window, Controls *controls, Settings *settings) {
    Shelf *shelf = context;
    ShelfWindow own = {shelf, window, controls, .settings = settings};
    window_set_title(window, "Sprat");
    window_take_text(true);
    SDL_ShowCursor(true);
    FrameClock clock = {.start_seconds = clock_now_seconds()};
    /* The cart starts once the button that chose it is up, or it would take that press too. */
    while (!shelf->wants_to_quit && !watchdog_was_signalled() &&
           !(shelf->to_play && !own.input.buttons)) {
        SDL_Delay((Uint32)ceil(1000 * clock_wait_seconds(&clock, clock_now_seconds())));
        if (clock_take_frames(&clock, clock_now_seconds()))
            play_frame(&own);
    }
    buffer_free(&own.typed);
    return shelf->to_play && !shelf->wants_to_quit ? shelf->to_play->path : NULL;
}

static void note_opened(void *shelf, const Report *report) {
    shelf_note_played(shelf, report);
}

static bool is_for_one_cart(const RunOptions *options) {
    const SessionOptions *session = &options->session;
    bool is_asked = session->has_frame_limit || session->plan.count || session->replay_path ||
                    session->has_monkey || session->check_text;
    for (int kind = 0; kind < OUTPUT_COUNT; kind++)
        is_asked |= options->outputs.paths[kind] != NULL;
    return is_asked;
}

void shelf_run_in_window(const RunOptions *options, Report *report) {
    if (is_for_one_cart(options)) {
        report_error(report, where_file(options->cart_path),
                     "this is a folder; name one cart to script or record its run");
        return;
    }
    char *data_folder = user_make_data_folder(report);
    char *marks_file = data_folder ? text_printf("%sshelf.txt", data_folder) : NULL;
    Shelf *shelf = marks_file ? shelf_open(options->cart_path, marks_file, report) : NULL;
    if (shelf)
        run_chosen_carts(options, &(CartChooser){shelf, choose, note_opened}, report);
    else
        window_alert("Sprat", report);
    shelf_free(shelf);
    free(marks_file);
    free(data_folder);
}
