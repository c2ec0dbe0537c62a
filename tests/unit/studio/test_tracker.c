#include <string.h>

#include "studio/samples.h"

TEST(a_new_song_is_ready_to_type) {
    start("new.song", NULL);
    keys("z x c Ctrl+S");
    assert_contains(read_text("new.song"), "pattern a\nC-4 sine\nD-4 sine\nE-4 sine\n.\n");
}

TEST(the_piano_has_two_rows_an_octave_and_a_step) {
    open_rows(".\n.\n.\n.\n.\n.\n");
    keys("s q ] z Shift+] 1 Shift+[ Shift+[ [ [ z x");
    assert_rows("C#4 sine\nC-5 sine\nC-5 sine\noff\n.\nD-3 sine\n");
}

TEST(piano_keys_go_by_position_and_shortcuts_by_label) {
    start("new.song", NULL);
    studio_handle(studio, (Event){.kind = EVENT_KEY, .position = "Z", .label = "W"});
    assert_contains(edited_text(), "\nC-4 sine\n");
    studio_handle(studio,
                  (Event){.kind = EVENT_KEY, .mods = MOD_CTRL, .position = "W", .label = "Z"});
    assert_null(strstr(edited_text(), "C-4"));
    studio_handle(studio,
                  (Event){.kind = EVENT_KEY, .mods = MOD_CTRL, .position = "Y", .label = "Н"});
    assert_contains(edited_text(), "\nC-4 sine\n");
}

TEST(instruments_volumes_and_effects_are_typed) {
    open_rows("C-4\nD-4\nE-4\nF-4\n");
    keys("Right s s Down o Down 4 Home Right 7 1 2 f 1 Home Right t s");
    keys("Shift+Enter");
    type("arpeggio:3,7");
    keys("Enter");
    assert_rows("C-4 saw 7 tremolo\nD-4 organ 12 slide\nE-4 triangle 15 arpeggio:3,7\nF-4 . 1\n");
}

TEST(a_channel_offers_its_own_instrument_unless_one_was_just_chosen) {
    open_rows("C-4 saw | C-3 organ\n.\n.\n");
    keys("Down \\ z = Shift+Tab z");
    assert_rows("C-4 saw | C-3 organ\n. | C-4 organ\nC-4 noise\n");
}

TEST(a_two_digit_volume_is_one_step) {
    open_rows("C-4\n.\n");
    keys("Right Right 1 2 Ctrl+Z");
    assert_rows("C-4\n.\n");
}

TEST(a_bad_effect_keeps_the_prompt_open_and_says_why) {
    open_rows("C-4\n");
    keys("Shift+Enter");
    type("tremolo:999");
    keys("Enter");
    assert_contains(studio->dialog.error, "use 0.1 to 100");
    assert_rows("C-4\n");
}

TEST(rows_are_inserted_and_deleted_in_one_channel_or_all) {
    open_rows("C-4 | C-3\nD-4 | D-3\nE-4 | E-3\n");
    keys("Insert");
    assert_rows(". | C-3\nC-4 | D-3\nD-4 | E-3\n");
    keys("\\ Backspace");
    assert_rows(". | D-3\nC-4 | E-3\nD-4\n");
    keys("Ctrl+Backspace Down Ctrl+Insert");
    assert_rows("C-4 | E-3\n.\nD-4\n");
}

TEST(blocks_are_cut_pasted_and_mixed_as_text) {
    open_rows("C-4 saw | E-4\n. . 5 | off\nG-4 | .\n. | A-4 . 9\n");
    keys("Shift+Down Shift+Right Ctrl+X");
    assert_string_equal(clipboard_text(), "C-4 saw | E-4\n. . 5 | off\n");
    keys("Esc Shift+Tab Down Ctrl+Shift+V");
    assert_rows(".\n.\nG-4 saw | E-4\n. . 5 | A-4 . 9\n");
    keys("Ctrl+V");
    assert_rows(".\n.\nC-4 saw | E-4\n. . 5 | off\n");
}

TEST(a_copy_takes_its_instruments_to_another_song) {
    open_rows("instrument bell\nsustain: 0\npattern a\nC-4 bell\n");
    keys("Ctrl+C");
    start("b.song", NULL);
    keys("Ctrl+V");
    assert_contains(edited_text(), "instrument bell\nsustain: 0\n");
    assert_contains(edited_text(), "\nC-4 bell\n");
}

TEST(typed_text_pastes_and_nonsense_changes_nothing) {
    open_rows(".\n.\n");
    set_clipboard_text("c4\tSAW\r\nBb3 | e4\r\nC-5\r\n");
    keys("Ctrl+V");
    assert_rows("C-4 saw\nA#3 | E-4\nC-5\n");
    set_clipboard_text("C-4\nhello\n");
    keys("Ctrl+V");
    assert_contains(studio->notice, "clipboard:2: 'hello'");
    assert_rows("C-4 saw\nA#3 | E-4\nC-5\n");
}

