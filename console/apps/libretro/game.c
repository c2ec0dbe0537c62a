#include "apps/libretro/game.h"

#include <stdlib.h>

#include "base/memory.h"
#include "os/clock.h"

enum { STOP_TRIES = 50, PRINTED_SIZE_MAX = 1 << 16, IDLE_SECONDS = 3600 };
static const double STOP_TRY_SECONDS = 0.02;

static const char *should_stop(void *game) {
    return ((Game *)game)->stop_reason;
}

static void print_line(void *context, Span line) {
    Buffer *printed = &((Game *)context)->printed;
    if (printed->size + line.size > PRINTED_SIZE_MAX)
        return;
    buffer_append_span(printed, line);
    buffer_append_text(printed, "\n");
}

static void run_frames(void *context) {
    Game *game = context;
    for (;;) {
        if (!semaphore_wait(game->frame_wanted, IDLE_SECONDS))
            continue;
        if (game->is_closing)
            return;
        runner_play(&game->runner, game->input);
        semaphore_post(game->frame_done);
    }
}

Game *game_open(const char *path, const char *save_folder, const char *language, Report *report) {
    Game *game = memory_new(1, sizeof *game);
    game->frame_wanted = semaphore_new();
    game->frame_done = semaphore_new();
    game->disk.save_folder = game->save_folder = span_copy(span_of(save_folder));
    game->runner.clock_seconds = clock_now_seconds;
    settings_reset(&game->settings);
    SessionOptions options = {
        .host = {.context = game, .should_stop = should_stop, .print_line = print_line},
        .storage = disk_storage(&game->disk),
        .seed = clock_chance() & UINT32_MAX,
        .clock = clock_today(),
        .system_languages = language,
        .stays_on_show = true,
        .settings = &game->settings,
        .keeps_past = true,
        .keep_sound = true};
    Session *session = disk_open_session(path, &options, &game->report);
    runner_set_session(&game->runner, session);
    if (session) {
        session_menu(session)->is_embedded = true;
        if ((game->thread = thread_start(run_frames, game)))
            return game;
        report_error(&game->report, where_file(path), "there is no thread to run it on");
    }
    report_add(report, &game->report);
    game_close(game);
    return NULL;
}

void game_close(Game *game) {
    game->is_closing = true;
    semaphore_post(game->frame_wanted);
    thread_join(game->thread);
    runner_set_session(&game->runner, NULL);
    disk_storage_free(&game->disk);
    semaphore_free(game->frame_wanted);
    semaphore_free(game->frame_done);
    report_free(&game->report);
    buffer_free(&game->printed);
    free(game->save_folder);
    free(game);
}

void game_begin_frame(Game *game, Input input) {
    game->input = input;
    game->stop_reason = NULL;
    game->is_busy = true;
    semaphore_post(game->frame_wanted);
}

bool game_wait(Game *game, double seconds) {
    game->is_busy = game->is_busy && !semaphore_wait(game->frame_done, seconds);
    return !game->is_busy;
}

static void interrupt(void *session) {
    session_interrupt(session);
}

bool game_stop_frame(Game *game) {
    game->stop_reason = "the cart was stopped here, in a frame that had not ended";
    for (int i = 0; i < STOP_TRIES && game->is_busy; i++) {
        thread_interrupt(game->thread, interrupt, game->runner.session);
        game_wait(game, STOP_TRY_SECONDS);
    }
    return !game->is_busy;
}
