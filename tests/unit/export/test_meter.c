#include <ebur128.h>

#include "base/maths.h"
#include "export/meter.h"
#include "unit.h"

enum { RUN_MAX = 700 };

/* A sweep on the left and noise on the right, with a quiet stretch for the gate to drop. */
static void assert_same_loudness(int rate_hz, int sides, double highest_hz) {
    Meter meter;
    meter_start(&meter, rate_hz, sides);
    ebur128_state *reference =
        ebur128_init((unsigned)sides, (unsigned long)rate_hz, EBUR128_MODE_I);
    uint64_t random = 1;
    for (int frame = 0; frame < 3 * rate_hz;) {
        float left[RUN_MAX], right[RUN_MAX], stereo[2 * RUN_MAX];
        size_t count = 1 + maths_random(&random) % RUN_MAX;
        for (size_t i = 0; i < count; i++, frame++) {
            double seconds = (double)frame / rate_hz, gain = (int)seconds == 1 ? 0.02 : 0.5;
            left[i] = (float)(gain * maths_sin(highest_hz * seconds * seconds / 6));
            right[i] = (float)(gain * ((double)(maths_random(&random) >> 40) * 0x1p-24 - 0.5));
        }
        samples_interleave(stereo, left, right, count);
        ebur128_add_frames_float(reference, sides == 2 ? stereo : left, count);
        meter_add(&meter, stereo_run(left, sides == 2 ? right : left, count));
    }
    double expected, found;
    ebur128_loudness_global(reference, &expected);
    ebur128_destroy(&reference);
    assert_true(meter_lufs(&meter, &found));
    assert_float_equal(found, expected, 0.01);
    assert_float_equal(meter.peak, 0.5, 0.001);
}

TEST(the_meter_agrees_with_libebur128) {
    assert_same_loudness(44100, 2, 10000);
    assert_same_loudness(48000, 1, 80);
    assert_same_loudness(11025, 1, 3000);
    assert_same_loudness(192000, 2, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_meter_agrees_with_libebur128)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
