/* Parts of a fixed size come first, so that two snapshots mostly line up. */
#include "session/snapshot.h"

#include "base/packing.h"
#include "session/state.h"

static void write_launch(const Launch *launch, Buffer *out) {
    const Cart *carts[] = {launch->cart, launch->return_to};
    PACK(out, carts);
    PACK(out, launch->clock);
    pack_span(out, buffer_span(&launch->parameter));
    pack_span(out, buffer_span(&launch->breadcrumb));
    pack_span(out, buffer_span(&launch->clipboard));
}

static void read_buffer(Buffer *buffer, Span *state) {
    buffer_truncate(buffer, 0);
    buffer_append_span(buffer, unpack_span(state));
}

static void read_launch(Launch *launch, Span *state) {
    const Cart *carts[2];
    UNPACK(state, carts);
    launch->cart = carts[0];
    launch->return_to = carts[1];
    UNPACK(state, launch->clock);
    read_buffer(&launch->parameter, state);
    read_buffer(&launch->breadcrumb, state);
    read_buffer(&launch->clipboard, state);
}

typedef struct Head {
    SharedScript *script;
    size_t script_size;
    int language, first_language;
} Head;

SharedScript *snapshot_write(Session *session, Buffer *out) {
    assert(session->script && !session_is_held(session));
    size_t head_at = out->size;
    buffer_extend(out, sizeof(Head));
    PACK(out, session->machine);
    PACK(out, session->now);
    size_t script_at = out->size;
    script_write_state(session->script, out);
    Head head = {session->shared, out->size - script_at, session->typesetter.language,
                 session->typesetter.first_language};
    memcpy(out->data + head_at, &head, sizeof head);
    saves_write_state(&session->saves, out);
    write_launch(&session->launch, out);
    session->shared->user_count++;
    return session->shared;
}

void snapshot_release(SharedScript *script) {
    shared_script_release(script);
}

size_t snapshot_extra_bytes(const Session *session, const SharedScript *script) {
    return script == session->shared ? 0 : script_heap_bytes(script->script);
}

void snapshot_read(Session *session, Span state) {
    if (!session_is_silent(session))
        session_set_mode(session, MODE_STEPPING);
    Head head;
    UNPACK(&state, head);
    UNPACK(&state, session->machine);
    UNPACK(&state, session->now);
    session_use_script(session, head.script);
    script_read_state(session->script, unpack_bytes(&state, head.script_size));
    session->typesetter.language = head.language;
    session->typesetter.first_language = head.first_language;
    saves_read_state(&session->saves, &state);
    read_launch(&session->launch, &state);
    session->menu.open = false;
}

void snapshot_play_from(Session *session, Span state) {
    snapshot_read(session, state);
    session->now.past.offset = 0;
    recorder_go_back(&session->recorder, &session->now.past, session->now.number);
    session_set_mode(session, MODE_PLAYING);
}
