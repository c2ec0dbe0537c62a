#include "os/clock.h"

#include <time.h>

static WallTime read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (WallTime){time.tv_sec, time.tv_nsec};
}

static double seconds_of(WallTime time) {
    return (double)time.seconds + (double)time.nanoseconds / 1e9;
}

double clock_now_seconds(void) {
    return seconds_of(read_clock(CLOCK_MONOTONIC));
}

double clock_thread_seconds(void) {
    return seconds_of(read_clock(CLOCK_THREAD_CPUTIME_ID));
}

void clock_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

WallTime clock_wall_time(void) {
    return read_clock(CLOCK_REALTIME);
}
