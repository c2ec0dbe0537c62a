#include "os/clock.h"

#include <time.h>

#include "base/hash.h"
#include "os/program.h"

Clock clock_today(void) {
    time_t now = time(NULL);
    struct tm utc;
    gmtime_r(&now, &utc);
    utc.tm_isdst = localtime_r(&now, &(struct tm){0})->tm_isdst;
    return (Clock){.utc_seconds = now, .offset_minutes = (int)(now - mktime(&utc)) / 60};
}

DateText clock_write_date(const char *format, int64_t seconds) {
    DateText date;
    strftime(date.text, sizeof date.text, format, gmtime_r(&(time_t){seconds}, &(struct tm){0}));
    return date;
}

uint64_t clock_chance(void) {
    WallTime now = clock_wall_time();
    int64_t facts[] = {now.seconds, now.nanoseconds, (int64_t)(clock_now_seconds() * 1e9),
                       program_id()};
    return hash_bytes(0, (Span){(const char *)facts, sizeof facts});
}
