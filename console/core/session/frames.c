/* Starting a session's cart and running its frames, on live or recorded input. */
#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "session/state.h"

static void print_line(void *context, Span line) {
    const Session *session = context;
    const SessionHost *host = &session->options.host;
    if (host->print_line && session->mode != MODE_CATCHING_UP)
        host->print_line(host->context, line);
}

static const char *should_stop(void *context) {
    const SessionHost *host = &((Session *)context)->options.host;
    return host->should_stop ? host->should_stop(host->context) : NULL;
}

static const Cart *open_cart(void *context, Span name) {
    Session *session = context;
    const Storage *storage = &session->options.storage;
    return storage->open_cart
               ? storage->open_cart(storage->context, &session->neighbours, session->cart,
                                    session->launch.cart, name, session->report)
               : NULL;
}

static void list_carts(void *context, Span step, Buffer *out) {
    const Session *session = context;
    const Storage *storage = &session->options.storage;
    if (storage->list_carts)
        storage->list_carts(storage->context, session->cart, session->launch.cart, step, out);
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
    machine->draw.colours = cart->colours;
}

static void boot(Session *session) {
    uint64_t seed = session->now.next_seed, state = seed;
    session->now.next_seed = maths_random(&state);
    session_use_script(session, NULL);
    start_machine(&session->machine, session->launch.cart, seed);
    session->machine.case_style = session->cart->case_style;
    session->now.resume.count = 0;
    if (!session_is_silent(session))
        session_start_sound(session, seed);
    ScriptHost reach = {.context = session,
                        .print_line = print_line,
                        .open_save = session_open_save,
                        .should_stop = should_stop,
                        .open_cart = open_cart,
                        .list_carts = list_carts,
                        .launch = &session->launch,
                        .typesetter = &session->typesetter,
                        .art = &session->art,
                        .debugger = session->options.debugger};
    typesetter_reset(&session->typesetter);
    SharedScript *shared = memory_new(1, sizeof *shared);
    shared->script =
        script_new(session->launch.cart, &session->machine, session->sounds, reach, seed);
    session_use_script(session, shared);
    session->now.state = script_boot(session->script, session->report);
}

static bool is_in_replay(const Session *session) {
    return session->replay && session->now.number <= session->replay->frame_count;
}

/* Whether the frame under way has been played and recorded before. The start never has. */
static bool is_retracing(const Session *session) {
    return session->now.number && session->now.number <= session->recorder.frame_count;
}

/* A replay that was written by hand has no hashes, and so none to differ from. */
static void check_picture(Session *session) {
    bool compare = session->mode == MODE_REPLAYING && is_in_replay(session) &&
                   session->now.frame.picture_hash && !session->replay_has_differed &&
                   !session->options.ignore_pictures;
    if (!compare && !session->options.record)
        return;
    uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
    machine_display(&session->machine, colours);
    uint32_t hash = (uint32_t)hash_bytes(0, (Span){(const char *)colours, sizeof colours});
    if (compare && hash != session->now.frame.picture_hash) {
        session->replay_has_differed = true;
        report_error(session->report, where_file(session->replay->path),
                     "frame %" PRId64 " is the first that differs from the recording%s",
                     session->now.number,
                     session->replay_is_of_this_cart ? "" : "; the cart has changed since then");
    }
    session->now.frame.picture_hash = hash;
}

static void record_frame(Session *session) {
    const SessionOptions *options = &session->options;
    Recorder *recorder = &session->recorder;
    if (!options->record && !options->keeps_past)
        return;
    recorder_add_frame(recorder, session->now.number, &session->now.frame);
    session->now.past = (ReplayCursor){recorder->frames.size, recorder->last};
    if (options->storage.spool && !options->keeps_past)
        options->storage.spool(options->storage.context, &recorder->frames);
}

static void finish_frame(Session *session) {
    if (session->machine.input.date_was_read)
        session->recorder.clock = session->options.clock;
    session_send_sound(session);
    if (!is_retracing(session)) {
        check_picture(session);
        record_frame(session);
    }
    session_save_when_due(session);
}

void session_start(Session *session) {
    session->now.next_seed = session->options.seed;
    session->launch.clock = session->options.clock;
    if (session->replay)
        session->now.frame = *replay_play(session->replay, 0);
    boot(session);
    if (!script_is_held(session->script))
        finish_frame(session);
}

