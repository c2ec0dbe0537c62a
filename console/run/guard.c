#include "run/guard.h"

static bool interrupt(void *session) {
    return session_interrupt(session);
}

static int64_t frame_number(const void *session) {
    return session_frame_number(session);
}

void guard_session(Session *session) {
    static const WatchedKind SESSION = {interrupt, frame_number};
    watchdog_watch(&SESSION, session);
}
