#include "sdl/clock.h"

#include <SDL.h>
#include <math.h>
#include <time.h>

Clock clock_today(void) {
    time_t now = time(NULL);
    struct tm utc;
    gmtime_r(&now, &utc);
    utc.tm_isdst = localtime_r(&now, &(struct tm){0})->tm_isdst;
    return (Clock){.utc_seconds = now, .offset_minutes = (int)(now - mktime(&utc)) / 60};
}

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

double clock_now_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
