#include "apps/libretro/states.h"

#include <string.h>

#include "base/hash.h"

enum { SPARE_SIZE = 4 << 20 };

typedef struct Header {
    uint64_t run_id, script_serial, size, hash;
} Header;

static void keep_first(States *states, SharedScript *script) {
    struct KeptScript *kept = states->scripts;
    size_t place = 0;
    while (place < STATE_SCRIPTS_MAX - 1 && kept[place].script != script)
        place++;
    uint64_t serial = kept[place].script == script ? kept[place].serial : ++states->last_serial;
    if (kept[place].script)
        snapshot_release(kept[place].script);
    memmove(kept + 1, kept, place * sizeof *kept);
    kept[0] = (struct KeptScript){script, serial};
}

void states_move_on(States *states) {
    buffer_truncate(&states->snapshot, 0);
}

size_t states_size(States *states, Session *session) {
    if (!states->snapshot.size)
        keep_first(states, snapshot_write(session, &states->snapshot));
    if (sizeof(Header) + states->snapshot.size > states->size)
        states->size = 2 * states->snapshot.size + SPARE_SIZE;
    return states->size;
}

bool states_write(States *states, Session *session, void *out, size_t size) {
    states_size(states, session);
    Span snapshot = buffer_span(&states->snapshot);
    Header header = {states->run_id, states->scripts[0].serial, snapshot.size,
                     hash_in_lanes(states->scripts[0].serial, snapshot)};
    if (size < sizeof header + snapshot.size)
        return false;
    char *body = (char *)memcpy(out, &header, sizeof header) + sizeof header;
    memcpy(body, snapshot.data, snapshot.size);
    memset(body + snapshot.size, 0, size - sizeof header - snapshot.size);
    return true;
}

static bool has_script(const States *states, uint64_t serial) {
    for (size_t i = 0; i < STATE_SCRIPTS_MAX; i++)
        if (states->scripts[i].script && states->scripts[i].serial == serial)
            return true;
    return false;
}

const char *states_read(States *states, Session *session, Span state) {
    Header header = {0};
    if (state.size >= sizeof header)
        memcpy(&header, state.data, sizeof header);
    if (header.run_id != states->run_id)
        return "That state is from another run. States last until the game is closed; the game's "
               "own saves are kept.";
    Span snapshot = {state.data + sizeof header, header.size};
    if (header.size > state.size - sizeof header ||
        header.hash != hash_in_lanes(header.script_serial, snapshot))
        return "That state is damaged.";
    if (!has_script(states, header.script_serial))
        return "That state is from too many restarts ago.";
    snapshot_play_from(session, snapshot);
    states_move_on(states);
    return NULL;
}

void states_free(States *states) {
    for (size_t i = 0; i < STATE_SCRIPTS_MAX; i++)
        if (states->scripts[i].script)
            snapshot_release(states->scripts[i].script);
    buffer_free(&states->snapshot);
}
