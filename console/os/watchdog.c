#include "os/watchdog.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MICROSECONDS = 20000 };
static const double STUCK_SECONDS = 0.2, GRACE_SECONDS = 3;

/* Signal handlers can reach only globals. */
static struct {
    pthread_t thread;
    Session *volatile session;
    volatile sig_atomic_t signal;
    double timeout_seconds;
    int64_t frame;      /* the last that was seen running, */
    double frame_start; /* and when it first was */
    int unanswered_ticks;
    char verdict[120];
} watchdog;

/* Lua's collector never looks up, and a chain of weak keys can keep it busy for hours. */
static void end_if_unanswered(void) {
    static const char MESSAGE[] =
        "sprat: the cart is stuck inside Lua, where it cannot be stopped, so the run ends here\n";
    double seconds = watchdog.unanswered_ticks * (TICK_MICROSECONDS / 1e6) - GRACE_SECONDS;
    if (watchdog.signal ? seconds > 0
                        : watchdog.timeout_seconds > 0 && seconds > watchdog.timeout_seconds) {
        (void)!write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
        _exit(1);
    }
}

static void on_tick(int number) {
    if (!pthread_equal(pthread_self(), watchdog.thread)) {
        pthread_kill(watchdog.thread, number);
        return;
    }
    Session *session = watchdog.session;
    watchdog.unanswered_ticks =
        session && session_interrupt(session) ? watchdog.unanswered_ticks + 1 : 0;
    end_if_unanswered();
}

static void on_termination(int number) {
    watchdog.signal = number;
}

static void handle(int number, void (*handler)(int), int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | flags};
    sigaction(number, &action, NULL);
}

void watchdog_start(double timeout_seconds) {
    watchdog.thread = pthread_self();
    watchdog.timeout_seconds = timeout_seconds;
    handle(SIGVTALRM, on_tick, 0);
    /* A second Ctrl+C ends the program at once. */
    handle(SIGINT, on_termination, SA_RESETHAND);
    handle(SIGTERM, on_termination, 0);
    /* `nohup` asks for this one to be ignored. */
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
        handle(SIGHUP, on_termination, 0);
    /* Output piped to `head` ends the run, which must still tidy up. */
    handle(SIGPIPE, on_termination, 0);
    struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, NULL);
}

void watchdog_watch(Session *session) {
    watchdog.session = session;
    watchdog.frame = -1;
}

/* Processor time, so that a busy or suspended machine never looks like a stuck cart. */
static double frame_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    if (watchdog.frame != session_frame_number(watchdog.session)) {
        watchdog.frame = session_frame_number(watchdog.session);
        watchdog.frame_start = now;
    }
    return now - watchdog.frame_start;
}

bool watchdog_frame_is_stuck(void) {
    return frame_seconds() > STUCK_SECONDS;
}

const char *watchdog_verdict(void) {
    if (watchdog.signal && watchdog_frame_is_stuck())
        return "the cart was interrupted here";
    if (watchdog.timeout_seconds == 0 || frame_seconds() <= watchdog.timeout_seconds)
        return NULL;
    snprintf(watchdog.verdict, sizeof watchdog.verdict,
             "one frame passed the limit of %g s; look for an endless loop, or raise --timeout",
             watchdog.timeout_seconds);
    return watchdog.verdict;
}

bool watchdog_was_signalled(void) {
    return watchdog.signal != 0;
}

void watchdog_raise_signal(void) {
    if (!watchdog.signal)
        return;
    handle(watchdog.signal, SIG_DFL, 0);
    raise(watchdog.signal);
}
