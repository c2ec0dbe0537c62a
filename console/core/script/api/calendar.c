#include "script/api/calendar.h"

#include "script/sandbox/sandbox.h"

/* 9999-12-31 23:59:59. */
#define SECONDS_MAX INT64_C(253402300799)

static int64_t seconds_now(lua_State *L) {
    const Clock *clock = &script_of(L)->host.launch->clock;
    InputState *input = &machine_of(L)->input;
    input->date_was_read = true;
    return clock->utc_seconds + clock->frames / FRAMES_PER_SECOND + input->now.late_seconds;
}

static void split(lua_State *L, int64_t seconds, bool is_local, int parts[DATE_PART_COUNT]) {
    calendar_split(seconds + (is_local ? script_of(L)->host.launch->clock.offset_minutes * 60 : 0),
                   parts);
}

static int api_seconds(lua_State *L) {
    lua_pushinteger(L, seconds_now(L));
    return 1;
}

static int api_date(lua_State *L) {
    static const char *const NAMES[DATE_PART_COUNT] = {"year",   "month",  "day",     "hour",
                                                       "minute", "second", "weekday", "yearday"};
    int64_t seconds = luaL_optinteger(L, 1, seconds_now(L));
    luaL_argcheck(L, seconds >= 0 && seconds <= SECONDS_MAX, 1, "not in the years 1970 to 9999");
    int parts[DATE_PART_COUNT];
    split(L, seconds, !lua_toboolean(L, 2), parts);
    lua_createtable(L, 0, DATE_PART_COUNT);
    for (int part = 0; part < DATE_PART_COUNT; part++) {
        lua_pushinteger(L, parts[part]);
        lua_setfield(L, -2, NAMES[part]);
    }
    return 1;
}

bool calendar_push_stat(lua_State *L, int id) {
    if (id < 80 || id > 95 || id % 10 > DATE_SECOND)
        return false;
    int parts[DATE_PART_COUNT];
    split(L, seconds_now(L), id >= 90, parts);
    lua_pushinteger(L, parts[id % 10]);
    return true;
}

const ApiGroup API_CALENDAR = {
    "Date and time",
    "The player's real date and time. A replay repeats the ones that it was recorded with, and a "
    "headless run begins at the start of the year 2000. To time things in a game, use `time`.",
    (const ApiFunction[]){
        {"calendar.date", api_date, "seconds?: integer, utc?: boolean",
         "date: {year: integer, month: integer, day: integer, hour: integer, minute: integer, "
         "second: integer, weekday: integer, yearday: integer}",
         "The date now, or at a moment from `calendar.seconds`. It is local, by the time zone at "
         "the start of the run, unless `utc` is true. `weekday` is 1 for Monday to 7 for Sunday.",
         "local today = calendar.date(nil, true)\n"
         "srand(today.year + today.yearday / 1000) -- the same level for everyone today"},
        {"calendar.seconds", api_seconds, "", "seconds: integer",
         "Seconds since the start of 1970 in UTC. Save it to learn how long a player was away.",
         "local started = calendar.seconds()\n"
         "function _draw() cls() print(calendar.seconds() - started) end"},
        {0},
    },
};
