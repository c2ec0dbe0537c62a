#include "disk/watch.h"

#include <math.h>

#include "os/clock.h"
#include "os/watchdog.h"

static const double GAP_SECONDS_MIN = 0.1, GAP_SECONDS_MAX = 1;
/* A big cart is read less often, so that watching takes little of a processor. */
static const double GAP_PER_LOOK = 10;

void watch_restart(Watch *watch) {
    watch->taken = watch->seen = watch->look(watch->context);
}

bool watch_has_changed(Watch *watch) {
    double start = clock_now_seconds();
    if (start < watch->next_look_seconds)
        return false;
    uint64_t last = watch->seen;
    watch->seen = watch->look(watch->context);
    double end = clock_now_seconds();
    watch->next_look_seconds =
        end + fmin(GAP_SECONDS_MIN + GAP_PER_LOOK * (end - start), GAP_SECONDS_MAX);
    if (watch->seen == watch->taken || watch->seen != last)
        return false;
    watch->taken = watch->seen;
    return true;
}

bool watch_wait(Watch *watch) {
    while (!watchdog_was_signalled() && !watch_has_changed(watch))
        clock_sleep(fmax(0, watch->next_look_seconds - clock_now_seconds()));
    return !watchdog_was_signalled();
}
