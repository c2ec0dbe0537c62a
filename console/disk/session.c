#include "disk/session.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "convert/sheet.h"
#include "disk/cart_file.h"
#include "disk/file.h"
#include "disk/session_state.h"
#include "disk/sounds.h"
#include "project/cart_text.h"

/* A cart that saves in every frame must not wear out the disk. */
enum { SAVE_INTERVAL_FRAMES = FRAMES_PER_SECOND };

static void print_line(void *context, Span line) {
    const Session *session = context;
    if (session->options.mute_printh ||
        (session->is_rerun && session->replay && session->number <= session->catch_up_frame))
        return;
    fwrite(line.data, 1, line.size, stdout);
    putchar('\n');
}

static SaveData *open_save(void *context, const char *file_name, const char **why_not) {
    Session *session = context;
    int known_count = session->saves.count;
    SaveData *save = saves_open(&session->saves, file_name, session->report);
    *why_not = buffer_text(&session->saves.refusal);
    if (session->options.record && session->saves.count > known_count)
        recorder_add_save(&session->recorder, file_name, save);
    return save;
}

static const char *should_stop(void *context) {
    const SessionHost *host = &((Session *)context)->options.host;
    return host->should_stop ? host->should_stop(host->context) : NULL;
}

static const Cart *open_cart(void *context, Span name) {
    Session *session = context;
    return neighbours_open(&session->neighbours, session->cart, session->launch.cart, name,
                           session->report);
}

/* A headless run is always at the start of 2000, so that it repeats. */
static Clock starting_clock(const Session *session) {
    enum { YEAR_2000 = 946684800 };
    if (session->replay || !session->options.settings)
        return session->replay ? session->replay->clock : (Clock){.utc_seconds = YEAR_2000};
    time_t now = time(NULL);
    struct tm utc;
    gmtime_r(&now, &utc);
    utc.tm_isdst = localtime_r(&now, &(struct tm){0})->tm_isdst;
    return (Clock){.utc_seconds = now, .offset_minutes = (int)(now - mktime(&utc)) / 60};
}

static bool load_replay(Session *session, const char *path) {
    Buffer text = {0};
    if (session->options.replay_text.size)
        buffer_append_span(&text, session->options.replay_text);
    if (text.size || file_read(path, REPLAY_SIZE_MAX, &text, session->report))
        session->replay = replay_parse(&text, path, session->report);
    buffer_free(&text);
    Replay *replay = session->replay;
    if (!replay)
        return false;
    session->options.seed = replay->seed;
    session->replay_is_of_this_cart = replay->cart_fingerprint == cart_fingerprint(session->cart);
    session->saves.folder = NULL;
    for (; replay->save_count; replay->save_count--) {
        NamedSave *save = &replay->saves[replay->save_count - 1];
        session->saves.files[session->saves.count++] = *save;
        if (session->options.record)
            recorder_add_save(&session->recorder, save->file_name, &save->data);
    }
    return true;
}

static void open_text(Session *session) {
    Typesetter *typesetter = &session->typesetter;
    const SessionOptions *options = &session->options;
    const Replay *replay = session->replay;
    cart_text_load(session->cart, &typesetter->own, &typesetter->faults);
    typesetter->watch = options->check_text ? session->report : NULL;
    session->menu.typesetter = typesetter;
    if (!typesetter->own.table.language_count)
        return;
    const char *codes = replay              ? replay->language.code
                        : options->language ? options->language
                                            : options->system_languages;
    bool found = codes && typesetter_prefer(typesetter, codes);
    typesetter->language_was_asked =
        found && (replay ? replay->language_was_asked : !!options->language);
    session->recorder.language = *typesetter_language(typesetter, typesetter->language);
    session->recorder.language_was_asked = typesetter->language_was_asked;
    if (options->language && !found)
        report_warning(session->report, where_file(session->cart->path),
                       "the cart has no text in %s, so it starts in %s", options->language,
                       session->recorder.language.code);
}

Session *session_open(const char *cart_path, const SessionOptions *options, Report *report) {
    Cart *cart = cart_open(cart_path, report);
    return cart ? session_open_cart(cart, options, report) : NULL;
}

