/* The mixing desk's rows and what it measures. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "studio/mixer/mixer_tab.h"
#include "studio/project/project_files.h"
#include "studio/samples.h"

/* BS.1770 reads a sine in both sides as its peak in dB, less 0.69 at this pitch. */
#define TONE_PEAK_DB (-6.02)
#define TONE_LUFS (-6.71)

/* The rows are hit.sfx, its master, and wind.wav. */
static void open_desk(void) {
    write_tone("game/s/hit.wav");
    write_tone("game/s/wind.wav");
    open_sample_cart("include: s/*\n");
    act("tab.mixer");
}

/* Waits for the thread that measures. */
static Figures figures_of(const char *name, bool of_recording) {
    const MixerTab *tab = mixer_tab_of(studio);
    Figures figures;
    while (
        !survey_figures(tab->survey, bank_find(tab->bank, span_of(name)), of_recording, &figures))
        wait_frames(1);
    return figures;
}

TEST(masters_and_recordings_have_rows_with_their_peak_and_loudness) {
    open_desk();
    find("s/hit.sfx, for which a recording stands in");
    find("s/hit.wav is a master");
    find("s/wind.wav is a recording");
    assert_float_equal(figures_of("wind", true).peak_db, TONE_PEAK_DB, 0.05);
    assert_float_equal(figures_of("wind", true).lufs, TONE_LUFS, 0.1);
    assert_float_equal(figures_of("hit", true).lufs, TONE_LUFS, 0.1);
    assert_true(figures_of("hit", false).peak_db < TONE_PEAK_DB - 1);
    find("It peaks at -6.0 dB");
}

TEST(a_groups_meter_holds_its_peak_and_adds_up_loudness_until_it_is_reset) {
    open_desk();
    keys("PageDown Space");
    wait_frames(45);
    GroupReading reading = playback_group_reading(studio->playback, GROUP_SFX);
    assert_float_equal(reading.momentary_lufs, TONE_LUFS, 0.2);
    assert_float_equal(reading.integrated_lufs, TONE_LUFS, 0.2);
    wait_frames(120);
    reading = playback_group_reading(studio->playback, GROUP_SFX);
    assert_true(reading.peak < 0.05);
    assert_float_equal(reading.held, 0.5, 0.01);
    assert_true(playback_group_reading(studio->playback, GROUP_MUSIC).held == 0);
    keys("Backspace");
    reading = playback_group_reading(studio->playback, GROUP_SFX);
    assert_true(reading.held == 0 && reading.integrated_lufs == -INFINITY);
}

TEST(a_recording_is_given_a_gain_which_is_heard_and_saved) {
    open_desk();
    keys("PageDown");
    assert_string_equal(studio->spot.document->name, "s/wind.wav");
    act("desk.settings");
    assert_non_null(project_file(studio->project, "s/wind.sfx"));
    click_on("The recording's gain");
    answer("-6");
    click_on("s/hit.wav is a master");
    keys("Space");
    wait_frames(5);
    assert_float_equal(strength(wait_frames(6), 6 * DRIVER_FRAME_SAMPLES, 69), 0.25, 0.01);
    keys("Ctrl+S");
    assert_contains(read_text("game/s/hit.sfx"), "recording_gain_db: -6\n");
}

TEST(a_recordings_row_can_be_chosen_during_any_command) {
    static const char *const KEYS[] = {"Enter", "F2 Enter", "Ctrl+D Enter", "Ctrl+E Esc",
                                       "F5",    "Alt+Left", "Alt+Right",    "Ctrl+Delete Esc"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        open_desk();
        keys("PageDown");
        assert_string_equal(studio->spot.document->name, "s/wind.wav");
        keys(KEYS[i]);
        wait_frames(2);
        assert_non_null(project_file(studio->project, "s/wind.wav"));
        keys("Esc Ctrl+Z");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(masters_and_recordings_have_rows_with_their_peak_and_loudness),
        STUDIO_TEST(a_groups_meter_holds_its_peak_and_adds_up_loudness_until_it_is_reset),
        STUDIO_TEST(a_recording_is_given_a_gain_which_is_heard_and_saved),
        STUDIO_TEST(a_recordings_row_can_be_chosen_during_any_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
