/* Sprat as a libretro core. docs/libretro.md says what the player can do there. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "apps/libretro/controls.h"
#include "apps/libretro/game.h"
#include "apps/libretro/states.h"
#include "base/file_name.h"
#include "base/memory.h"
#include "menu/notice.h"
#include "os/clock.h"
#include "os/path.h"

enum { MESSAGE_FRAMES = 300, BUSY_FRAMES_BEFORE_HINT = 30 };
/* A frame that takes longer goes on in the background, and the frontend gets the last picture. */
static const double FRAME_WAIT_SECONDS = 0.25, START_WAIT_SECONDS = 1;

/* The interface passes no context. */
static struct {
    retro_environment_t environment;
    retro_video_refresh_t show;
    retro_audio_sample_batch_t play;
    retro_input_poll_t poll;
    retro_input_state_t input_state;
    retro_log_printf_t log;
} frontend;

static struct Loaded {
    Game *game;
    States states;
    RetroKeys keys;
    Buffer failure;
    int busy_frames;
    bool was_pausing;
    uint32_t pixels[SCREEN_SIZE * SCREEN_SIZE];
} loaded;

/* Takes what the buffer holds. A log is often a terminal, which would obey control codes. */
static void log_text(enum retro_log_level level, Buffer *text) {
    if (!text->size)
        return;
    buffer_make_printable(text, 0);
    if (frontend.log)
        frontend.log(level, "%s", text->data);
    else
        fputs(text->data, stderr);
    buffer_truncate(text, 0);
}

static void tell_player(const char *text) {
    frontend.environment(RETRO_ENVIRONMENT_SET_MESSAGE,
                         &(struct retro_message){text, MESSAGE_FRAMES});
}

static void pass_messages_on(Game *game) {
    if (game->report.errors.size) {
        buffer_truncate(&loaded.failure, 0);
        buffer_append_span(&loaded.failure, buffer_span(&game->report.errors));
    }
    log_text(RETRO_LOG_INFO, &game->printed);
    log_text(RETRO_LOG_WARN, &game->report.warnings);
    log_text(RETRO_LOG_ERROR, &game->report.errors);
    game->report.error_count = game->report.warning_count = 0;
    const char *notice = session_take_notice(game->runner.session);
    if (notice)
        tell_player(notice);
}

static void take_picture(const Session *session) {
    uint8_t colours[COUNT_OF(loaded.pixels)];
    session_picture(session, colours);
    if (session_has_failed(session))
        notice_draw_failure(colours, buffer_span(&loaded.failure), span_of("start: run again"));
    Palette palette = session_palette(session);
    uint32_t packed[PALETTE_SIZE_MAX];
    for (int i = 0; i < palette.count; i++)
        packed[i] =
            (uint32_t)(palette.rgb[i][0] << 16 | palette.rgb[i][1] << 8 | palette.rgb[i][2]);
    for (size_t i = 0; i < sizeof colours; i++)
        loaded.pixels[i] = packed[colours[i]];
}

/* Frontends keep time by the sound, so silence is sent too. `samples` may be NULL for that. */
static void play_sound(const float *samples) {
    int16_t out[2 * SESSION_FRAME_SAMPLES] = {0};
    for (size_t i = 0; samples && i < COUNT_OF(out); i++)
        out[i] = (int16_t)lrintf(samples[i] * INT16_MAX);
    for (size_t done = 0, taken = 1; taken && done < SESSION_FRAME_SAMPLES; done += taken)
        taken = frontend.play(out + 2 * done, SESSION_FRAME_SAMPLES - done);
}

static bool newly_presses_pause(const Input *input) {
    bool was_pausing = loaded.was_pausing;
    loaded.was_pausing = false;
    for (int player = 0; player < PLAYER_COUNT; player++)
        loaded.was_pausing |= input->buttons[player] >> BUTTON_PAUSE & 1;
    return loaded.was_pausing && !was_pausing;
}

/* Returns whether a frame has ended. */
static bool run_frame(Game *game) {
    Input input = retro_controls_sample(&loaded.keys, frontend.input_state);
    bool presses_pause = newly_presses_pause(&input);
    if (game->is_busy) {
        if (++loaded.busy_frames % MESSAGE_FRAMES == BUSY_FRAMES_BEFORE_HINT)
            tell_player("The cart is busy. Start stops it.");
        return presses_pause && loaded.busy_frames > BUSY_FRAMES_BEFORE_HINT
                   ? game_stop_frame(game)
                   : game_wait(game, 0.5 / FRAMES_PER_SECOND);
    }
    if (presses_pause && session_has_failed(game->runner.session))
        session_restart(game->runner.session);
    loaded.busy_frames = 0;
    states_move_on(&loaded.states);
    game_begin_frame(game, input);
    return game_wait(game, FRAME_WAIT_SECONDS);
}

void retro_run(void) {
    frontend.poll();
    Session *session = loaded.game->runner.session;
    bool has_ended = run_frame(loaded.game);
    if (has_ended) {
        pass_messages_on(loaded.game);
        take_picture(session);
    }
    frontend.show(loaded.pixels, SCREEN_SIZE, SCREEN_SIZE, SCREEN_SIZE * sizeof *loaded.pixels);
    play_sound(has_ended && !session_is_over(session) ? session_sound(session) : NULL);
    if (has_ended && session_is_over(session) && !session_has_failed(session))
        frontend.environment(RETRO_ENVIRONMENT_SHUTDOWN, NULL);
}