Session *session_open_cart(Cart *cart, const SessionOptions *options, Report *report) {
    Session *session = memory_new_aligned(alignof(Session), sizeof *session);
    session->options = *options;
    session->report = report;
    session->saves.folder = options->save_folder;
    settings_reset(&session->own_settings);
    session->menu.settings = options->settings ? options->settings : &session->own_settings;
    session->menu.items = session->machine.menu_items;
    session->launch.first = session->launch.cart = session->cart = cart;
    if (sheet_apply(cart, report) && (session->sounds = sounds_load_in_place(cart, report)) &&
        (!options->replay_path || load_replay(session, options->replay_path))) {
        open_text(session);
        return session;
    }
    session_close(session);
    return NULL;
}

static void power_off(Session *session) {
    Script *script = session->script;
    session->script = NULL;
    script_free(script);
    if (session->mixer)
        mixer_free(session->mixer);
    session->mixer = NULL;
}

/* If the cause has been given as a warning, it is not repeated. */
static void save_at_end(Session *session) {
    Report repeated = {0};
    if (!saves_flush(&session->saves, session->save_has_failed ? &repeated : session->report) &&
        session->save_has_failed)
        report_error(session->report, where_file(session->saves.folder),
                     "the run has ended with its progress unsaved");
    report_free(&repeated);
}

void session_close(Session *session) {
    if (!session)
        return;
    if (session->recorder.full)
        report_warning(session->report, where_file(session->cart->path),
                       "the recording ends at frame %" PRId64 ", at the limit of %d MiB",
                       session->recorder.frame_count, REPLAY_SIZE_MAX >> 20);
    power_off(session);
    save_at_end(session);
    saves_free(&session->saves);
    recorder_free(&session->recorder);
    spool_free(&session->early_frames);
    replay_free(session->replay);
    if (session->sounds)
        sounds_free(session->sounds);
    buffer_free(&session->launch.parameter);
    buffer_free(&session->launch.breadcrumb);
    buffer_free(&session->launch.clipboard);
    neighbours_free(&session->neighbours);
    typesetter_free(&session->typesetter);
    cart_free(session->cart);
    free(session);
}

static void start_machine(Machine *machine, const Cart *cart, uint64_t seed) {
    /* A small seed gives the sequence of srand() with that number. */
    uint32_t short_seed = (uint32_t)(seed << 16 ^ seed >> 16);
    if (cart->dialect == DIALECT_PICO8) {
        machine_start_pico8(machine, &cart->data, short_seed, machine->is_pico8);
    } else {
        memset(machine, 0, sizeof *machine);
        machine_start(machine, &cart->data, short_seed);
    }
}

static void boot(Session *session) {
    const SessionHost *host = &session->options.host;
    uint64_t seed = session->next_seed, state = seed;
    session->next_seed = maths_random(&state);
    power_off(session);
    start_machine(&session->machine, session->launch.cart, seed);
    if (session->options.keep_sound || !host->take_audio_status)
        session->mixer = mixer_new(session->sounds, SESSION_RATE_HZ, seed);
    session->memo.count = 0;
    if (host->start_audio && !session->is_silent)
        host->start_audio(host->context, session->sounds, seed);
    ScriptHost reach = {session,
                        print_line,
                        open_save,
                        should_stop,
                        open_cart,
                        &session->launch,
                        &session->typesetter,
                        session->options.debugger};
    typesetter_reset(&session->typesetter);
    session->script =
        script_new(session->launch.cart, &session->machine, session->sounds, reach, seed);
    session->state = script_boot(session->script, session->report);
}

static bool is_replaying(const Session *session) {
    return session->replay && session->number <= session->replay->frame_count;
}

static void send_audio(Session *session) {
    const SessionHost *host = &session->options.host;
    MixerLink *link = &session->machine.audio;
    link->paused = session->frame.paused;
    machine_share_sound_memory(&session->machine);
    if (session->options.record)
        memo_note(&session->memo, link, session->sounds);
    if (session->is_silent) {
        link->command_count = link->classic.command_count = link->classic.pcm_count = 0;
    } else if (host->send_audio && session->mixer) {
        MixerLink copy = *link;
        host->send_audio(host->context, &copy);
    } else if (host->send_audio) {
        host->send_audio(host->context, link);
    }
    if (session->mixer)
        mixer_apply(session->mixer, link);
}

static void check_picture(Session *session) {
    bool compare =
        is_replaying(session) && !session->replay_has_differed && !session->options.ignore_pictures;
    if (!compare && !session->options.record)
        return;
    uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
    machine_display(&session->machine, colours);
    uint32_t hash = (uint32_t)hash_bytes(0, (Span){(const char *)colours, sizeof colours});
    if (compare && hash != session->frame.picture_hash) {
        session->replay_has_differed = true;
        report_error(session->report, where_file(session->replay->path),
                     "frame %" PRId64 " is the first that differs from the recording%s",
                     session->number,
                     session->replay_is_of_this_cart ? "" : "; the cart has changed since then");
    }
    session->frame.picture_hash = hash;
}

