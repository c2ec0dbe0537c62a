#include "machine/calendar.h"

enum { SECONDS_PER_DAY = 86400, THURSDAY = 4 };

static bool is_leap_year(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

static int days_in_month(int year, int month) {
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return DAYS[month - 1] + (month == 2 && is_leap_year(year));
}

void calendar_split(int64_t seconds_since_1970, int parts[DATE_PART_COUNT]) {
    int64_t seconds = seconds_since_1970 > 0 ? seconds_since_1970 : 0;
    int days = (int)(seconds / SECONDS_PER_DAY), rest = (int)(seconds % SECONDS_PER_DAY);
    int year = 1970, month = 1;
    parts[DATE_WEEKDAY] = (days + THURSDAY - 1) % 7 + 1;
    while (days >= 365 + is_leap_year(year))
        days -= 365 + is_leap_year(year++);
    parts[DATE_YEARDAY] = days + 1;
    while (days >= days_in_month(year, month))
        days -= days_in_month(year, month++);
    parts[DATE_YEAR] = year;
    parts[DATE_MONTH] = month;
    parts[DATE_DAY] = days + 1;
    parts[DATE_HOUR] = rest / 3600;
    parts[DATE_MINUTE] = rest / 60 % 60;
    parts[DATE_SECOND] = rest % 60;
}
