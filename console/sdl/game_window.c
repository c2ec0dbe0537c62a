/* Runs carts in a window. docs/player.md says what the player can do there. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "disk/cart_file.h"
#include "disk/save_folder.h"
#include "disk/settings_file.h"
#include "disk/storage.h"
#include "menu/notice.h"
#include "os/terminal.h"
#include "os/watchdog.h"
#include "run/run.h"
#include "sdl/captures.h"
#include "sdl/clock.h"
#include "sdl/controls.h"
#include "sdl/locale.h"
#include "sdl/speaker.h"
#include "session/runner.h"

enum {
    CAPTURE_SCALE = 4,
    WATCHES_PER_SECOND = 10,
    /* Of the watchdog's ticks in one stuck frame, before the player is told of Esc. */
    STUCK_TICKS_BEFORE_HINT = 40,
};

typedef struct Player {
    const RunOptions *options;
    char languages[LOCALE_LIST_SIZE];
    Report *report;
    char *data_folder, *save_folder;
    SettingsFile settings;
    Window *window;
    Speaker speaker;
    Controls controls;
    Captures *captures;

    DiskStorage disk;
    Runner runner;
    Outputs *outputs; /* only the first cart has them */
    Buffer failure;   /* the last errors that were printed */
    int stuck_ticks;
    bool wants_to_quit;
    /* For --watch: the files as they were last taken in, and as last seen. */
    uint64_t taken_stamp, seen_stamp;
    double next_watch_seconds;

    uint8_t picture[SCREEN_SIZE * SCREEN_SIZE];
    Buffer toast;
    double toast_end_seconds;
} Player;

static void toast(Player *player, const char *text) {
    buffer_truncate(&player->toast, 0);
    buffer_append_text(&player->toast, text);
    /* Long enough to read. */
    player->toast_end_seconds = clock_now_seconds() + 1.5 + (double)strlen(text) / 25;
}

static void print_messages(Player *player) {
    Report *report = player->report;
    terminal_print_report(report);
    if (report->errors.size) {
        buffer_truncate(&player->failure, 0);
        buffer_append_span(&player->failure, buffer_span(&report->errors));
    }
    buffer_truncate(&report->errors, 0);
    buffer_truncate(&report->warnings, 0);
    report->warning_count = 0;
}

static void show(Player *player) {
    uint8_t colours[sizeof player->picture];
    memcpy(colours, player->picture, sizeof colours);
    if (session_has_failed(player->runner.session))
        notice_draw_failure(colours, buffer_span(&player->failure),
                            span_of("ctrl+r: run again    esc: quit"));
    if (clock_now_seconds() < player->toast_end_seconds)
        notice_draw_toast(colours, buffer_span(&player->toast));
    window_show(player->window, colours);
}

static const char *should_stop(void *context) {
    Player *player = context;
    const char *verdict = watchdog_verdict();
    if (verdict || !watchdog_frame_is_stuck())
        return verdict;
    if ((verdict = controls_stop_reason()))
        return verdict;
    if (++player->stuck_ticks > STUCK_TICKS_BEFORE_HINT) {
        uint8_t colours[sizeof player->picture];
        memcpy(colours, player->picture, sizeof colours);
        notice_draw_toast(colours, span_of("the cart is busy. esc stops it"));
        window_show(player->window, colours);
    }
    return NULL;
}

static void start_audio(void *context, const SoundBank *sounds, uint64_t seed) {
    speaker_load(&((Player *)context)->speaker, sounds, seed);
}

static void send_audio(void *context, MixerLink *link) {
    Player *player = context;
    speaker_send(&player->speaker, link, player->settings.now.volume);
}

static void take_audio_status(void *context, MixerStatus *status) {
    speaker_take_status(&((Player *)context)->speaker, status);
}

/* Options that script a run or record it are for the cart that the command named. */
static Session *open_session(Player *player, const char *path, bool is_first) {
    const SessionOptions *given = &player->options->session;
    SessionOptions options = is_first ? *given : (SessionOptions){.seed = given->seed};
    options.host = (SessionHost){player,     should_stop,       start_audio,
                                 send_audio, take_audio_status, terminal_print_line};
    options.storage = disk_storage(&player->disk);
    options.clock = clock_today();
    locale_list(player->languages);
    options.system_languages = player->languages;
    options.language = given->language;
    options.settings = &player->settings.now;
    options.stays_on_show = true;
    options.keeps_past = player->options->watches;
    if (!player->options->has_seed)
        options.seed = (SDL_GetPerformanceCounter() ^ (uint64_t)time(NULL)) & UINT32_MAX;
    return disk_open_session(path, &options, player->report);
}

/* Its title and its files may have changed with an edit. */
static void note_cart(Player *player) {
    const Cart *cart = session_cart(player->runner.session);
    window_set_title(player->window,
                     cart->title && *cart->title ? cart->title : file_base_name(cart->path));
    player->taken_stamp = player->seen_stamp = cart_disk_stamp(cart);
    watchdog_watch(player->runner.session);
}