/* A failure is a warning here, because the last try, at the end, may yet succeed. */
static void save_when_due(Session *session) {
    if (session->number < session->next_save_frame || !saves_changed(&session->saves))
        return;
    session->next_save_frame = session->number + SAVE_INTERVAL_FRAMES;
    Report found = {0};
    if (!saves_flush(&session->saves, &found) && !session->save_has_failed) {
        session->save_has_failed = true;
        report_add_as_warnings(session->report, &found);
        report_warning(session->report, where_file(session->saves.folder),
                       "progress is not being saved");
    }
    report_free(&found);
}

static void finish_frame(Session *session) {
    send_audio(session);
    check_picture(session);
    if (session->options.record)
        recorder_add_frame(&session->recorder, session->number, &session->frame);
    spool_take(&session->early_frames, &session->recorder.frames);
    save_when_due(session);
}

void session_start(Session *session) {
    session->next_seed = session->options.seed;
    if (session->cart->dialect == DIALECT_PICO8)
        session->recorder.clock = session->launch.clock = starting_clock(session);
    if (session->replay)
        session->frame = *replay_play(session->replay, 0);
    session->monkey.random = ~session->options.seed;
    boot(session);
    if (!script_is_held(session->script))
        finish_frame(session);
}

static void work_menu(Session *session, Frame *frame) {
    MenuChoice choice = pause_menu_step(&session->menu, &session->live);
    frame->restart = choice.kind == CHOICE_RESTART;
    if (choice.kind == CHOICE_ITEM) {
        frame->menu_slot = choice.item + 1;
        frame->menu_buttons = choice.buttons;
    }
    if (choice.kind == CHOICE_QUIT)
        session_quit(session);
    session->left_over = session->live;
    if (session->options.check_text && session->menu.open)
        pause_menu_draw(&session->menu, (uint8_t[SCREEN_SIZE * SCREEN_SIZE]){0});
}

/* Works out from the player's input what a replay would say of this frame. */
static Frame direct_frame(Session *session, const Input *input) {
    Input before = session->live, *live = &session->live, *left_over = &session->left_over;
    *live = input ? *input : (Input){0};
    input_plan_apply(&session->options.plan, session->number, live);
    if (session->options.has_monkey)
        monkey_play(&session->monkey, live);
    Frame frame = {.input = session->frame.input, .paused = session->menu.open};
    frame.input.wheel = 0;
    frame.input.keyboard = (Keyboard){0};
    if (frame.paused) {
        work_menu(session, &frame);
        return frame;
    }
    frame.input = *live;
    /* What is typed must not end up in the replay of a cart that never asked for it. */
    if (!session_wants_keyboard(session))
        frame.input.keyboard = (Keyboard){0};
    frame.input.pointer.buttons &= ~(left_over->pointer.buttons &= live->pointer.buttons);
    for (int player = 0; player < PLAYER_COUNT; player++) {
        frame.input.buttons[player] &= ~(left_over->buttons[player] &= live->buttons[player]);
        /* A running cart decides for itself. */
        if (session->state != SCRIPT_RUNNING &&
            (live->buttons[player] & ~before.buttons[player]) >> BUTTON_PAUSE & 1)
            session->machine.pause_wanted = true;
    }
    return frame;
}

static void take_audio_status(Session *session, MixerStatus *status) {
    const SessionHost *host = &session->options.host;
    MixerStatus heard = {0};
    if (session->mixer)
        mixer_take_status(session->mixer, &heard);
    if (session->is_silent) {
        heard = session->machine.audio.status;
        heard.cues.count = 0;
    } else if (host->take_audio_status) {
        host->take_audio_status(host->context, &heard);
    }
    if (!is_replaying(session) || !session->replay_is_of_this_cart)
        *status = heard;
}

static void run_cart(Session *session, const Frame *frame) {
    if (frame->restart || session->state == SCRIPT_RESTART) {
        boot(session);
        return;
    }
    mixer_link_receive(&session->machine.audio, &frame->audio);
    if (frame->menu_slot) {
        bool stay;
        ScriptState state = script_menu_item(session->script, frame->menu_slot - 1,
                                             frame->menu_buttons, &stay, session->report);
        if (state != session->state || (frame->menu_buttons == MENU_ITEM_CHOSEN && !stay))
            session->menu.open = false;
        session->state = state;
    } else if (!frame->paused) {
        input_feed(&session->machine.input, &frame->input);
        session->state = script_frame(session->script, session->report);
    }
}

