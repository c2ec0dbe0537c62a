#include "os/interruptions.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/clock.h"
#include "os/thread.h"
#include "os/windows/wide.h"

static HANDLE ticking_thread;
static Thread *ticker;
static Semaphore *time_to_stop;
static void (*on_each_tick)(void);
static atomic_bool was_asked_to_end;

static void call_tick(void *unused) {
    (void)unused;
    on_each_tick();
}

static void keep_ticking(void *unused) {
    (void)unused;
    for (double last = 0; !semaphore_wait(time_to_stop, TICK_SECONDS / 2);) {
        double worked = clock_seconds_of_thread(ticking_thread);
        if (worked - last < TICK_SECONDS)
            continue;
        last = worked;
        handle_interrupt(ticking_thread, call_tick, NULL);
    }
}

/* An exit kills the other threads. One that died in the middle of a tick would leave the exiting
   thread suspended for ever. */
static void stop_ticking(void) {
    semaphore_post(time_to_stop);
    thread_join(ticker);
}

void ticks_start(void (*tick)(void)) {
    on_each_tick = tick;
    if (ticking_thread)
        return;
    ticking_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    time_to_stop = semaphore_new();
    ticker = thread_start(keep_ticking, NULL);
    atexit(stop_ticking);
}

static BOOL WINAPI on_console_event(DWORD event) {
    bool is_first = !atomic_exchange(&was_asked_to_end, true);
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
        return is_first;
    /* The terminal is closing, and Windows ends the program as soon as this returns. */
    Sleep(INFINITE);
    return TRUE;
}

void termination_catch(void) {
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

/* No signal tells of a pipe whose reader has gone. */
bool termination_was_asked(void) {
    return was_asked_to_end ||
           (ferror(stdout) && GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE);
}

void termination_raise(void) {
    exit((int)CONTROL_C_EXIT);
}
