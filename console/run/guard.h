/* Puts a session under the watchdog. */
#pragma once

#include "os/watchdog.h"
#include "session/session.h"

/* Pass NULL before closing it. */
void guard_session(Session *session);
