/* All of a session's state between two frames, to go back to later. A snapshot holds addresses, so
   it serves only the session that made it, and only until the cart is edited. That session needs
   `keeps_past`. */
#pragma once

#include "session/session.h"

/* Snapshot bytes refer to a script, which a restart would otherwise release. */
typedef struct SharedScript SharedScript;

/* Appends the state of a session that has started and is not held. Release the result once the
   bytes are no longer needed, and before the session is closed. */
SharedScript *snapshot_write(Session *session, Buffer *out);
void snapshot_release(SharedScript *script);
/* What that script takes in memory, if the session itself has left it behind; otherwise 0. */
size_t snapshot_extra_bytes(const Session *session, const SharedScript *script);

/* Puts the session back, in a silent mode, with the pause menu closed. The run's input must not
   have been forgotten up to that frame. */
void snapshot_read(Session *session, Span state);
/* Puts it back and plays on. This forgets all of the run's input, and so works for any snapshot. */
void snapshot_play_from(Session *session, Span state);
