/* Says when 60 Hz frames are due. It goes by the time alone, so that the display's rate cannot
   change a game's speed. */
#pragma once

#include "os/clock.h"

/* After a longer stall the lost time is forgotten, so that the game does not leap ahead. */
enum { CLOCK_CATCH_UP_MAX = 6 };

/* Set `start_seconds`, and zero the rest. */
typedef struct FrameClock {
    double start_seconds;
    int64_t frames_taken;
} FrameClock;

/* Returns how many frames have fallen due since the last call. */
int clock_take_frames(FrameClock *clock, double now_seconds);
/* Returns how long it is until the next one, or 0 if it is due. */
double clock_wait_seconds(const FrameClock *clock, double now_seconds);