static void note_key(bool is_down, unsigned code, uint32_t character, uint16_t modifiers) {
    (void)modifiers;
    retro_controls_note_key(&loaded.keys, is_down, code, character);
}

static const char *frontend_language(void) {
    /* In the order of enum retro_language. */
    static const char *const CODES[] = {"en",    "ja",  "fr", "es", "de",    "it",    "nl",
                                        "pt-BR", "pt",  "ru", "ko", "zh-TW", "zh-CN", "eo",
                                        "pl",    "vi",  "ar", "el", "tr",    "sk",    "fa",
                                        "he",    "ast", "fi", "id", "sv",    "uk",    "cs"};
    unsigned language = RETRO_LANGUAGE_ENGLISH;
    frontend.environment(RETRO_ENVIRONMENT_GET_LANGUAGE, &language);
    return language < COUNT_OF(CODES) ? CODES[language] : "";
}

/* A frontend that names no folder keeps its saves beside the game. */
static char *find_save_folder(const char *cart_path) {
    const char *given = NULL;
    frontend.environment(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, &given);
    char *base = given && *given ? text_printf("%s/", given) : file_folder_prefix(cart_path);
    char *folder = text_printf("%ssprat-saves", path_from_host(base));
    free(base);
    return folder;
}

static void describe_to_frontend(void) {
    retro_controls_describe(frontend.environment);
    frontend.environment(RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK,
                         &(struct retro_keyboard_callback){note_key});
    uint64_t quirks =
        RETRO_SERIALIZATION_QUIRK_SINGLE_SESSION | RETRO_SERIALIZATION_QUIRK_CORE_VARIABLE_SIZE |
        RETRO_SERIALIZATION_QUIRK_ENDIAN_DEPENDENT | RETRO_SERIALIZATION_QUIRK_PLATFORM_DEPENDENT;
    frontend.environment(RETRO_ENVIRONMENT_SET_SERIALIZATION_QUIRKS, &quirks);
}

bool retro_load_game(const struct retro_game_info *info) {
    enum retro_pixel_format format = RETRO_PIXEL_FORMAT_XRGB8888;
    if (!info || !info->path || !frontend.environment(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format))
        return false;
    char *path = path_from_host(span_copy(span_of(info->path)));
    char *save_folder = find_save_folder(path);
    Report report = {0};
    loaded = (struct Loaded){.game = game_open(path, save_folder, frontend_language(), &report),
                             .states.run_id = clock_chance() | 1};
    if (loaded.game) {
        describe_to_frontend();
        /* The frontend may ask for a state before the first frame. */
        game_begin_frame(loaded.game, (Input){0});
        game_wait(loaded.game, START_WAIT_SECONDS);
    } else {
        tell_player(buffer_text(&report.errors));
        log_text(RETRO_LOG_ERROR, &report.errors);
    }
    report_free(&report);
    free(save_folder);
    free(path);
    return loaded.game;
}

void retro_unload_game(void) {
    if (loaded.game && game_stop_frame(loaded.game)) {
        session_quit(loaded.game->runner.session);
        pass_messages_on(loaded.game);
        states_free(&loaded.states);
        game_close(loaded.game);
    }
    buffer_free(&loaded.failure);
    loaded.game = NULL;
}

void retro_reset(void) {
    if (game_stop_frame(loaded.game))
        session_restart(loaded.game->runner.session);
    states_move_on(&loaded.states);
}

size_t retro_serialize_size(void) {
    if (!loaded.game)
        return 0;
    return loaded.game->is_busy ? loaded.states.size
                                : states_size(&loaded.states, loaded.game->runner.session);
}

bool retro_serialize(void *out, size_t size) {
    return loaded.game && !loaded.game->is_busy &&
           states_write(&loaded.states, loaded.game->runner.session, out, size);
}

bool retro_unserialize(const void *state, size_t size) {
    if (!loaded.game ||
        (!game_wait(loaded.game, FRAME_WAIT_SECONDS) && !game_stop_frame(loaded.game)))
        return false;
    const char *refusal =
        states_read(&loaded.states, loaded.game->runner.session, (Span){state, size});
    if (refusal)
        tell_player(refusal);
    return !refusal;
}

void retro_get_system_info(struct retro_system_info *info) {
    /* A cart may include files, and load other carts, from its folder. */
    *info = (struct retro_system_info){.library_name = "Sprat",
                                       .library_version = SPRAT_VERSION,
                                       .valid_extensions = "cart|p8|png",
                                       .need_fullpath = true};
}

void retro_get_system_av_info(struct retro_system_av_info *info) {
    *info = (struct retro_system_av_info){{SCREEN_SIZE, SCREEN_SIZE, SCREEN_SIZE, SCREEN_SIZE, 1},
                                          {FRAMES_PER_SECOND, SESSION_RATE_HZ}};
}

void retro_init(void) {
    struct retro_log_callback logger = {0};
    frontend.environment(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &logger);
    frontend.log = logger.log;
}

void retro_deinit(void) {
    retro_unload_game();
}

void retro_set_environment(retro_environment_t environment) {
    frontend.environment = environment;
}

void retro_set_video_refresh(retro_video_refresh_t show) {
    frontend.show = show;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t play) {
    frontend.play = play;
}

void retro_set_input_poll(retro_input_poll_t poll) {
    frontend.poll = poll;
}

void retro_set_input_state(retro_input_state_t state) {
    frontend.input_state = state;
}
