/* Runs carts in a window. docs/player.md says what the player can do there. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "convert/label_icon.h"
#include "disk/cart_file.h"
#include "disk/save_folder.h"
#include "disk/settings_file.h"
#include "disk/storage.h"
#include "disk/watch.h"
#include "menu/notice.h"
#include "os/file.h"
#include "os/terminal.h"
#include "os/user_folders.h"
#include "run/guard.h"
#include "run/run.h"
#include "sdl/captures.h"
#include "sdl/cart_chooser.h"
#include "sdl/clock.h"
#include "sdl/controls.h"
#include "sdl/locale.h"
#include "sdl/modifiers.h"
#include "sdl/speaker.h"
#include "session/runner.h"

enum {
    CAPTURE_SCALE = 4,
    ICON_SIZE = 128,
    TOAST_HEIGHT = 9,
    /* Of the watchdog's ticks in one stuck frame, before the player is told of Esc. */
    STUCK_TICKS_BEFORE_HINT = 40,
};

typedef struct GameWindow {
    const RunOptions *options;
    char languages[LOCALE_LIST_SIZE];
    const CartChooser *chooser; /* or NULL */
    Report *report;
    char *data_folder, *save_folder;
    SettingsFile settings;
    Window *window;
    Speaker speaker;
    Controls controls;
    Captures *captures;

    DiskStorage disk;
    Runner runner;
    void *outputs;  /* the observer's; only the first cart has them */
    Buffer failure; /* the last errors that were printed */
    int stuck_ticks;
    bool wants_to_quit, leaves_cart;
    Watch watch;

    uint8_t picture[SCREEN_SIZE * SCREEN_SIZE];
    Palette palette;
    Buffer toast, composition;
    double toast_end_seconds;
} GameWindow;

static void toast(GameWindow *game, const char *text) {
    buffer_truncate(&game->toast, 0);
    buffer_append_text(&game->toast, text);
    /* Long enough to read. */
    game->toast_end_seconds = clock_now_seconds() + 1.5 + (double)strlen(text) / 25;
}

static void print_messages(GameWindow *game) {
    Report *report = game->report;
    terminal_print_report(report);
    if (report->errors.size) {
        buffer_truncate(&game->failure, 0);
        buffer_append_span(&game->failure, buffer_span(&report->errors));
    }
    buffer_truncate(&report->errors, 0);
    buffer_truncate(&report->warnings, 0);
    report->warning_count = 0;
}

static void show(GameWindow *game) {
    uint8_t colours[sizeof game->picture];
    memcpy(colours, game->picture, sizeof colours);
    if (session_has_failed(game->runner.session))
        notice_draw_failure(colours, buffer_span(&game->failure),
                            span_of(game->chooser ? "ctrl+r: again  esc/pause: back"
                                                  : "ctrl+r: run again    esc: quit"));
    if (game->composition.size)
        notice_draw_toast(colours, buffer_span(&game->composition));
    else if (clock_now_seconds() < game->toast_end_seconds)
        notice_draw_toast(colours, buffer_span(&game->toast));
    window_show(game->window, colours, &game->palette);
}

static const char *should_stop(void *context) {
    GameWindow *game = context;
    const char *verdict = watchdog_verdict();
    if (verdict || !watchdog_frame_is_stuck())
        return verdict;
    if ((verdict = controls_stop_reason()))
        return verdict;
    if (++game->stuck_ticks > STUCK_TICKS_BEFORE_HINT) {
        uint8_t colours[sizeof game->picture];
        memcpy(colours, game->picture, sizeof colours);
        notice_draw_toast(colours, span_of("the cart is busy. esc stops it"));
        window_show(game->window, colours, &game->palette);
    }
    return NULL;
}

static void start_audio(void *context, const SoundBank *sounds, uint64_t seed) {
    speaker_load(&((GameWindow *)context)->speaker, sounds, seed);
}

static void send_audio(void *context, MixerLink *link) {
    GameWindow *game = context;
    speaker_send(&game->speaker, link, game->settings.now.volume);
}

static void take_audio_status(void *context, MixerStatus *status) {
    speaker_take_status(&((GameWindow *)context)->speaker, status);
}

/* Options that script a run or record it are for the cart that the command named. */
static Session *open_session(GameWindow *game, const char *path, bool is_first) {
    const SessionOptions *given = &game->options->session;
    SessionOptions options = is_first ? *given : (SessionOptions){.seed = given->seed};
    options.host = (SessionHost){game,       should_stop,       start_audio,
                                 send_audio, take_audio_status, terminal_print_line};
    options.storage = disk_storage(&game->disk);
    options.clock = clock_today();
    locale_list(game->languages);
    options.system_languages = game->languages;
    options.language = given->language;
    options.settings = &game->settings.now;
    options.stays_on_show = true;
    options.keeps_past = game->options->watches;
    if (!game->options->has_seed)
        options.seed = clock_chance() & UINT32_MAX;
    return disk_open_session(path, &options, game->report);
}

