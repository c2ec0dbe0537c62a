/* Opening and closing a session, and what can be asked of one. frames.c runs it. */
#include "session/session.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cart/strings.h"
#include "decode/sheet.h"
#include "session/load_sounds.h"
#include "session/state.h"

enum { YEAR_2000_SECONDS = 946684800 };

static bool load_replay(Session *session) {
    SessionOptions *options = &session->options;
    Buffer text = {0};
    buffer_append_span(&text, options->replay_text);
    Replay *replay = session->replay = replay_parse(&text, options->replay_path, session->report);
    if (!replay)
        return false;
    session->mode = MODE_REPLAYING;
    options->seed = replay->seed;
    options->clock = replay->clock;
    session->replay_is_of_this_cart = replay->cart_fingerprint == cart_fingerprint(session->cart);
    session->saves.storage = (Storage){0};
    while (replay->save_count) {
        NamedSave save = replay->saves[--replay->save_count];
        if (options->record)
            recorder_add_save(&session->recorder, save.file_name, &save.data);
        saves_adopt(&session->saves, save);
    }
    return true;
}

bool session_open_text(Session *session, const char *codes) {
    Typesetter *typesetter = &session->typesetter;
    cart_text_load(session->cart, &typesetter->own, &typesetter->faults);
    typesetter->watch = session->options.check_text ? session->report : NULL;
    if (!typesetter->own.table.language_count)
        return false;
    bool found = codes && typesetter_prefer(typesetter, codes);
    session->recorder.language = *typesetter_language(typesetter, typesetter->language);
    typesetter->language_was_asked = session->recorder.language_was_asked &= found;
    return found;
}

static void choose_language(Session *session) {
    const SessionOptions *options = &session->options;
    const Replay *replay = session->replay;
    const char *codes = replay              ? replay->language.code
                        : options->language ? options->language
                                            : options->system_languages;
    session->recorder.language_was_asked =
        replay ? replay->language_was_asked : options->language != NULL;
    if (!session_open_text(session, codes) && options->language &&
        session->recorder.language.code[0])
        report_warning(session->report, where_file(session->cart->path),
                       "the cart has no text in %s, so it starts in %s", options->language,
                       session->recorder.language.code);
}

Session *session_open(Cart *cart, const SessionOptions *options, Report *report) {
    Session *session = memory_new_aligned(alignof(Session), sizeof *session);
    session->options = *options;
    if (!options->clock.utc_seconds)
        session->options.clock.utc_seconds = YEAR_2000_SECONDS;
    session->report = report;
    session->saves.storage = options->storage;
    settings_reset(&session->own_settings);
    session->menu.settings = options->settings ? options->settings : &session->own_settings;
    session->menu.items = session->machine.menu_items;
    session->menu.typesetter = &session->typesetter;
    session->art.cart = session->launch.first = session->launch.cart = session->cart = cart;
    if (sheet_apply(cart, report) &&
        (session->sounds = sounds_load_in_place(session->cart, report)) &&
        (!options->replay_path || load_replay(session))) {
        choose_language(session);
        session->monkey.random = ~session->options.seed;
        return session;
    }
    session_close(session);
    return NULL;
}

void shared_script_release(SharedScript *shared) {
    if (!shared || --shared->user_count)
        return;
    script_free(shared->script);
    free(shared);
}

void session_use_script(Session *session, SharedScript *shared) {
    SharedScript *old = session->shared;
    if (shared)
        shared->user_count++;
    session->shared = shared;
    session->script = shared ? shared->script : NULL;
    shared_script_release(old);
}

void neighbours_free(Neighbours *neighbours) {
    for (size_t i = 0; i < neighbours->count; i++)
        cart_free(neighbours->carts[i]);
    free(neighbours->carts);
    buffer_free(&neighbours->refused);
    *neighbours = (Neighbours){0};
}

void session_forget_neighbours(Session *session) {
    neighbours_free(&session->neighbours);
    buffer_free(&session->launch.parameter);
    buffer_free(&session->launch.breadcrumb);
    buffer_free(&session->launch.clipboard);
    session->launch = (Launch){.first = session->cart, .cart = session->cart};
}