TEST(transposing_is_whole_or_not_at_all) {
    open_rows("C-4 | C-9\noff\n");
    keys("Ctrl+A Ctrl+Up");
    assert_rows("C#4 | C#9\noff\n");
    keys("Ctrl+Shift+Up");
    assert_rows("C#4 | C#9\noff\n");
    assert_contains(studio->notice, "range");
}

TEST(interpolation_fills_the_cursors_column) {
    open_rows("key: C major\nC-4 . 15 drop:2\n.\n.\nG-4 . 3 drop:8\n");
    keys("Ctrl+L Ctrl+I Esc Right Right Ctrl+L Ctrl+I Esc Right Ctrl+L Ctrl+I");
    assert_rows("key: C major\nC-4 . 15 drop:2\nD-4 . 11 drop:4\nF-4 . 7 drop:6\nG-4 . 3 drop:8\n");
}

TEST(an_instrument_is_replaced_everywhere_or_in_the_selection) {
    open_rows("pattern a\nC-4 saw | C-3 organ\npattern b\nD-4 saw | D-3\n");
    keys("Ctrl+H");
    pick("pulse");
    assert_rows("pattern a\nC-4 pulse | C-3 organ\npattern b\nD-4 pulse | D-3\n");
    keys("Ctrl+Right Ctrl+A Ctrl+H");
    pick("sine");
    assert_rows("pattern a\nC-4 pulse | C-3 organ\npattern b\nD-4 sine | D-3 sine\n");
}

TEST(snapping_spares_noise) {
    open_rows("key: A minor\nC#4 | F#4 noise\nG#4 | A#4\n");
    keys("Ctrl+K");
    assert_rows("key: A minor\nC-4 | F#4 noise\nG-4 | A#4\n");
}

static int count_pixels(int colour) {
    const Surface *surface = studio_frame(studio, 0);
    int count = 0;
    for (int i = 0; i < surface->width * (surface->height - 11); i++)
        count += surface->pixels[i] == colour;
    return count;
}

TEST(notes_outside_the_key_are_tinted) {
    open_rows("key: C major\nC-4 | F#4 noise\n.\n");
    assert_int_equal(count_pixels(COLOUR_ALERT), 0);
    keys("s");
    assert_true(count_pixels(COLOUR_ALERT) > 0);
}

TEST(patterns_are_cloned_named_rearranged_and_looped) {
    open_rows("C-4\n");
    keys("Ctrl+D x F2");
    type("verse");
    keys("Enter Ctrl+Shift+D Ctrl+Shift+L Alt+Up Alt+Up Ctrl+G");
    type("go");
    keys("Enter");
    assert_rows(
        "order: verse a verse\nloop_to: 3\n\npattern a\nC-4\n\npattern verse\ncue go\nD-4 sine\n");
}

TEST(a_pattern_that_leaves_the_order_is_kept_until_it_is_removed_again) {
    open_rows("pattern a\nC-4\npattern b\nD-4\n");
    keys("Ctrl+Delete");
    assert_rows("order: b\npattern a\nC-4\npattern b\nD-4\n");
    keys("Ctrl+Delete Ctrl+Right Ctrl+Delete");
    assert_rows("order: b\npattern b\nD-4\n");
}

TEST(settings_are_set_by_keyboard_and_by_pointer) {
    open_rows("C-4\n");
    keys("F10 9 6 Enter Down Right Right Right Esc");
    assert_rows("bpm: 96\nswing: 0.03\nC-4\n");
    keys("Ctrl+Z");
    assert_rows("bpm: 96\nC-4\n");
    Point bpm = find("Beats a minute");
    drag(bpm, (Point){bpm.x + 10, bpm.y}, MOUSE_LEFT);
    click_on("The key");
    pick("D");
    assert_rows("bpm: 106\nkey: D major\nC-4\n");
}

TEST(any_other_setting_is_typed) {
    open_rows("C-4\n");
    act("sound.setting");
    type("channel_pan: 1 9");
    keys("Enter");
    assert_contains(studio->dialog.error, "-1 to 1");
    keys("Ctrl+A");
    type("dissonant: yes");
    keys("Enter");
    assert_rows("dissonant: yes\nC-4\n");
}

TEST(a_length_that_is_dragged_down_and_up_again_keeps_its_rows) {
    open_rows("C-4\nD-4\nE-4\nF-4\n");
    Point at = find("How long it is");
    mouse(EVENT_PRESS, at.x, at.y, MOUSE_LEFT, 0);
    mouse(EVENT_MOVE, at.x - 3, at.y, 0, 0);
    assert_rows("C-4\n");
    mouse(EVENT_MOVE, at.x + 2, at.y, 0, 0);
    mouse(EVENT_RELEASE, at.x + 2, at.y, MOUSE_LEFT, 0);
    assert_rows("C-4\nD-4\nE-4\nF-4\n.\n.\n");
}

