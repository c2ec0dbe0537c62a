#include <string.h>

#include "audio/song/key.h"
#include "studio/driver.h"
#include "studio/edits/bars.h"
#include "studio/edits/presets.h"

enum { BAR_PITCH = 11 };

static Carried bar(int row) {
    return bar_at(spot_song(studio), spot_pattern(studio), studio->spot.song.channel, row);
}

static Point in_lane(const char *help, int row, int down) {
    Point corner = find(help);
    return (Point){corner.x + row * BAR_PITCH, corner.y + down};
}

static Point in_pitch(int row, int down) {
    return in_lane("Drag to draw, with Ctrl", row, down);
}

static void open_sound(const char *text) {
    write_text("a.sfx", text);
    start("a.sfx", NULL);
}

TEST(one_stroke_draws_every_bar_that_it_crosses) {
    start("a.sfx", NULL);
    drag(in_pitch(2, 100), in_pitch(9, 10), MOUSE_LEFT);
    assert_int_equal(spot_pattern(studio)->row_count, 10);
    assert_int_equal(bar(1).note, NOTE_OFF);
    for (int row = 3; row < 10; row++)
        assert_true(bar(row).note > bar(row - 1).note);
    const char *volumes = "Drag to draw the volume";
    drag(in_lane(volumes, 0, -1), in_lane(volumes, 9, 40), MOUSE_LEFT);
    assert_int_equal(bar(0).note, NOTE_OFF);
    assert_true(bar(2).volume > bar(5).volume && bar(9).volume == 0);
    assert_int_equal(studio->project->history.count, 2);
}

TEST(a_flat_line_is_one_note_whichever_way_it_is_drawn) {
    start("a.sfx", NULL);
    drag(in_pitch(0, 50), in_pitch(22, 50), MOUSE_LEFT);
    drag(in_pitch(27, 50), in_pitch(23, 50), MOUSE_LEFT);
    for (int row = 0; row < 28; row++)
        assert_int_equal(spot_pattern(studio)->rows[row].cells->note,
                         row % 23 ? NOTE_KEEP : bar(0).note);
    drag(in_pitch(5, 20), in_pitch(5, 20), MOUSE_LEFT);
    assert_true(bar(5).note > bar(4).note && bar(6).note == bar(4).note);
}

TEST(the_graph_keeps_its_scale_and_reaches_every_octave) {
    start("a.sfx", NULL);
    Point first = in_pitch(0, 50), last = in_pitch(31, 50);
    for (int stroke = 0; stroke < 2; stroke++)
        drag(first, last, MOUSE_LEFT);
    assert_int_equal(spot_pattern(studio)->row_count, 32);
    for (int up = 0; up < 2; up++) {
        studio_handle(
            studio,
            (Event){.kind = EVENT_WHEEL, .at = {first.x - 15, first.y}, .notches = up ? 20 : -20});
        drag(first, (Point){first.x, up ? 0 : 260}, MOUSE_LEFT);
        assert_int_equal(bar(0).note, up ? NOTE_HIGHEST : NOTE_LOWEST);
    }
}

TEST(a_gap_is_silent) {
    open_sound("sprat sound 1\nrow_ms: 100\nA-4\n.\n.\n");
    drag(in_pitch(1, 50), in_pitch(1, 50), MOUSE_RIGHT);
    drag(in_pitch(4, 50), in_pitch(4, 50), MOUSE_LEFT);
    wait_frames(10);
    keys("Space");
    const float *samples = wait_frames(30);
    int row_samples = DRIVER_RATE_HZ / 10;
    for (int row = 0; row < 5; row++)
        assert_int_equal(
            samples_peak(samples + row * row_samples + 200, (size_t)row_samples - 400) > 0.001f,
            row % 2 == 0);
}

TEST(erasing_the_last_bars_shortens_the_sound) {
    open_sound("sprat sound 1\nC-4\noff\nE-4\n.\n");
    drag(in_pitch(3, 50), in_pitch(2, 50), MOUSE_RIGHT);
    assert_string_equal(edited_text(), "sprat sound 1\nC-4\n");
}