/* Its title and its files may have changed with an edit. */
static void note_cart(GameWindow *game) {
    const Cart *cart = session_cart(game->runner.session);
    window_set_title(game->window,
                     cart->title && *cart->title ? cart->title : file_base_name(cart->path));
    uint8_t icon[ICON_SIZE * ICON_SIZE * 4];
    if (label_icon(cart, ICON_SIZE, icon))
        window_set_icon(game->window, icon, ICON_SIZE);
    watch_restart(&game->watch);
    guard_session(game->runner.session);
}

static void take_picture(GameWindow *game) {
    session_picture(game->runner.session, game->picture);
    game->palette = session_palette(game->runner.session);
}

static void start_session(GameWindow *game) {
    session_menu(game->runner.session)->key_label = controls_key_label;
    memset(game->picture, 0, sizeof game->picture);
    game->palette = session_palette(game->runner.session);
    note_cart(game);
    runner_play(&game->runner, (Input){0});
    take_picture(game);
}

static void close_session(GameWindow *game) {
    guard_session(NULL);
    speaker_load(&game->speaker, NULL, 0);
    if (game->runner.session)
        session_quit(game->runner.session);
    if (game->outputs)
        game->options->observer.on_end(game->outputs, game->options, game->runner.session,
                                       game->report);
    runner_set_session(&game->runner, NULL);
    game->outputs = NULL;
}

/* A file that cannot be opened leaves the running cart alone. */
static void switch_to(GameWindow *game, const char *path) {
    int error_count = game->report->error_count;
    game->report->error_count = 0;
    Session *next = open_session(game, path, false);
    if (!next) {
        toast(game, buffer_text(&game->report->errors));
        print_messages(game);
        game->report->error_count = error_count;
        return;
    }
    game->toast_end_seconds = 0;
    close_session(game);
    runner_set_session(&game->runner, next);
    start_session(game);
}

static uint64_t stamp_of_files(const void *game) {
    return cart_disk_stamp(session_cart(((const GameWindow *)game)->runner.session));
}

static void take_in_files(GameWindow *game) {
    const char *path = session_cart(game->runner.session)->path;
    if (!file_is_cart(path)) {
        switch_to(game, path);
        return;
    }
    int error_count = game->report->error_count;
    Cart *cart = cart_open(path, game->report);
    Swap swap = cart ? runner_take_cart(&game->runner, cart, game->report) : SWAP_FAILED;
    if (swap == SWAP_NEEDS_RERUN)
        game->report->error_count = 0;
    if (swap != SWAP_FAILED)
        note_cart(game);
    if (swap == SWAP_FAILED) {
        toast(game, buffer_text(&game->report->errors));
        game->report->error_count = error_count;
    } else if (swap != SWAP_NOTHING) {
        const Buffer *why = &game->runner.why_replayed;
        char *text = text_printf("%s%s%s", swap == SWAP_DONE ? "reloaded. f5 replays" : "replayed",
                                 why->size ? ". " : "", buffer_text(why));
        toast(game, text);
        free(text);
    }
}

static void replay_input(GameWindow *game) {
    const char *path = session_cart(game->runner.session)->path;
    int error_count = game->report->error_count;
    Cart *cart = file_is_cart(path) ? cart_open(path, game->report) : NULL;
    bool ok = cart && runner_replay(&game->runner, cart, game->report);
    toast(game, ok ? "replayed" : buffer_text(&game->report->errors));
    game->report->error_count = ok ? 0 : error_count;
    note_cart(game);
}

static void announce_capture(GameWindow *game, bool wait) {
    Buffer path = {0};
    Report found = {0};
    if (!captures_take_result(game->captures, wait, &path, &found))
        return;
    char *message = found.error_count ? text_printf("%s", found.errors.data)
                                      : text_printf("saved %s\n", path.data);
    terminal_printf(stderr, "%s", message);
    toast(game, message);
    free(message);
    buffer_free(&path);
    report_free(&found);
}

static void capture(GameWindow *game, bool (*save)(Captures *, Span)) {
    bool started = save(game->captures, file_stem(session_cart(game->runner.session)->path));
    toast(game, started ? "saving..." : "still saving the last one");
}