static void work_menu(Session *session, Frame *frame) {
    session->menu.x_chooses_items = session->machine.is_pico8;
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
    input_plan_apply(&session->options.plan, session->now.number, live);
    if (session->options.has_monkey && !session->menu.open)
        monkey_play(&session->monkey, live);
    Frame frame = {.input = session->now.frame.input, .paused = session->menu.open};
    frame.input.wheel = frame.input.moved_x = frame.input.moved_y = 0;
    frame.input.keyboard = (Keyboard){0};
    if (frame.paused) {
        work_menu(session, &frame);
        return frame;
    }
    frame.input = *live;
    if (!session_locks_pointer(session))
        frame.input.moved_x = frame.input.moved_y = 0;
    /* What is typed must not end up in the replay of a cart that never asked for it. */
    if (!session_wants_keyboard(session))
        frame.input.keyboard = (Keyboard){0};
    else if (session->machine.is_pico8)
        keyboard_respell_for_pico8(&frame.input.keyboard);
    bool has_typed = session_is_typing(session) && live->keyboard.typed[0];
    frame.input.pointer.buttons &= ~(left_over->pointer.buttons &= live->pointer.buttons);
    for (int player = 0; player < PLAYER_COUNT; player++) {
        /* A key that types is hidden as a button until it comes up. */
        left_over->buttons[player] |=
            has_typed ? live->buttons[player] & ~before.buttons[player] : 0;
        frame.input.buttons[player] &= ~(left_over->buttons[player] &= live->buttons[player]);
        /* A running cart decides for itself. */
        if (session->now.state != SCRIPT_RUNNING &&
            (live->buttons[player] & ~before.buttons[player]) >> BUTTON_PAUSE & 1)
            session->machine.pause_wanted = true;
    }
    return frame;
}

static Frame next_frame(Session *session, const Input *input) {
    Progress *now = &session->now;
    if (is_retracing(session))
        return *replay_cursor_play(&now->past, buffer_span(&session->recorder.frames), now->number);
    Frame frame = is_in_replay(session) ? *replay_play(session->replay, now->number)
                                        : direct_frame(session, input);
    MixerStatus heard = session_hear_status(session);
    if (!is_in_replay(session) || !session->replay_is_of_this_cart)
        frame.audio = heard;
    return frame;
}

static void run_cart(Session *session, const Frame *frame) {
    if (frame->restart || session->now.state == SCRIPT_RESTART) {
        boot(session);
        return;
    }
    mixer_link_receive(&session->machine.audio, &frame->audio);
    if (frame->menu_slot) {
        bool stay;
        ScriptState state = script_menu_item(session->script, frame->menu_slot - 1,
                                             frame->menu_buttons, &stay, session->report);
        if (state != session->now.state || (frame->menu_buttons == MENU_ITEM_CHOSEN && !stay))
            session->menu.open = false;
        session->now.state = state;
    } else if (!frame->paused) {
        input_feed(&session->machine.input, &frame->input);
        session->now.state = script_frame(session->script, session->report);
    }
}

static void open_menu(Session *session) {
    pause_menu_open(&session->menu, &session->live);
    session_save_now(session);
}

static void end_frame(Session *session, Frame frame) {
    /* The meters change all the time, and would swell the replays of carts that never read them. */
    if (!session->machine.input.meters_read)
        frame.input.meters = session->now.frame.input.meters;
    if (!session->machine.input.names_were_read)
        frame.input.names = session->now.frame.input.names;
    if (!session->machine.input.date_was_read)
        frame.input.late_seconds = session->now.frame.input.late_seconds;
    /* The monkey stays out of the menu, where it would quit early or change the settings. */
    if (session->machine.pause_wanted && !frame.paused && !is_in_replay(session) &&
        !is_retracing(session) && !session->options.has_monkey)
        open_menu(session);
    session->machine.pause_wanted = false;
    session->now.frame = frame;
    finish_frame(session);
    if (session->mixer)
        mixer_render(session->mixer, session->sound, SESSION_FRAME_SAMPLES);
}

void session_frame(Session *session, const Input *input) {
    session->launch.clock.frames = ++session->now.number;
    Frame frame = next_frame(session, input);
    run_cart(session, &frame);
    if (script_is_held(session->script))
        session->held_frame = frame;
    else
        end_frame(session, frame);
}

void session_carry_on(Session *session) {
    session->now.state = script_carry_on(session->script, session->report);
    if (script_is_held(session->script))
        return;
    if (session->now.number)
        end_frame(session, session->held_frame);
    else
        finish_frame(session);
}

void session_escape(Session *session) {
    if (session->mode == MODE_REPLAYING && is_in_replay(session))
        session_quit(session);
    else if (session->menu.open)
        pause_menu_back(&session->menu);
    else
        open_menu(session);
}

void session_restart(Session *session) {
    session->now.state = SCRIPT_RESTART;
    session->menu.open = false;
}

static void forget_later_input(Session *session) {
    replay_free(session->replay);
    session->replay = NULL;
    if (session->now.number < session->recorder.frame_count)
        recorder_go_back(&session->recorder, &session->now.past, session->now.number);
    session->next_save_frame = 0;
}

void session_set_mode(Session *session, SessionMode mode) {
    if (mode == session->mode)
        return;
    assert(session->options.keeps_past && mode != MODE_REPLAYING);
    bool was_silent = session_is_silent(session);
    if (!was_silent)
        session_save_now(session);
    session->mode = mode;
    if (mode == MODE_PLAYING)
        forget_later_input(session);
    if (!session_is_silent(session) && session_has_started(session))
        session_resume_sound(session);
    else if (!was_silent)
        session_stop_sound(session);
}
