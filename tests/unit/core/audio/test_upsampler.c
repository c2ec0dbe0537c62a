#include <math.h>

#include "audio/dsp/upsampler.h"
#include "base/maths.h"
#include "unit.h"

enum { FROM_HZ = 22050, PULL = 183, COUNT = 4000, SETTLED = 100 };
static const double TONES_HZ[2] = {440, 8200};

typedef struct Tones {
    int64_t made;
    float frames[PULL][2];
} Tones;

static long make_tones(void *context, float **frames) {
    Tones *tones = context;
    for (int i = 0; i < PULL; i++, tones->made++)
        for (int part = 0; part < 2; part++)
            tones->frames[i][part] =
                (float)maths_sin(TONES_HZ[part] * (double)tones->made / FROM_HZ);
    *frames = tones->frames[0];
    return PULL;
}

/* Any ripple, delay or image would be a difference from the true tone. */
TEST(tones_come_out_within_90_db_however_they_are_read) {
    static float parts[2][COUNT];
    for (int rate_hz = 44100; rate_hz <= 48000; rate_hz += 3900) {
        Tones tones = {0};
        Upsampler *upsampler = upsampler_new(FROM_HZ, rate_hz, 2, make_tones, &tones);
        for (int done = 0, size = 1; done < COUNT; done += size, size = size * 7 % 500)
            upsampler_read(upsampler, parts[0] + done, COUNT, (size_t)int_min(size, COUNT - done));
        for (int part = 0; part < 2; part++)
            for (int i = SETTLED; i < COUNT; i++)
                assert_true(fabs(parts[part][i] - maths_sin(TONES_HZ[part] * i / rate_hz)) < 3e-5);
        upsampler_free(upsampler);
    }
}

TEST(other_ratios_are_left_to_libsamplerate) {
    assert_null(upsampler_new(FROM_HZ, 8000, 1, make_tones, NULL));
    assert_null(upsampler_new(FROM_HZ, 44101, 1, make_tones, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tones_come_out_within_90_db_however_they_are_read),
        cmocka_unit_test(other_ratios_are_left_to_libsamplerate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
