#include "apps/sprat/studio_window.h"

#include <math.h>
#include <stdlib.h>

#include "apps/sprat/folders.h"
#include "base/memory.h"
#include "disk/settings_file.h"
#include "os/file.h"
#include "os/program.h"
#include "os/user_folders.h"
#include "run/guard.h"
#include "sdl/clock.h"
#include "sdl/controls.h"
#include "sdl/locale.h"
#include "sdl/midi_in.h"
#include "sdl/modifiers.h"
#include "sdl/speaker.h"
#include "studio/studio.h"

enum { MIDI_POLL_MS = 2 };

typedef struct Shell {
    StudioHost host;
    char languages[LOCALE_LIST_SIZE];
    Studio *studio;
    SettingsFile settings;
    Window *window;
    SDL_Point canvas;
    Speaker speaker;
    Controls controls;
    MidiIn midi;
    bool holds_alt_gr; /* which X11 and Windows each report in their own way */
    SDL_Point pointer;
    Buffer composition;
} Shell;

static char *get_clipboard(void) {
    char *text = SDL_GetClipboardText(), *copy = span_copy(span_of(text ? text : ""));
    SDL_free(text);
    return copy;
}

static void set_clipboard(const char *text) {
    SDL_SetClipboardText(text);
}

static void lock_audio(void *shell, bool is_locked) {
    (is_locked ? SDL_LockAudioDevice : SDL_UnlockAudioDevice)(((Shell *)shell)->speaker.device);
}

static const char *should_stop(void *unused) {
    (void)unused;
    const char *verdict = watchdog_verdict();
    return verdict || !watchdog_frame_is_stuck() ? verdict : controls_stop_reason();
}

static Input sample_input(void *shell) {
    SDL_Point screen = {SCREEN_SIZE, SCREEN_SIZE};
    return controls_sample(&((Shell *)shell)->controls, (Viewport){screen, screen});
}

static int find_midi(void *shell) {
    return midi_in_open(&((Shell *)shell)->midi);
}

static unsigned mods_of(Modifiers held) {
    return held.command * MOD_CTRL | held.alt * MOD_ALT | held.shift * MOD_SHIFT;
}

static Point locate(const Shell *shell, int x, int y) {
    SDL_Point at =
        viewport_locate_in(window_viewport(shell->window), shell->canvas, (SDL_Point){x, y});
    return (Point){at.x, at.y};
}

static Event translate_pointer(const Shell *shell, const SDL_Event *from) {
    static const unsigned BUTTONS[] = {[SDL_BUTTON_LEFT] = MOUSE_LEFT,
                                       [SDL_BUTTON_MIDDLE] = MOUSE_MIDDLE,
                                       [SDL_BUTTON_RIGHT] = MOUSE_RIGHT};
    SDL_Keysym no_key = {.mod = (Uint16)SDL_GetModState()};
    Event event = {.mods = mods_of(modifiers_of(no_key, system_is_mac()))};
    SDL_Point at = {from->button.x, from->button.y};
    if (from->type == SDL_MOUSEMOTION) {
        event.kind = EVENT_MOVE;
        at = (SDL_Point){from->motion.x, from->motion.y};
    } else if (from->type == SDL_MOUSEWHEEL) {
        event.kind = from->wheel.y ? EVENT_WHEEL : EVENT_NONE;
        event.notches = from->wheel.y;
        at = shell->pointer;
    } else if (from->button.button < COUNT_OF(BUTTONS)) {
        event.kind = from->type == SDL_MOUSEBUTTONDOWN ? EVENT_PRESS : EVENT_RELEASE;
        event.button = BUTTONS[from->button.button];
        event.clicks = from->button.clicks;
    }
    event.at = locate(shell, at.x, at.y);
    return event;
}

