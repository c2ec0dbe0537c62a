/* One run of the page's cart, in its worker. Another run takes another instance. */
#include <string.h>

#include "apps/web/wasm/bridge.h"
#include "apps/web/wasm/controls.h"
#include "apps/web/wasm/hearing.h"
#include "apps/web/wasm/storage.h"
#include "session/runner.h"

double IMPORTED(seconds)(void);

/* What the page shows and follows after a frame. page/game_worker.js reads it as 32-bit words. */
typedef struct View {
    uint32_t is_over, is_paused, wants_fullscreen, volume;
    uint32_t case_colours[CASE_PART_COUNT], is_case_hidden, is_typing;
    uint8_t rgba[SCREEN_SIZE * SCREEN_SIZE][4];
} View;

static struct {
    Runner runner;
    Report report;
    Settings settings;
    Buffer languages, replay;
    View view;
} game;

static void print_line(void *unused, Span line) {
    (void)unused;
    page_log(line.data, line.size);
}

static double clock_seconds(void) {
    return page_seconds();
}

static void pass_messages_on(void) {
    if (game.report.warnings.size)
        page_log(game.report.warnings.data, game.report.warnings.size);
    if (game.report.errors.size)
        page_fail(game.report.errors.data);
    report_free(&game.report);
    game.report = (Report){0};
}

/* Takes the browser's languages, parted by commas. */
void EXPORTED(game_set_languages)(void) {
    buffer_append_span(&game.languages, bridge_bytes());
}

/* Takes a replay's text. */
void EXPORTED(game_set_replay)(void) {
    buffer_append_span(&game.replay, bridge_bytes());
}

/* Takes the bundle, and runs none of the cart's code. */
bool EXPORTED(game_open)(uint32_t seed, double utc_seconds, int offset_minutes) {
    Cart *cart = storage_take_carts(bridge_bytes(), &game.report);
    bridge_clear();
    storage_read_settings(&game.settings);
    SessionOptions options = {
        .host = {.start_audio = hearing_start,
                 .send_audio = hearing_send,
                 .take_audio_status = hearing_take_status,
                 .print_line = print_line},
        .storage = storage_of_browser(),
        .seed = seed,
        .clock = {.utc_seconds = (int64_t)utc_seconds, .offset_minutes = offset_minutes},
        .system_languages = buffer_text(&game.languages),
        .stays_on_show = true,
        .settings = &game.settings,
        .replay_path = game.replay.size ? "the replay" : NULL,
        .replay_text = buffer_span(&game.replay),
        .keep_sound = true};
    game.runner.clock_seconds = clock_seconds;
    if (cart)
        runner_set_session(&game.runner, session_open(cart, &options, &game.report));
    if (game.runner.session)
        web_controls_open(session_menu(game.runner.session));
    pass_messages_on();
    return game.runner.session;
}

void EXPORTED(game_escape)(void) {
    if (session_has_started(game.runner.session))
        session_escape(game.runner.session);
}

void EXPORTED(game_set_fullscreen)(bool is_fullscreen) {
    game.settings.fullscreen = is_fullscreen;
}

/* Starts the cart, or runs a frame. */
void EXPORTED(game_play)(void) {
    Session *session = game.runner.session;
    runner_play(&game.runner, web_controls_sample());
    /* A tab can close at any moment, and gives no time to finish. */
    session_save_now(session);
    storage_keep_settings(&game.settings);
    const char *notice = session_take_notice(session);
    if (notice)
        page_notify(notice);
    pass_messages_on();
}

const View *EXPORTED(game_view)(void) {
    Session *session = game.runner.session;
    View *view = &game.view;
    CaseStyle style = session_case_style(session);
    view->is_over = session_is_over(session);
    view->is_paused = session_menu(session)->open;
    view->wants_fullscreen = game.settings.fullscreen;
    view->volume = (uint32_t)game.settings.volume;
    view->is_typing = session_is_typing(session);
    view->is_case_hidden = style.is_hidden;
    memcpy(view->case_colours, style.colours, sizeof style.colours);

    uint8_t colours[SCREEN_SIZE * SCREEN_SIZE], shades[PALETTE_SIZE_MAX][4];
    session_picture(session, colours);
    Palette palette = session_palette(session);
    memset(shades, UINT8_MAX, sizeof shades);
    for (int i = 0; i < palette.count; i++)
        memcpy(shades[i], palette.rgb[i], sizeof palette.rgb[i]);
    for (size_t i = 0; i < sizeof colours; i++)
        memcpy(view->rgba[i], shades[colours[i]], sizeof *shades);
    return view;
}
