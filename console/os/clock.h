/* Time, and the date. */
#pragma once

#include "machine/input.h"

/* From some moment in the past. Setting the date does not move it. */
double clock_now_seconds(void);
/* The processor time that this thread has had. */
double clock_thread_seconds(void);
/* A signal may cut it short. */
void clock_sleep(double seconds);

/* Since the start of 1970, in UTC. */
typedef struct WallTime {
    int64_t seconds;
    long nanoseconds;
} WallTime;

WallTime clock_wall_time(void);
/* The date and time, for a cart that asks. */
Clock clock_today(void);

typedef struct DateText {
    char text[32];
} DateText;

/* `format` is strftime()'s, and the date is in UTC. */
DateText clock_write_date(const char *format, int64_t seconds);
/* Differs from call to call, and between programs that start together. It keeps no secret. */
uint64_t clock_chance(void);
