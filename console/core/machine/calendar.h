/* The date as a cart reads it. It runs with the frames, so that a replay can repeat it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Clock {
    int64_t utc_seconds; /* since 1970, when the run began */
    int offset_minutes;  /* of local time */
    int64_t frames;
} Clock;

typedef enum DatePart {
    DATE_YEAR,
    DATE_MONTH,
    DATE_DAY,
    DATE_HOUR,
    DATE_MINUTE,
    DATE_SECOND,
    DATE_WEEKDAY, /* from 1 for Monday */
    DATE_YEARDAY, /* from 1 */
    DATE_PART_COUNT,
} DatePart;

void calendar_split(int64_t seconds_since_1970, int parts[DATE_PART_COUNT]);