static Event translate_key(Shell *shell, const SDL_KeyboardEvent *key) {
    bool is_down = key->type == SDL_KEYDOWN;
    if (key->keysym.scancode == SDL_SCANCODE_RALT && !system_is_mac())
        shell->holds_alt_gr = is_down;
    Modifiers held = modifiers_of(key->keysym, system_is_mac());
    if (is_down && (shell->holds_alt_gr || held.only_types))
        return (Event){.kind = EVENT_KEY, .label = "", .position = ""};
    return (Event){.kind = is_down ? EVENT_KEY : EVENT_KEY_UP,
                   .mods = mods_of(held),
                   .label = SDL_GetKeyName(key->keysym.sym),
                   .position = SDL_GetScancodeName(key->keysym.scancode),
                   .repeats = key->repeat};
}

static Event translate(Shell *shell, SDL_Event *from) {
    if (controls_take_composition(from, &shell->composition))
        return (Event){.kind = EVENT_COMPOSE, .text = buffer_text(&shell->composition)};
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(shell, &from->key);
    case SDL_TEXTINPUT:
        return (Event){.kind = EVENT_TEXT, .text = from->text.text};
    case SDL_MOUSEMOTION:
        shell->pointer = (SDL_Point){from->motion.x, from->motion.y};
        return translate_pointer(shell, from);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
        return translate_pointer(shell, from);
    case SDL_DROPFILE:
        return (Event){.kind = EVENT_DROP, .text = path_from_host(from->drop.file)};
    case SDL_WINDOWEVENT:
        shell->holds_alt_gr &= from->window.event != SDL_WINDOWEVENT_FOCUS_LOST;
        return (Event){.kind = from->window.event == SDL_WINDOWEVENT_FOCUS_LOST ? EVENT_BLUR
                                                                                : EVENT_NONE};
    default:
        return (Event){.kind = from->type == SDL_QUIT ? EVENT_QUIT : EVENT_NONE};
    }
}

/* The controls see the cart's screen as if it were the whole of a window of its own size. */
static void feed_controls(Shell *shell, SDL_Event event, const Event *translated) {
    Box screen;
    Session *session = studio_running(shell->studio, &screen);
    bool is_press = event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN ||
                    event.type == SDL_MOUSEWHEEL || event.type == SDL_CONTROLLERBUTTONDOWN;
    if (is_press && (!session || translated->mods & (MOD_CTRL | MOD_ALT)))
        return;
    double scale = fmax(1, box_width(screen) / (double)SCREEN_SIZE);
    SDL_Point at = {(int)floor((translated->at.x - screen.left) / scale),
                    (int)floor((translated->at.y - screen.top) / scale)};
    if (event.type == SDL_MOUSEMOTION)
        event.motion.x = at.x, event.motion.y = at.y;
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
        event.button.x = at.x, event.button.y = at.y;
    controls_handle(&shell->controls, &event, session ? session_menu(session) : NULL);
}

static void handle_events(Shell *shell) {
    for (SDL_Event from; !studio_has_quit(shell->studio) && SDL_PollEvent(&from);) {
        window_handle(shell->window, &from);
        speaker_handle(&shell->speaker, &from);
        Event event = translate(shell, &from);
        feed_controls(shell, from, &event);
        if (event.kind != EVENT_NONE)
            studio_handle(shell->studio, event);
        if (from.type == SDL_DROPFILE)
            SDL_free(from.drop.file);
    }
    for (Event event = {.kind = EVENT_NOTE};
         midi_in_next(&shell->midi, &event.note, &event.velocity);)
        studio_handle(shell->studio, event);
}

static void fit_canvas(Shell *shell) {
    Viewport viewport = window_viewport(shell->window);
    Point canvas =
        studio_fit(shell->studio, (Point){viewport.size_pixels.x, viewport.size_pixels.y});
    shell->canvas = (SDL_Point){canvas.x, canvas.y};
}

