/* Gets a word in while a cart runs, without a standing Lua hook: a timer that counts processor time
   interrupts the cart, whose host then decides. It also catches Ctrl+C and `kill`, so
   that a run can finish its files. There is one watchdog, for the main thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct WatchedKind {
    /* Runs as a signal handler does. Returns true if the last call has had no answer yet. */
    bool (*interrupt)(void *watched);
    int64_t (*frame_number)(const void *watched);
} WatchedKind;

/* `timeout_seconds` is the processor time allowed to one frame, or 0 for any. */
void watchdog_start(double timeout_seconds);
/* Names what to interrupt. Pass NULL for `watched` before releasing it. */
void watchdog_watch(const WatchedKind *kind, void *watched);

/* For should_stop(): a frame is stuck once it has run far longer than any should. */
bool watchdog_frame_is_stuck(void);
/* For should_stop(): returns why the frame must end, after a timeout or a signal, or NULL. */
const char *watchdog_verdict(void);

bool watchdog_was_signalled(void);
/* Ends the program as the signal would have, if one came. */
void watchdog_raise_signal(void);