static void start_session(Player *player) {
    session_menu(player->runner.session)->key_label = controls_key_label;
    memset(player->picture, 0, sizeof player->picture);
    note_cart(player);
    runner_play(&player->runner, (Input){0});
    session_picture(player->runner.session, player->picture);
}

static void close_session(Player *player) {
    watchdog_watch(NULL);
    speaker_load(&player->speaker, NULL, 0);
    if (player->runner.session)
        session_quit(player->runner.session);
    if (player->outputs) {
        run_leave_monkey_replay(player->options, player->runner.session, player->report);
        outputs_close(player->outputs);
    }
    runner_set_session(&player->runner, NULL);
    player->outputs = NULL;
}

/* A file that cannot be opened leaves the running cart alone. */
static void switch_to(Player *player, const char *path) {
    int error_count = player->report->error_count;
    player->report->error_count = 0;
    Session *next = open_session(player, path, false);
    if (!next) {
        toast(player, buffer_text(&player->report->errors));
        print_messages(player);
        player->report->error_count = error_count;
        return;
    }
    player->toast_end_seconds = 0;
    close_session(player);
    runner_set_session(&player->runner, next);
    start_session(player);
}

/* A change counts once it has settled, so that half a save is never read. */
static void watch_files(Player *player) {
    const char *path = session_cart(player->runner.session)->path;
    uint64_t last = player->seen_stamp;
    player->next_watch_seconds = clock_now_seconds() + 1.0 / WATCHES_PER_SECOND;
    player->seen_stamp = cart_disk_stamp(session_cart(player->runner.session));
    if (player->seen_stamp == player->taken_stamp || player->seen_stamp != last)
        return;
    player->taken_stamp = player->seen_stamp;
    if (!file_is_cart(path)) {
        switch_to(player, path);
        return;
    }
    int error_count = player->report->error_count;
    Cart *cart = cart_open(path, player->report);
    Swap swap = cart ? runner_take_cart(&player->runner, cart, player->report) : SWAP_FAILED;
    if (swap == SWAP_NEEDS_RERUN) {
        player->report->error_count = 0;
        note_cart(player);
    }
    if (swap == SWAP_FAILED) {
        toast(player, buffer_text(&player->report->errors));
        player->report->error_count = error_count;
    } else if (swap != SWAP_NOTHING) {
        toast(player, "reloaded");
    }
}

static void announce_capture(Player *player, bool wait) {
    Buffer path = {0};
    Report found = {0};
    if (!captures_take_result(player->captures, wait, &path, &found))
        return;
    char *message = found.error_count ? text_printf("%s", found.errors.data)
                                      : text_printf("saved %s\n", path.data);
    terminal_printf(stderr, "%s", message);
    toast(player, message);
    free(message);
    buffer_free(&path);
    report_free(&found);
}

static void capture(Player *player, bool (*save)(Captures *, Span)) {
    bool started = save(player->captures, file_stem(session_cart(player->runner.session)->path));
    toast(player, started ? "saving..." : "still saving the last one");
}

/* Returns false for a key that is the cart's. Shortcuts go by what is printed on the key. */
static bool use_shortcut(Player *player, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    /* A Cyrillic or Greek keyboard has no Q or R, so there they go by position. */
    if (key.sym > '~' && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
        key.sym = SDLK_a + (int)(key.scancode - SDL_SCANCODE_A);
    /* Windows reports AltGr as Ctrl with Alt. */
    bool command = (key.mod & (KMOD_CTRL | KMOD_GUI)) && !(key.mod & KMOD_ALT);
    if (event->repeat)
        return false;
    if (key.sym == SDLK_F11 || (key.sym == SDLK_RETURN && (key.mod & KMOD_LALT)))
        player->settings.now.fullscreen = !player->settings.now.fullscreen;
    else if (key.sym == SDLK_F6)
        capture(player, captures_save_screenshot);
    else if (key.sym == SDLK_F9)
        capture(player, captures_save_gif);
    else if (command && key.sym == SDLK_r)
        switch_to(player, session_cart(player->runner.session)->path);
    else if ((command && key.sym == SDLK_q) ||
             (key.sym == SDLK_ESCAPE && session_has_failed(player->runner.session)))
        player->wants_to_quit = true;
    else if (key.sym == SDLK_ESCAPE)
        session_escape(player->runner.session);
    else
        return false;
    return true;
}

static void handle_events(Player *player) {
    window_take_text(session_wants_keyboard(player->runner.session));
    for (SDL_Event event; SDL_PollEvent(&event);) {
        window_handle(player->window, &event);
        speaker_handle(&player->speaker, &event);
        if (event.type == SDL_MOUSEMOTION || event.type == SDL_KEYDOWN ||
            event.type == SDL_CONTROLLERBUTTONDOWN)
            SDL_ShowCursor(event.type == SDL_MOUSEMOTION);
        if (event.type == SDL_QUIT) {
            player->wants_to_quit = true;
        } else if (event.type == SDL_DROPFILE) {
            switch_to(player, event.drop.file);
            SDL_free(event.drop.file);
        } else if (event.type != SDL_KEYDOWN || !use_shortcut(player, &event.key)) {
            controls_handle(&player->controls, &event, session_menu(player->runner.session));
        }
    }
}

/* Returns how long the frame took. */
static double play_frame(Player *player) {
    double start = clock_now_seconds();
    Input input = controls_sample(&player->controls, window_viewport(player->window));
    player->stuck_ticks = 0;
    bool has_played = runner_play(&player->runner, input);
    double seconds = clock_now_seconds() - start;
    session_picture(player->runner.session, player->picture);
    if (has_played)
        captures_add(player->captures, player->picture);
    if (has_played && player->outputs && !outputs_add_frame(player->outputs))
        player->wants_to_quit = true;
    return seconds;
}

static bool toast_notice(Player *player) {
    const char *notice = session_take_notice(player->runner.session);
    if (notice)
        toast(player, notice);
    return notice != NULL;
}

/* The last save can fail too, and the window stays long enough to say so. */
static void say_goodbye(Player *player) {
    session_quit(player->runner.session);
    if (!toast_notice(player))
        return;
    speaker_load(&player->speaker, NULL, 0);
    for (SDL_Event event;
         clock_now_seconds() < player->toast_end_seconds && !watchdog_was_signalled();) {
        show(player);
        if (SDL_WaitEventTimeout(&event, 50) &&
            (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && !event.key.repeat)))
            break;
    }
}