TEST(an_edit_past_a_limit_is_refused_whole) {
    open_rows("order: a a\npattern a\nC-4\n");
    click_on("How long it is");
    type("600000");
    keys("Enter");
    assert_contains(studio->notice, "1,048,576 rows");
    assert_rows("order: a a\npattern a\nC-4\n");
}

TEST(a_tune_is_entered_by_pointer_alone) {
    open_rows(".\n.\n.\n");
    click_on("The instrument that new notes get");
    click(studio->ui.picker.anchor.left + 20, studio->ui.picker.anchor.bottom + 35);
    click_on("E-4. Click to enter");
    click_on("Note off");
    assert_rows("E-4 organ\noff\n.\n");
}

TEST(undo_goes_back_to_the_change_and_marks_it) {
    open_rows("pattern a\n.\n.\npattern b\n.\n");
    keys("\\ Down z \\ Alt+7 Ctrl+Z");
    const Spot *spot = &studio->spot;
    assert_int_equal(spot->editor, EDITOR_MUSIC);
    assert_int_equal(spot->song.slot * 100 + spot->song.row * 10 + spot->song.channel, 11);
    assert_string_equal(studio->notice, "Undone: note");
    assert_true(count_pixels(COLOUR_CHANGED) > 0);
    wait_frames(60);
    assert_int_equal(count_pixels(COLOUR_CHANGED), 0);
}

TEST(instruments_are_added_shaped_renamed_and_deleted) {
    open_rows("pattern a\n.\n");
    keys("Alt+6 Ctrl+T");
    pick("pluck");
    keys("F2");
    type("harp");
    keys("Enter Alt+5 z Alt+6");
    Point cycle = find("One cycle");
    drag(cycle, (Point){cycle.x + 60, cycle.y + 40}, MOUSE_LEFT);
    assert_contains(edited_text(), "instrument harp\nwave: drawn\ncycle: ");
    assert_contains(edited_text(), "\nC-4 harp\n");
    keys("Ctrl+Z Ctrl+Delete");
    assert_rows("pattern a\nC-4 pulse\n");
}

TEST(two_digits_of_a_volume_are_a_step_of_their_own) {
    open_rows(".\nC-4 sine 1\n");
    keys("z Right Right 1 2 Ctrl+Z");
    assert_rows("C-4 sine\nC-4 sine 1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_new_song_is_ready_to_type),
        STUDIO_TEST(the_piano_has_two_rows_an_octave_and_a_step),
        STUDIO_TEST(piano_keys_go_by_position_and_shortcuts_by_label),
        STUDIO_TEST(instruments_volumes_and_effects_are_typed),
        STUDIO_TEST(a_channel_offers_its_own_instrument_unless_one_was_just_chosen),
        STUDIO_TEST(a_two_digit_volume_is_one_step),
        STUDIO_TEST(a_bad_effect_keeps_the_prompt_open_and_says_why),
        STUDIO_TEST(rows_are_inserted_and_deleted_in_one_channel_or_all),
        STUDIO_TEST(blocks_are_cut_pasted_and_mixed_as_text),
        STUDIO_TEST(a_copy_takes_its_instruments_to_another_song),
        STUDIO_TEST(typed_text_pastes_and_nonsense_changes_nothing),
        STUDIO_TEST(transposing_is_whole_or_not_at_all),
        STUDIO_TEST(interpolation_fills_the_cursors_column),
        STUDIO_TEST(an_instrument_is_replaced_everywhere_or_in_the_selection),
        STUDIO_TEST(snapping_spares_noise),
        STUDIO_TEST(notes_outside_the_key_are_tinted),
        STUDIO_TEST(patterns_are_cloned_named_rearranged_and_looped),
        STUDIO_TEST(a_pattern_that_leaves_the_order_is_kept_until_it_is_removed_again),
        STUDIO_TEST(settings_are_set_by_keyboard_and_by_pointer),
        STUDIO_TEST(any_other_setting_is_typed),
        STUDIO_TEST(a_length_that_is_dragged_down_and_up_again_keeps_its_rows),
        STUDIO_TEST(an_edit_past_a_limit_is_refused_whole),
        STUDIO_TEST(a_tune_is_entered_by_pointer_alone),
        STUDIO_TEST(undo_goes_back_to_the_change_and_marks_it),
        STUDIO_TEST(instruments_are_added_shaped_renamed_and_deleted),
        STUDIO_TEST(two_digits_of_a_volume_are_a_step_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
