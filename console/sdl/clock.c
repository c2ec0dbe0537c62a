#include "sdl/clock.h"

#include <math.h>

int clock_take_frames(FrameClock *clock, double now_seconds) {
    int64_t total = (int64_t)((now_seconds - clock->start_seconds) * FRAMES_PER_SECOND) + 1;
    int64_t due = total - clock->frames_taken;
    clock->frames_taken = total;
    return due > CLOCK_CATCH_UP_MAX ? 1 : (int)due;
}

double clock_wait_seconds(const FrameClock *clock, double now_seconds) {
    double next = clock->start_seconds + (double)clock->frames_taken / FRAMES_PER_SECOND;
    return fmax(0, next - now_seconds);
}
