#include "os/clock.h"

#include <math.h>

#include "os/windows/wide.h"

enum { UNITS_PER_SECOND = 10000000 };
static const int64_t SECONDS_FROM_1601_TO_1970 = 11644473600;

static int64_t units_of(FILETIME time) {
    return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

double clock_now_seconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

double clock_seconds_of_thread(HANDLE thread) {
    FILETIME start, end, kernel = {0}, user = {0};
    GetThreadTimes(thread, &start, &end, &kernel, &user);
    return (double)(units_of(kernel) + units_of(user)) / UNITS_PER_SECOND;
}

double clock_thread_seconds(void) {
    return clock_seconds_of_thread(GetCurrentThread());
}

void clock_sleep(double seconds) {
    Sleep((DWORD)ceil(1000 * seconds));
}

WallTime clock_wall_time(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return (WallTime){units_of(now) / UNITS_PER_SECOND - SECONDS_FROM_1601_TO_1970,
                      (long)(units_of(now) % UNITS_PER_SECOND * 100)};
}