void session_close(Session *session) {
    if (!session)
        return;
    if (session->recorder.full && session->options.record)
        report_warning(session->report, where_file(session->cart->path),
                       "the recording ends at frame %" PRId64 ", at the limit of %d MiB",
                       session->recorder.frame_count, REPLAY_SIZE_MAX >> 20);
    if (session->mixer)
        mixer_free(session->mixer);
    session_use_script(session, NULL);
    session_save_at_end(session);
    saves_free(&session->saves);
    buffer_free(&session->save_failure);
    recorder_free(&session->recorder);
    replay_free(session->replay);
    if (session->sounds)
        sounds_free(session->sounds);
    session_forget_neighbours(session);
    typesetter_free(&session->typesetter);
    art_free(&session->art);
    cart_free(session->cart);
    memory_free_aligned(session);
}

bool session_has_started(const Session *session) {
    return session->script != NULL;
}

bool session_is_held(const Session *session) {
    return session->script && script_is_held(session->script);
}

bool session_is_over(const Session *session) {
    const SessionOptions *options = &session->options;
    ScriptState state = session->now.state;
    if (state == SCRIPT_FAILED || state == SCRIPT_QUIT ||
        (options->has_frame_limit && session->now.number >= options->frame_limit))
        return true;
    /* The player may have restarted a cart that had ended. */
    if (session->now.number < session_last_frame(session))
        return false;
    if (options->has_frame_limit)
        return state == SCRIPT_STOPPED;
    return session->mode == MODE_REPLAYING ||
           (!options->stays_on_show && (state == SCRIPT_STOPPED || state == SCRIPT_IDLE));
}

bool session_has_failed(const Session *session) {
    return session->now.state == SCRIPT_FAILED;
}

SessionMode session_mode(const Session *session) {
    return session->mode;
}

void session_quit(Session *session) {
    session->menu.open = false;
    if (session->now.state != SCRIPT_FAILED)
        session->now.state = SCRIPT_QUIT;
    session_save_now(session);
}

bool session_interrupt(Session *session) {
    Script *script = session->script;
    return script && script_interrupt(script);
}

const Cart *session_cart(const Session *session) {
    return session->cart;
}

Script *session_script(Session *session) {
    return session->script;
}

PauseMenu *session_menu(Session *session) {
    return &session->menu;
}

uint64_t session_seed(const Session *session) {
    return session->options.seed;
}

int64_t session_frame_number(const Session *session) {
    return session->now.number;
}

int64_t session_last_frame(const Session *session) {
    int64_t replayed = session->replay ? session->replay->frame_count : 0;
    return replayed > session->recorder.frame_count ? replayed : session->recorder.frame_count;
}

size_t session_heap_bytes(const Session *session) {
    return session->script ? script_heap_bytes(session->script) : 0;
}

int session_frames_per_update(const Session *session) {
    return session->script ? script_frames_per_update(session->script) : 1;
}

CaseStyle session_case_style(const Session *session) {
    return session->machine.case_style;
}

bool session_wants_keyboard(const Session *session) {
    const Machine *machine = &session->machine;
    return machine->is_pico8 ? machine->ram[RAM_DEVKIT] & DEVKIT_ON : machine->input.wants_keyboard;
}

bool session_is_typing(const Session *session) {
    return session->machine.input.is_typing;
}

Palette session_palette(const Session *session) {
    return palette_for_display(&session->machine.draw.colours);
}

bool session_locks_pointer(const Session *session) {
    enum { BOTH = DEVKIT_ON | DEVKIT_LOCKS };
    return session->machine.is_pico8 && (session->machine.ram[RAM_DEVKIT] & BOTH) == BOTH &&
           !session->menu.open && session->mode == MODE_PLAYING &&
           session->now.state == SCRIPT_RUNNING;
}

void session_picture(const Session *session, uint8_t colours[SCREEN_SIZE * SCREEN_SIZE]) {
    machine_display(&session->machine, colours);
    for (int i = 0; session->machine.draw.colours.count && i < SCREEN_SIZE * SCREEN_SIZE; i++)
        colours[i] += colours[i] < CART_COLOURS ? OWN_COLOURS_START : 0;
    if (session->menu.open)
        pause_menu_draw(&session->menu, colours);
}

void session_write_replay(const Session *session, Buffer *out) {
    const Storage *storage = &session->options.storage;
    Recorder whole = session->recorder;
    whole.frames = (Buffer){0};
    if (!storage->read_spool || storage->read_spool(storage->context, &whole.frames)) {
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