TEST(setting_a_bar_changes_no_other) {
    open_sound("sprat sound 1\nC-4 saw 9\n.\nD-4\n. . 3\noff\n.\nE-4\n. organ\n.\n");
    uint64_t random = 7;
    for (int round = 0; round < 400; round++) {
        Carried before[12],
            wanted = {(int)(maths_random(&random) % 3) * 30, (int)(maths_random(&random) % 3),
                      (int)(maths_random(&random) % 16)};
        int changed = (int)(maths_random(&random) % 12);
        wanted.note = wanted.note ? wanted.note : NOTE_OFF;
        for (int row = 0; row < 12; row++)
            before[row] = row == changed ? wanted : bar(row);
        bar_set(studio_edit_song(studio, "test"), spot_pattern(studio), 0, changed, wanted);
        for (int row = 0; row < 12; row++) {
            Carried now = bar(row);
            assert_memory_equal(&now, &before[row],
                                now.note == NOTE_OFF ? sizeof now.note : sizeof now);
        }
        if (round % 4 == 0)
            document_restore(studio->spot.document);
    }
}

TEST(tab_swaps_two_views_of_one_sound) {
    start("a.sfx", NULL);
    keys("z x Left Up Shift+Down Tab Right Right Right s Left Left Left Down c");
    assert_string_equal(
        edited_text(),
        "sprat sound 1\nrow_ms: 20\n\nC-4 sine 15\nD#4 sine 14 slide\noff\nE-4 sine\n");
}

TEST(effects_and_layers_are_painted) {
    open_sound("sprat sound 1\nC-4\nD-4\nE-4\n");
    const char *effects = "Drag to paint the chosen effect";
    drag(in_lane(effects, 1, 0), in_lane(effects, 5, 0), MOUSE_LEFT);
    click_on("Draw with noise");
    keys("Ctrl+Right Home z");
    assert_contains(edited_text(), "| C-4 noise 15\nD-4 . . slide     | off\nE-4 . . slide\n");
}

TEST(a_selection_snaps_to_the_key) {
    open_sound("sprat sound 1\nkey: C major\nC#4\nD#4\nF#4\n");
    keys("Right Shift+Right Ctrl+K");
    assert_contains(edited_text(), "C#4\nD-4\nF-4\n");
}

TEST(every_starting_point_sounds_and_mutates_within_the_key) {
    open_sound("sprat sound 1\nkey: D minor\noff\n");
    for (int preset = 0; SOUND_PRESET_NAMES[preset]; preset++) {
        keys("Ctrl+T");
        pick(SOUND_PRESET_NAMES[preset]);
        assert_true(samples_peak(wait_frames(3), 3 * DRIVER_FRAME_SAMPLES) > 0.1f);
        char before[2048];
        strncpy(before, edited_text(), sizeof before - 1);
        keys("Ctrl+U");
        assert_string_not_equal(edited_text(), before);
        for (int row = 0; row < (int)spot_pattern(studio)->row_count; row++)
            assert_true(key_has_note(spot_key(studio), bar(row).note));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(one_stroke_draws_every_bar_that_it_crosses),
        STUDIO_TEST(a_flat_line_is_one_note_whichever_way_it_is_drawn),
        STUDIO_TEST(the_graph_keeps_its_scale_and_reaches_every_octave),
        STUDIO_TEST(a_gap_is_silent),
        STUDIO_TEST(erasing_the_last_bars_shortens_the_sound),
        STUDIO_TEST(setting_a_bar_changes_no_other),
        STUDIO_TEST(tab_swaps_two_views_of_one_sound),
        STUDIO_TEST(effects_and_layers_are_painted),
        STUDIO_TEST(a_selection_snaps_to_the_key),
        STUDIO_TEST(every_starting_point_sounds_and_mutates_within_the_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