/* Returns false for a key that is the cart's. Shortcuts go by what is printed on the key. */
static bool use_shortcut(GameWindow *game, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    /* A Cyrillic or Greek keyboard has no Q or R, so there they go by position. */
    if (key.sym > '~' && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
        key.sym = SDLK_a + (int)(key.scancode - SDL_SCANCODE_A);
    Modifiers held = modifiers_of(key, system_is_mac());
    bool command = held.command && !held.alt;
    if (event->repeat)
        return false;
    if (key.sym == SDLK_F11 || (key.sym == SDLK_RETURN && held.alt))
        game->settings.now.fullscreen = !game->settings.now.fullscreen;
    else if (key.sym == SDLK_F5 && game->options->watches)
        replay_input(game);
    else if (key.sym == SDLK_F6)
        capture(game, captures_save_screenshot);
    else if (key.sym == SDLK_F9)
        capture(game, captures_save_gif);
    else if (command && key.sym == SDLK_r)
        switch_to(game, session_cart(game->runner.session)->path);
    else if (command && key.sym == SDLK_q)
        game->wants_to_quit = true;
    else if (key.sym == SDLK_ESCAPE && session_has_failed(game->runner.session))
        game->leaves_cart = true;
    else if (key.sym == SDLK_ESCAPE)
        session_escape(game->runner.session);
    else
        return false;
    return true;
}

static void handle_events(GameWindow *game) {
    window_take_text(session_wants_keyboard(game->runner.session));
    controls_lock_pointer(&game->controls, session_locks_pointer(game->runner.session));
    /* Where a toast shows the composition. */
    window_place_text(game->window, (SDL_Rect){0, SCREEN_SIZE - TOAST_HEIGHT, 1, TOAST_HEIGHT});
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_TEXTINPUT || !SDL_IsTextInputActive())
            buffer_truncate(&game->composition, 0);
        if (controls_take_composition(&event, &game->composition) ||
            (event.type == SDL_KEYDOWN && game->composition.size))
            continue;
        window_handle(game->window, &event);
        speaker_handle(&game->speaker, &event);
        if (event.type == SDL_MOUSEMOTION || event.type == SDL_KEYDOWN ||
            event.type == SDL_CONTROLLERBUTTONDOWN)
            SDL_ShowCursor(event.type == SDL_MOUSEMOTION);
        if (event.type == SDL_QUIT) {
            game->wants_to_quit = true;
        } else if (event.type == SDL_DROPFILE) {
            if (!game->options->is_exported)
                switch_to(game, path_from_host(event.drop.file));
            SDL_free(event.drop.file);
        } else if (event.type != SDL_KEYDOWN || !use_shortcut(game, &event.key)) {
            controls_handle(&game->controls, &event, session_menu(game->runner.session));
        }
    }
}

/* Returns how long the frame took. */
static double play_frame(GameWindow *game) {
    double start = clock_now_seconds();
    Input input = controls_sample(&game->controls, window_viewport(game->window));
    game->stuck_ticks = 0;
    /* A pad has no Esc. */
    for (int player = 0; game->chooser && player < PLAYER_COUNT; player++)
        game->leaves_cart |=
            session_has_failed(game->runner.session) && input.buttons[player] >> BUTTON_PAUSE & 1;
    bool has_played = runner_play(&game->runner, input);
    double seconds = clock_now_seconds() - start;
    take_picture(game);
    if (has_played)
        captures_add(game->captures, game->picture, &game->palette);
    if (has_played && game->outputs && !game->options->observer.on_frame(game->outputs))
        game->wants_to_quit = true;
    return seconds;
}

static bool toast_notice(GameWindow *game) {
    const char *notice = session_take_notice(game->runner.session);
    if (notice)
        toast(game, notice);
    return notice != NULL;
}

/* The last save can fail too, and the window stays long enough to say so. */
static void say_goodbye(GameWindow *game) {
    session_quit(game->runner.session);
    if (!toast_notice(game))
        return;
    speaker_load(&game->speaker, NULL, 0);
    for (SDL_Event event;
         clock_now_seconds() < game->toast_end_seconds && !watchdog_was_signalled();) {
        show(game);
        if (SDL_WaitEventTimeout(&event, 50) &&
            (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && !event.key.repeat)))
            break;
    }
}

/* An error stays on show, unless a script is waiting for the run to end. */
static bool is_done(const GameWindow *game) {
    const SessionOptions *given = &game->options->session;
    bool is_scripted =
        (game->outputs || game->options->watches) && (given->has_frame_limit || given->replay_path);
    return game->wants_to_quit || game->leaves_cart || watchdog_was_signalled() ||
           (session_is_over(game->runner.session) &&
            (is_scripted || !session_has_failed(game->runner.session)));
}

