#include "session/live_edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "decode/sheet.h"
#include "session/load_sounds.h"
#include "session/state.h"

/* Of the songs and sounds, or else of the modules' names and all that the code reads. */
static uint64_t hash_part(const Session *session, const Cart *cart, bool of_audio) {
    uint64_t hash = of_audio ? 1 : cart->dialect;
    for (const NamedGroupMix *group = cart->groups;
         of_audio && group < cart->groups + cart->group_count; group++)
        hash = hash_bytes(hash_bytes(hash, span_of(group->name)),
                          (Span){(const char *)&group->mix, sizeof group->mix});
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (file_kind_is_audio(file->kind) == of_audio && !sheet_is_named(file->name))
            hash += hash_bytes(hash_bytes(0, span_of(file->name)),
                               file->kind == FILE_LUA ||
                                       (!of_audio && art_swaps_file(&session->art, file))
                                   ? span_of("")
                                   : buffer_span(&file->bytes));
    return hash;
}

static void swap_sounds(Session *session, SoundBank *sounds) {
    bool is_heard = !session_is_silent(session);
    if (is_heard)
        session_stop_sound(session);
    resume_change_bank(&session->now.resume, session->sounds, sounds);
    if (session->script)
        script_set_sounds(session->script, sounds);
    sounds_free(session->sounds);
    session->sounds = sounds;
    if (is_heard)
        session_resume_sound(session);
}

static void fill_rom(const Cart *cart, uint8_t *rom) {
    if (cart->dialect == DIALECT_PICO8)
        p8_data_to_rom(&cart->data, rom);
    for (int address = 0; cart->dialect != DIALECT_PICO8 && address < RAM_SIZE; address++)
        rom[address] = machine_rom_byte(&cart->data, address);
}

/* A PICO-8 cart may have loaded another, whose RAM this is. */
static bool swap_data(Session *session, const Cart *cart) {
    uint8_t *old = memory_new(2, RAM_SIZE), *now = old + RAM_SIZE;
    fill_rom(session->cart, old);
    fill_rom(cart, now);
    bool differs = memcmp(old, now, RAM_SIZE) != 0;
    for (int address = 0; session->launch.cart == session->cart && address < RAM_SIZE; address++)
        if (old[address] != now[address])
            session->machine.ram[address] = now[address];
    if (memcmp(&session->cart->colours, &cart->colours, sizeof cart->colours) != 0) {
        session->machine.draw.colours = session->cart->colours = cart->colours;
        differs = true;
    }
    session->cart->data = cart->data;
    free(old);
    return differs;
}

Swap session_swap(Session *session, Cart *cart, Report *report) {
    if (hash_part(session, cart, false) != hash_part(session, session->cart, false))
        return SWAP_NEEDS_RERUN;
    uint64_t old_sounds =
        session->sounds_hash ? session->sounds_hash : hash_part(session, session->cart, true);
    /* A frame that is under way may have asked for sounds by their places in the old bank. */
    if (session_is_held(session) && hash_part(session, cart, true) != old_sounds)
        return SWAP_NEEDS_RERUN;
    SoundBank *sounds = NULL;
    if (!sheet_apply(cart, report) ||
        (hash_part(session, cart, true) != old_sounds && !(sounds = sounds_load(cart, report))))
        return SWAP_FAILED;
    ArtSwap art = art_swap(&session->art, session->cart, cart, report);
    if (art == ART_FAILED || art == ART_HAS_NEW_FACTS) {
        if (sounds)
            sounds_free(sounds);
        return art == ART_FAILED ? SWAP_FAILED : SWAP_NEEDS_RERUN;
    }
    session->sounds_hash = hash_part(session, cart, true);
    if (sounds)
        swap_sounds(session, sounds);
    return swap_data(session, cart) || sounds || art == ART_SWAPPED ? SWAP_DONE : SWAP_NOTHING;
}

static void replace_cart(Session *session, Cart *cart, SoundBank *sounds) {
    sounds_free(session->sounds);
    session->sounds = sounds;
    session->sounds_hash = 0;
    cart_free(session->cart);
    art_free(&session->art);
    session->art.cart = session->cart = cart;
    Language language = session->recorder.language;
    typesetter_free(&session->typesetter);
    session->typesetter = (Typesetter){0};
    session_open_text(session, language.code[0] ? language.code : NULL);
}

/* The run is recorded afresh, since its pictures may now differ. */
static void turn_past_into_replay(Session *session) {
    if (session->replay && session->replay->frame_count >= session->recorder.frame_count) {
        replay_rewind(session->replay);
    } else {
        replay_free(session->replay);
        session->replay = replay_of_recording(&session->recorder);
    }
    session->replay_is_of_this_cart = true;
    recorder_go_back(&session->recorder, &(ReplayCursor){0}, 0);
}

bool session_start_over(Session *session, Cart *edited, Report *report) {
    SoundBank *sounds =
        edited && sheet_apply(edited, report) ? sounds_load_in_place(edited, report) : NULL;
    if (edited && !sounds) {
        cart_free(edited);
        return false;
    }
    session_set_mode(session, MODE_CATCHING_UP);
    session_use_script(session, NULL);
    if (edited)
        replace_cart(session, edited, sounds);
    session_forget_neighbours(session);
    turn_past_into_replay(session);
    saves_start_over(&session->saves);
    memset(&session->machine, 0, sizeof session->machine);
    memset(&session->now, 0, sizeof session->now);
    session->menu.open = session->typesetter.is_in_use = false;
    return true;
}