static void end_frame(Session *session, Frame frame) {
    /* The meters change all the time, and would swell the replays of carts that never read them. */
    if (!session->machine.input.meters_read)
        frame.input.meters = session->frame.input.meters;
    if (session->machine.pause_wanted && !frame.paused && !is_replaying(session))
        pause_menu_open(&session->menu, &session->live);
    session->machine.pause_wanted = false;
    session->frame = frame;
    finish_frame(session);
    if (session->mixer)
        mixer_render(session->mixer, session->sound, SESSION_FRAME_SAMPLES);
}

void session_frame(Session *session, const Input *input) {
    session->launch.clock.frames = ++session->number;
    Frame frame = is_replaying(session) ? *replay_play(session->replay, session->number)
                                        : direct_frame(session, input);
    take_audio_status(session, &frame.audio);
    run_cart(session, &frame);
    if (script_is_held(session->script))
        session->held_frame = frame;
    else
        end_frame(session, frame);
}

void session_carry_on(Session *session) {
    session->state = script_carry_on(session->script, session->report);
    if (script_is_held(session->script))
        return;
    if (session->number)
        end_frame(session, session->held_frame);
    else
        finish_frame(session);
}

Script *session_script(Session *session) {
    return session->script;
}

bool session_is_over(const Session *session) {
    const SessionOptions *options = &session->options;
    if (session->state == SCRIPT_FAILED || session->state == SCRIPT_QUIT ||
        (options->has_frame_limit && session->number >= options->frame_limit))
        return true;
    /* The player may have restarted a cart that had ended. */
    if (session->replay && session->number < session->replay->frame_count)
        return false;
    if (session->replay && !options->has_frame_limit && !session->is_rerun)
        return true;
    if (options->has_frame_limit)
        return session->state == SCRIPT_STOPPED;
    return !options->settings &&
           (session->state == SCRIPT_STOPPED || session->state == SCRIPT_IDLE);
}

bool session_has_failed(const Session *session) {
    return session->state == SCRIPT_FAILED;
}

void session_escape(Session *session) {
    if (is_replaying(session))
        session_quit(session);
    else if (session->menu.open)
        pause_menu_back(&session->menu);
    else
        pause_menu_open(&session->menu, &session->live);
}

void session_quit(Session *session) {
    session->menu.open = false;
    if (session->state != SCRIPT_FAILED)
        session->state = SCRIPT_QUIT;
}

bool session_interrupt(Session *session) {
    Script *script = session->script;
    return script && script_interrupt(script);
}

const Cart *session_cart(const Session *session) {
    return session->cart;
}

PauseMenu *session_menu(Session *session) {
    return &session->menu;
}

uint64_t session_seed(const Session *session) {
    return session->options.seed;
}

int64_t session_frame_number(const Session *session) {
    return session->number;
}

int64_t session_replay_length(const Session *session) {
    return session->replay ? session->replay->frame_count : 0;
}

size_t session_heap_bytes(const Session *session) {
    return script_heap_bytes(session->script);
}

int session_frames_per_update(const Session *session) {
    return script_frames_per_update(session->script);
}

bool session_wants_keyboard(const Session *session) {
    return session->machine.is_pico8 && session->machine.ram[RAM_DEVKIT] & DEVKIT_ON;
}

void session_picture(const Session *session, uint8_t colours[SCREEN_SIZE * SCREEN_SIZE]) {
    machine_display(&session->machine, colours);
    if (session->menu.open)
        pause_menu_draw(&session->menu, colours);
}

const float *session_sound(const Session *session) {
    return session->sound;
}

void session_write_replay(const Session *session, Buffer *out) {
    Recorder whole = session->recorder;
    whole.frames = (Buffer){0};
    if (spool_read(&session->early_frames, &whole.frames)) {
        buffer_append_span(&whole.frames, buffer_span(&session->recorder.frames));
    } else {
        report_error(session->report, where_file(session->cart->path),
                     "the recording cannot be read back from its temporary file, so the replay has "
                     "no frames");
        buffer_truncate(&whole.frames, 0);
        whole.frame_count = 0;
    }
    recorder_write(&whole, session->options.seed, cart_fingerprint(session->cart), out);
    buffer_free(&whole.frames);
}