static void play(GameWindow *game) {
    start_session(game);
    FrameClock clock = {.start_seconds = clock_now_seconds()};
    while (!is_done(game)) {
        SDL_Delay((Uint32)ceil(1000 * clock_wait_seconds(&clock, clock_now_seconds())));
        handle_events(game);
        if (game->options->watches && watch_has_changed(&game->watch))
            take_in_files(game);
        /* A cart too slow for its rate is shown at every frame, rather than fall further behind. */
        double spent = 0;
        for (int due = clock_take_frames(&clock, clock_now_seconds());
             due > 0 && spent < 2.0 / FRAMES_PER_SECOND; due--)
            spent += play_frame(game);
        if (!session_menu(game->runner.session)->open)
            settings_file_save(&game->settings, game->report);
        announce_capture(game, false);
        if (!is_done(game))
            toast_notice(game);
        print_messages(game);
        window_set_fullscreen(game->window, game->settings.now.fullscreen);
        show(game);
    }
    say_goodbye(game);
}

static void play_chosen_carts(GameWindow *game) {
    const CartChooser *chooser = game->chooser;
    for (const char *path;
         !game->wants_to_quit && (path = chooser->choose(chooser->context, game->window,
                                                         &game->controls, &game->settings.now));) {
        Session *session = open_session(game, path, false);
        chooser->note_opened(chooser->context, game->report);
        print_messages(game);
        runner_set_session(&game->runner, session);
        if (session)
            play(game);
        close_session(game);
        controls_lock_pointer(&game->controls, false);
        game->leaves_cart = false;
        game->report->error_count = 0;
    }
}

static void open_devices_and_play(GameWindow *game) {
    const RunOptions *options = game->options;
    game->window = window_open((SDL_Point){SCREEN_SIZE, SCREEN_SIZE}, options->outputs.scale,
                               game->settings.now.fullscreen, game->report);
    if (!game->window)
        return;
    if (!game->chooser &&
        !(game->outputs = options->observer.on_start(options, game->runner.session, game->report)))
        return;
    if (!speaker_open(&game->speaker))
        report_warning(game->report, where_file("sprat"), "playing without sound: %s",
                       SDL_GetError());
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    char *folder = text_printf("%scaptures", game->data_folder);
    game->captures =
        captures_new(folder, options->outputs.scale ? options->outputs.scale : CAPTURE_SCALE);
    free(folder);
    watchdog_start(options->timeout_seconds);
    (game->chooser ? play_chosen_carts : play)(game);
    announce_capture(game, true);
    captures_free(game->captures);
    settings_file_save(&game->settings, game->report);
}

void run_chosen_carts(const RunOptions *options, const CartChooser *chooser, Report *report) {
    char *data_folder = user_make_data_folder(report);
    if (!data_folder) {
        window_alert(file_base_name(options->cart_path), report);
        return;
    }
    GameWindow *game = memory_new(1, sizeof *game);
    game->options = options;
    game->chooser = chooser;
    game->report = report;
    game->data_folder = data_folder;
    game->save_folder =
        text_printf("%s%s", data_folder,
                    options->session.has_monkey ? TEST_SAVES_FOLDER_NAME : SAVES_FOLDER_NAME);
    game->disk.save_folder = options->save_folder ? options->save_folder : game->save_folder;
    game->watch = (Watch){.look = stamp_of_files, .context = game};
    game->disk.bundle = options->bundle;
    game->runner.clock_seconds = clock_now_seconds;
    game->runner.timeline.bytes_max = options->watches ? TIMELINE_BYTES_MAX : 0;
    game->controls.settings = &game->settings.now;
    settings_file_open(&game->settings, data_folder, controls_knows, report);
    if (!chooser)
        runner_set_session(&game->runner, open_session(game, options->cart_path, true));
    if (chooser || game->runner.session)
        open_devices_and_play(game);
    close_session(game);
    disk_storage_free(&game->disk);
    speaker_close(&game->speaker);
    controls_close(&game->controls);
    window_close(game->window);
    settings_file_free(&game->settings);
    buffer_free(&game->failure);
    buffer_free(&game->toast);
    buffer_free(&game->composition);
    free(game->save_folder);
    free(game);
    free(data_folder);
    window_alert(file_base_name(options->cart_path), report);
    SDL_Quit();
}

void run_in_window(const RunOptions *options, Report *report) {
    run_chosen_carts(options, NULL, report);
}
