#include <math.h>

#include "sdl/clock.h"
#include "unit.h"

/* The player's loop, on a display that makes each picture wait for its next refresh. */
static int frames_in_a_minute(double display_hz, int *most_at_once) {
    FrameClock clock = {.start_seconds = 1000.003};
    int total = 0;
    *most_at_once = 0;
    for (double now = clock.start_seconds; now < clock.start_seconds + 60;) {
        now += ceil(1000 * clock_wait_seconds(&clock, now)) / 1000;
        int due = clock_take_frames(&clock, now);
        total += due;
        *most_at_once = due > *most_at_once ? due : *most_at_once;
        now = ceil((now + 0.001) * display_hz) / display_hz;
    }
    return total;
}

TEST(every_display_gives_the_same_speed) {
    const double rates[] = {30, 48, 59.94, 60, 75, 144, 240};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        int most_at_once;
        assert_in_range(frames_in_a_minute(rates[i], &most_at_once), 3599, 3601);
        if (rates[i] >= 60)
            assert_int_equal(most_at_once, 1);
    }
}

TEST(a_short_stall_is_made_up_and_a_long_one_forgotten) {
    FrameClock clock = {0};
    assert_int_equal(clock_take_frames(&clock, 0), 1);
    assert_int_equal(clock_take_frames(&clock, 0.01), 0);
    assert_int_equal(clock_take_frames(&clock, 0.07), 4);
    assert_int_equal(clock_take_frames(&clock, 3600), 1);
    assert_int_equal(clock_take_frames(&clock, 3600.02), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_display_gives_the_same_speed),
        cmocka_unit_test(a_short_stall_is_made_up_and_a_long_one_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