static void show(Shell *shell, int frames) {
    for (int i = 0; i < frames; i++)
        speaker_keep_time(&shell->speaker, shell->settings.now.volume);
    fit_canvas(shell);
    const Surface *surface = studio_frame(shell->studio, frames);
    window_set_title(shell->window, studio_title(shell->studio));
    window_set_fullscreen(shell->window, shell->settings.now.fullscreen);
    window_show_picture(shell->window, surface->pixels, shell->canvas, surface->rgb,
                        (int)COUNT_OF(surface->rgb));
    const Session *session = studio_running(shell->studio, &(Box){0});
    window_take_text(!session || session_wants_keyboard(session));
    controls_lock_pointer(&shell->controls, session && session_locks_pointer(session));
    Box caret = surface->caret.box;
    window_place_text(shell->window,
                      (SDL_Rect){caret.left, caret.top, box_width(caret), box_height(caret)});
}

/* Events are taken as they come, not once a frame, so that a played note is heard and timed at
 * once. */
static void run(Shell *shell) {
    FrameClock clock = {.start_seconds = clock_now_seconds()};
    show(shell, 0);
    while (!studio_has_quit(shell->studio) && !watchdog_was_signalled()) {
        int wait_ms = (int)ceil(1000 * clock_wait_seconds(&clock, clock_now_seconds()));
        SDL_WaitEventTimeout(NULL, shell->midi.count ? int_min(wait_ms, MIDI_POLL_MS) : wait_ms);
        handle_events(shell);
        int frames = clock_take_frames(&clock, clock_now_seconds());
        if (frames && !studio_has_quit(shell->studio))
            show(shell, frames);
    }
}

static void open_devices_and_run(Shell *shell, int scale, Report *report) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    shell->window = window_open((SDL_Point){STUDIO_WIDTH_MIN, STUDIO_HEIGHT_MIN}, scale,
                                shell->settings.now.fullscreen, report);
    if (!shell->window)
        return;
    Point size = studio_remembered_size(shell->studio);
    if (size.x && !scale)
        window_set_size(shell->window, (SDL_Point){size.x, size.y});
    SDL_Point first_size = window_own_size(shell->window);
    SDL_EnableScreenSaver();
    shell->speaker = (Speaker){.source = studio_render, .source_context = shell->studio};
    if (!speaker_open(&shell->speaker))
        studio_warn(shell->studio, "There is no sound: %s", SDL_GetError());
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    midi_in_open(&shell->midi);
    watchdog_start(0);
    run(shell);
    SDL_Point last_size = window_own_size(shell->window);
    if (last_size.x != first_size.x || last_size.y != first_size.y)
        studio_remember_size(shell->studio, (Point){last_size.x, last_size.y});
    settings_file_save(&shell->settings, report);
}

void edit_in_window(const char *path, const char *tab, int scale, Report *report) {
    char *data_folder = user_make_data_folder(report);
    if (!data_folder)
        return;
    char *share_folder = find_share_folder(), *players_folder = find_players_folder();
    Shell *shell = memory_new(1, sizeof *shell);
    shell->host = (StudioHost){
        data_folder,          share_folder,  SPEAKER_RATE_HZ, {get_clipboard, set_clipboard},
        &shell->settings.now, shell,         lock_audio,      should_stop,
        guard_session,        sample_input,  find_midi,       clock_today,
        shell->languages,     players_folder};
    locale_list(shell->languages);
    shell->controls.settings = &shell->settings.now;
    settings_file_open(&shell->settings, data_folder, controls_knows, report);
    shell->studio = studio_new(&shell->host, path, tab, report);
    if (shell->studio) {
        open_devices_and_run(shell, scale, report);
        speaker_close(&shell->speaker);
        studio_free(shell->studio, report);
    }
    midi_in_close(&shell->midi);
    controls_close(&shell->controls);
    window_close(shell->window);
    settings_file_free(&shell->settings);
    buffer_free(&shell->composition);
    free(shell);
    free(players_folder);
    free(share_folder);
    free(data_folder);
    SDL_Quit();
}
