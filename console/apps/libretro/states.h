/* Save states and rewinding. A state holds addresses, so it serves only the run that made it. */
#pragma once

#include "session/snapshot.h"

enum { STATE_SCRIPTS_MAX = 8 };

/* Set `run_id` to something that no other run has, and zero the rest. */
typedef struct States {
    uint64_t run_id;
    size_t size;
    Buffer snapshot; /* of the present frame, or empty */
    /* A restart or a load() makes a new script, and a state needs its own. The newest is first. */
    struct KeptScript {
        SharedScript *script;
        uint64_t serial;
    } scripts[STATE_SCRIPTS_MAX];
    uint64_t last_serial;
} States;

/* Call whenever the session has changed. */
void states_move_on(States *states);
/* Frontends size their rewind buffer once, so this has room to spare and seldom grows. */
size_t states_size(States *states, Session *session);
bool states_write(States *states, Session *session, void *out, size_t size);
/* Returns NULL, or why the state was refused, in which case nothing has changed. */
const char *states_read(States *states, Session *session, Span state);
/* Call before closing the session. */
void states_free(States *states);
