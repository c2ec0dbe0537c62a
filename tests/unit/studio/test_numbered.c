#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "disk/cart_file.h"
#include "os/file.h"
#include "studio/driver.h"

#define HEAD "pico-8 cartridge // http://www.pico-8.com\r\nversion 41\r\n__lua__\r\n"
/* Sound 0 is A-4 and C-5 on a square wave, half a second each. Pattern 0 plays it. */
static const char CART[] =
    HEAD "x+=1 -- mine\r\n__sfx__\r\n003c00002135024350\r\n__music__\r\n00 00424344\r\n\r\n";

static void open_cart(const char *tab) {
    write_text("g.p8", CART);
    start("g.p8", tab);
}

static double level(int note) {
    return strength(wait_frames(6), 6 * DRIVER_FRAME_SAMPLES, note);
}

TEST(an_untouched_cart_keeps_every_byte_in_every_tab) {
    open_cart(NULL);
    for (int i = 0; i < EDITOR_COUNT; i++)
        keys("Alt+Right PageDown Right");
    keys("Ctrl+S");
    assert_string_equal(read_text("g.p8"), CART);
    keys("Ctrl+Shift+S");
    type("copy");
    keys("Enter");
    assert_string_equal(read_text("copy.p8"), CART);
}

TEST(notes_volumes_and_effects_are_saved_as_pico8_has_them) {
    open_cart("sfx");
    keys("Tab Down Down z Up Right Right 3 Up Right t Ctrl+S");
    assert_contains(read_text("g.p8"),
                    HEAD "x+=1 -- mine\r\n__sfx__\r\n003c000021350243501833700000");
    keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+S");
    assert_string_equal(read_text("g.p8"), CART);
}

TEST(what_pico8_cannot_hold_is_refused_and_named) {
    static const char *const TRIES[][2] = {{"] ] ] ] z", "outside C-2"},
                                           {"Ctrl+D", "variants"},
                                           {"Ctrl+G a Enter", "cues"},
                                           {"Ctrl+Shift+N", "only numbered"}};
    for (size_t i = 0; i < sizeof TRIES / sizeof *TRIES; i++) {
        open_cart("sfx");
        keys(TRIES[i][0]);
        assert_contains(studio->notice, TRIES[i][1]);
        assert_false(project_is_unsaved(studio->project));
    }
}

TEST(a_note_on_an_empty_channel_takes_a_free_sound_at_the_patterns_speed) {
    open_cart("music");
    keys("\\ x");
    click_on("After this, go back");
    keys("Ctrl+S");
    assert_contains(read_text("g.p8"), "\n003c00001a350");
    assert_contains(read_text("g.p8"), "\n02 00084344\r\n");
}

TEST(patterns_play_with_the_numbered_voices_and_edits_are_heard) {
    open_cart("music");
    keys("Space Down b");
    assert_true(level(69) > 0.1);
    wait_frames(26);
    assert_true(level(67) > 0.1);
    assert_int_equal(spot_playhead(studio)->row, 1);
    keys("Ctrl+1");
    wait_frames(2);
    assert_true(level(67) < 0.001);
    keys("Space");
    assert_null(spot_playhead(studio));
}

TEST(one_command_makes_a_named_one) {
    open_cart("music");
    act("sound.make_named");
    keys("Enter");
    assert_contains(read_text("music-00.song"), "A-4 square 11");
    write_text("g.cart", "sprat cart 1\n__sfx__\n003c00002135024350\n");
    start("g.cart", "sfx");
    act("sound.make_named");
    keys("Enter Ctrl+S");
    assert_contains(read_text("g/sfx-00.sfx"), "C-5");
    assert_contains(read_text("g.cart"), "include: g/sfx-00.sfx\n__sfx__\n003c00002135024350\n");
}

TEST(a_picture_is_saved_as_a_picture) {
    char *frozen = text_printf("%stests/frozen/v1.p8.png", source_folder);
    Buffer picture = {0};
    Report report = {0};
    assert_true(file_read(frozen, CART_SIZE_MAX, &picture, &report) &&
                file_write("g.p8.png", buffer_span(&picture), &report));
    start("g.p8.png", "sfx");
    Cart *before = cart_open("g.p8.png", &report);
    keys("z Ctrl+S z Ctrl+S");
    assert_false(file_exists("g.p8") || file_exists("g.p8-outside-1.png"));
    Cart *saved = cart_open("g.p8.png", &report);
    assert_int_equal(saved->format, FORMAT_P8_PNG);
    assert_string_equal(buffer_text(&saved->code), buffer_text(&before->code));
    assert_memory_equal(saved->data.label, before->data.label, sizeof saved->data.label);
    assert_memory_not_equal(saved->data.sfx, before->data.sfx, sizeof saved->data.sfx);
    report_free(&report);
    cart_free(before);
    cart_free(saved);
    assert_int_equal(rename("g.p8.png", "misnamed.p8"), 0);
    start("misnamed.p8", "sfx");
    keys("z Ctrl+S");
    assert_contains(studio->dialog.title, "Save as");
    buffer_free(&picture);
    free(frozen);
}

TEST(included_files_go_along_to_another_folder_and_unsaved_work_is_recovered) {
    write_text("lib.lua", "x=1\n");
    write_text("g.p8", HEAD "#include lib.lua\r\n");
    start("g.p8", "sfx");
    keys("z");
    start(NULL, NULL);
    keys("Enter Ctrl+Shift+S");
    type("far/h");
    keys("Enter");
    assert_string_equal(read_text("far/lib.lua"), "x=1\n");
    assert_contains(read_text("far/h.p8"), "#include lib.lua\r\n__sfx__\r\n0010000018070");
}

TEST(a_chord_with_no_channel_to_go_in_is_refused_with_the_reason) {
    open_cart("sfx");
    keys("Ctrl+Shift+C");
    assert_false(studio->ui.picker.is_open);
    assert_contains(studio->notice, "needs channels to the right");
    keys("Alt+5 Ctrl+Shift+C");
    assert_true(studio->ui.picker.count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_chord_with_no_channel_to_go_in_is_refused_with_the_reason),
        STUDIO_TEST(an_untouched_cart_keeps_every_byte_in_every_tab),
        STUDIO_TEST(notes_volumes_and_effects_are_saved_as_pico8_has_them),
        STUDIO_TEST(what_pico8_cannot_hold_is_refused_and_named),
        STUDIO_TEST(a_note_on_an_empty_channel_takes_a_free_sound_at_the_patterns_speed),
        STUDIO_TEST(patterns_play_with_the_numbered_voices_and_edits_are_heard),
        STUDIO_TEST(one_command_makes_a_named_one),
        STUDIO_TEST(a_picture_is_saved_as_a_picture),
        STUDIO_TEST(included_files_go_along_to_another_folder_and_unsaved_work_is_recovered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