/* An error stays on show, unless a script is waiting for the run to end. */
static bool is_done(const Player *player) {
    const SessionOptions *given = &player->options->session;
    bool is_scripted = (player->outputs || player->options->watches) &&
                       (given->has_frame_limit || given->replay_path);
    return player->wants_to_quit || watchdog_was_signalled() ||
           (session_is_over(player->runner.session) &&
            (is_scripted || !session_has_failed(player->runner.session)));
}

static void play(Player *player) {
    start_session(player);
    FrameClock clock = {.start_seconds = clock_now_seconds()};
    while (!is_done(player)) {
        SDL_Delay((Uint32)ceil(1000 * clock_wait_seconds(&clock, clock_now_seconds())));
        handle_events(player);
        if (player->options->watches && clock_now_seconds() >= player->next_watch_seconds)
            watch_files(player);
        /* A cart too slow for its rate is shown at every frame, rather than fall further behind. */
        double spent = 0;
        for (int due = clock_take_frames(&clock, clock_now_seconds());
             due > 0 && spent < 2.0 / FRAMES_PER_SECOND; due--)
            spent += play_frame(player);
        if (!session_menu(player->runner.session)->open)
            settings_file_save(&player->settings, player->report);
        announce_capture(player, false);
        if (!is_done(player))
            toast_notice(player);
        print_messages(player);
        window_set_fullscreen(player->window, player->settings.now.fullscreen);
        show(player);
    }
    say_goodbye(player);
}

static void open_devices_and_play(Player *player) {
    const RunOptions *options = player->options;
    player->window = window_open((SDL_Point){SCREEN_SIZE, SCREEN_SIZE}, options->outputs.scale,
                                 player->settings.now.fullscreen, player->report);
    if (!player->window)
        return;
    player->outputs = outputs_open(&options->outputs, player->runner.session,
                                   options->session.replay_path, player->report);
    if (!player->outputs)
        return;
    if (!speaker_open(&player->speaker))
        report_warning(player->report, where_file("sprat"), "playing without sound: %s",
                       SDL_GetError());
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    char *folder = text_printf("%scaptures", player->data_folder);
    player->captures =
        captures_new(folder, options->outputs.scale ? options->outputs.scale : CAPTURE_SCALE);
    free(folder);
    watchdog_start(options->timeout_seconds);
    play(player);
    announce_capture(player, true);
    captures_free(player->captures);
    settings_file_save(&player->settings, player->report);
}

void run_in_window(const RunOptions *options, Report *report) {
    char *data_folder = window_data_folder(report);
    if (!data_folder)
        return;
    Player *player = memory_new(1, sizeof *player);
    player->options = options;
    player->report = report;
    player->data_folder = data_folder;
    player->save_folder =
        text_printf("%s%s", data_folder,
                    options->session.has_monkey ? TEST_SAVES_FOLDER_NAME : SAVES_FOLDER_NAME);
    player->disk.save_folder = options->save_folder ? options->save_folder : player->save_folder;
    player->runner.clock_seconds = clock_now_seconds;
    player->controls.settings = &player->settings.now;
    settings_file_open(&player->settings, data_folder, controls_knows, report);
    runner_set_session(&player->runner, open_session(player, options->cart_path, true));
    if (player->runner.session)
        open_devices_and_play(player);
    close_session(player);
    disk_storage_free(&player->disk);
    speaker_close(&player->speaker);
    controls_close(&player->controls);
    window_close(player->window);
    settings_file_free(&player->settings);
    buffer_free(&player->failure);
    buffer_free(&player->toast);
    free(player->save_folder);
    free(player);
    SDL_free(data_folder);
    SDL_Quit();
}
