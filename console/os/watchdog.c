#include "os/watchdog.h"

#include <stdio.h>

#include "os/clock.h"
#include "os/interruptions.h"
#include "os/program.h"

static const double STUCK_SECONDS = 0.2, GRACE_SECONDS = 3;

/* A tick can reach only globals. */
static struct {
    const WatchedKind *volatile kind;
    void *volatile watched;
    double timeout_seconds;
    int64_t frame;      /* the last that was seen running, */
    double frame_start; /* and when it first was */
    int unanswered_ticks;
    char verdict[120];
} watchdog;

/* Lua's collector never looks up, and a chain of weak keys can keep it busy for hours. */
static void end_if_unanswered(void) {
    double seconds = watchdog.unanswered_ticks * TICK_SECONDS - GRACE_SECONDS;
    if (termination_was_asked()
            ? seconds > 0
            : watchdog.timeout_seconds > 0 && seconds > watchdog.timeout_seconds)
        program_abandon("sprat: the cart is stuck inside Lua, where it cannot be stopped, so the "
                        "run ends here\n");
}

static void tick(void) {
    void *watched = watchdog.watched;
    watchdog.unanswered_ticks =
        watched && watchdog.kind->interrupt(watched) ? watchdog.unanswered_ticks + 1 : 0;
    end_if_unanswered();
}

void watchdog_start(double timeout_seconds) {
    watchdog.timeout_seconds = timeout_seconds;
    termination_catch();
    ticks_start(tick);
}

void watchdog_watch(const WatchedKind *kind, void *watched) {
    watchdog.watched = NULL;
    watchdog.kind = kind;
    watchdog.watched = watched;
    watchdog.frame = -1;
}

/* Processor time, so that a busy or suspended machine never looks like a stuck cart. */
static double frame_seconds(void) {
    double now = clock_thread_seconds();
    int64_t frame = watchdog.kind->frame_number(watchdog.watched);
    if (watchdog.frame != frame) {
        watchdog.frame = frame;
        watchdog.frame_start = now;
    }
    return now - watchdog.frame_start;
}

bool watchdog_frame_is_stuck(void) {
    return frame_seconds() > STUCK_SECONDS;
}

const char *watchdog_verdict(void) {
    if (termination_was_asked() && watchdog_frame_is_stuck())
        return "the cart was interrupted here";
    if (watchdog.timeout_seconds == 0 || frame_seconds() <= watchdog.timeout_seconds)
        return NULL;
    snprintf(watchdog.verdict, sizeof watchdog.verdict,
             "one frame passed the limit of %g s; look for an endless loop, or raise --timeout",
             watchdog.timeout_seconds);
    return watchdog.verdict;
}

bool watchdog_was_signalled(void) {
    return termination_was_asked();
}

void watchdog_raise_signal(void) {
    if (termination_was_asked())
        termination_raise();
}
