#include "os/interruptions.h"

#include <pthread.h>
#include <signal.h>
#include <sys/time.h>

/* Signal handlers can reach only globals. */
static pthread_t ticking_thread;
static void (*volatile on_each_tick)(void);
static volatile sig_atomic_t termination_signal;

static void on_tick(int number) {
    if (pthread_equal(pthread_self(), ticking_thread))
        on_each_tick();
    else
        pthread_kill(ticking_thread, number);
}

static void on_termination(int number) {
    termination_signal = number;
}

static void handle(int number, void (*handler)(int), int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | flags};
    sigaction(number, &action, NULL);
}

void ticks_start(void (*tick)(void)) {
    ticking_thread = pthread_self();
    on_each_tick = tick;
    handle(SIGVTALRM, on_tick, 0);
    struct timeval interval = {.tv_usec = (int)(TICK_SECONDS * 1e6)};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){interval, interval}, NULL);
}

void termination_catch(void) {
    handle(SIGINT, on_termination, SA_RESETHAND);
    handle(SIGTERM, on_termination, 0);
    /* `nohup` asks for this one to be ignored. */
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
        handle(SIGHUP, on_termination, 0);
    /* Output piped to `head` ends the run, which must still tidy up. */
    handle(SIGPIPE, on_termination, 0);
}

bool termination_was_asked(void) {
    return termination_signal != 0;
}

void termination_raise(void) {
    handle(termination_signal, SIG_DFL, 0);
    raise(termination_signal);
}
