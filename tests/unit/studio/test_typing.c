/* What a tracker's typist does beyond single cells, and the song's time in the editors. */
#include <string.h>

#include "base/hash.h"
#include "studio/samples.h"

#define TO_EFFECTS "Right Right Right "

static void paste(const char *text) {
    set_clipboard_text(text);
    keys("Ctrl+V");
}

TEST(values_are_typed_in_the_cell_as_one_step_with_their_letter) {
    open_rows("C-4\nD-4\nE-4\nF-4\n");
    keys(TO_EFFECTS "a 3 , 7 Enter p - 0 . 5 v 4 7 Backspace Down a 4 9 Enter");
    assert_rows(
        "C-4 . . arpeggio:3,7\nD-4 . . pan:-0.5\nE-4 . . vibrato:4\nF-4 . . arpeggio:4,9\n");
    keys("Ctrl+Z Home 1 2 Enter 9 Enter");
    assert_contains(studio->notice, "the position of pan in channel 1 is '9'; use -1 to 1");
    keys("Esc");
    assert_rows("C-4 . . arpeggio:12\nD-4 . . pan:-0.5\nE-4 . . vibrato:4\nF-4\n");
}

TEST(a_repeated_effect_keeps_the_values_above_it) {
    open_rows("pattern a\nC-4 . . arpeggio:3,7\n.\n.\npattern b\n.\n. . . slide\n");
    keys(TO_EFFECTS "Down a Down a");
    type("A");
    assert_rows("pattern a\nC-4 . . arpeggio:3,7\n. . . arpeggio:3,7\n.\npattern b\n. . . "
                "arpeggio:3,7\n. . . slide arpeggio:3,7\n");
}

TEST(tab_goes_on_to_the_next_effects_values_and_saving_takes_them) {
    open_rows("C-4 . . slide tremolo:6,8\n");
    keys(TO_EFFECTS "0 . 5 Tab 3 , 4 Ctrl+S");
    assert_contains(read_text("a.song"), "slide:0.5 tremolo:3,4");
}

static uint64_t picture_of_effects(const char *cell) {
    open_rows(cell);
    keys("F10");
    const Surface *surface = studio_frame(studio, 0);
    return hash_bytes(
        0, (Span){(const char *)surface->pixels + 60 * surface->width, 9 * (size_t)surface->width});
}

TEST(values_show_even_in_the_smallest_window) {
    assert_int_not_equal(picture_of_effects("C-4 saw 9 vibrato:6,30\n"),
                         picture_of_effects("C-4 saw 9 vibrato:6,31\n"));
}

TEST(bars_are_numbered_through_patterns_grids_and_metres) {
    open_rows("rows_per_beat: 1\nbeats_per_bar: 2\npattern a\n.\n.\n.\npattern b\nrows_per_beat: "
              "3\n.\n.\n.\n.\npattern c\nmetre: 3/4\n.\n");
    Score score = spot_score(studio);
    assert_int_equal(place_bar(&score.places[0], 2), 2);
    assert_false(place_starts_bar(&score.places[1], 0));
    assert_true(place_starts_bar(&score.places[1], 3));
    assert_int_equal(place_bar(&score.places[1], 3), 3);
    assert_int_equal(place_bar(&score.places[2], 0), 4);
    score_close(&score);
}

TEST(a_paste_runs_on_clones_a_pattern_that_comes_twice_and_grows_the_last) {
    open_rows("order: a b a\npattern a\nG-2\n.\npattern b\n.\n");
    keys("Down");
    paste("C-4\nD-4\nE-4\nF-4\nG-4\n");
    assert_rows(
        "order: a b a2\npattern a\nG-2\nC-4\npattern b\nD-4\n\npattern a2\nE-4\nF-4\nG-4\n");
    assert_contains(studio->notice, "grew by 1");
    keys("Ctrl+Z Esc Shift+Tab");
    paste("C-4 | D-4\n");
    assert_contains(studio->notice, "Left out: 1 more channel");
}

TEST(tempo_lines_and_cues_go_with_whole_rows) {
    open_rows("tempo 90\ncue go\nC-4 | C-3\ntempo 60 over 3\nD-4\n.\n.\n.\n.\n.\n.\n");
    keys("Shift+Down Ctrl+C");
    assert_string_equal(clipboard_text(), "C-4\nD-4\n");
    keys("Shift+Right Ctrl+X Shift+Tab Down Down Ctrl+V");
    assert_rows(".\n.\n.\ncue go\ntempo 90\nC-4 | C-3\ntempo 60 over 3\nD-4\n.\n.\n.\n");
}

TEST(openmpts_clipboard_pastes_and_says_what_it_left_out) {
    open_rows("instrument lead\nwave: saw\npattern a\n.\n.\n.\n.\n");
    paste("ModPlug Tracker  "
          "IT\r\n|C-501v32J37|G#402...T96\r\n|........J00|===........\r\n|D-501...SD3|........"
          "Z10\r\n|^^^........|           \r\n");
    assert_rows("instrument lead\nwave: saw\npattern a\ntempo 150\nC-4 lead 8 arpeggio:3,7 | G#3 "
                "lead 15\n. . . arpeggio:3,7 | off\nD-4 lead 15 delay:0.5\noff\n");
    assert_contains(studio->notice, "Left out: the commands Z.");
    keys("Ctrl+Z Home");
    paste("ModPlug Tracker MOD\n|A-501...C20\n|........047\n|........E93\n");
    assert_rows("instrument lead\nwave: saw\npattern a\nA-4 lead 8\n. . . arpeggio:4,7\n. . . "
                "retrigger:2\n.\n");
    paste("ModPlug Tracker  XM\n|C-501......\n|X-901......\n");
    assert_contains(studio->notice, "clipboard:3: 'X-901......'");
}

TEST(a_part_is_given_to_other_patterns_and_linked_edits_reach_them_all) {
    open_rows(
        "pattern a\nC-4 saw | C-2 noise\n. | D-2\npattern b\nE-4\n.\npattern c\nF-4 | G-2\n.\n");
    keys("\\ Ctrl+U");
    pick("empty");
    click_on("Link: edit all");
    keys("Down Ctrl+Up");
    assert_rows("pattern a\nC-4 saw | C-2 noise 15\n. | D#2\npattern b\nE-4 | C-2 noise 15\n. | "
                "D#2\npattern c\nF-4 | G-2\n.\n");
    keys("Ctrl+Z Ctrl+Shift+U");
    pick("c");
    assert_rows("pattern a\nC-4 saw | G-2 noise 15\n.\npattern b\nE-4 | C-2 noise 15\n. | "
                "D-2\npattern c\nF-4 | G-2 noise 15\n.\n");
}

static void replace(const char *found, const char *with) {
    keys("Ctrl+Shift+H");
    type(found);
    keys("Tab");
    answer(with);
}

TEST(cells_are_found_and_replaced_by_what_they_play) {
    open_rows("pattern a\nF#4 saw 9\nG-4 . . vibrato:4\npattern b\nF#5\nA-4 | F#3\n");
    keys("Ctrl+Shift+H");
    answer("saw f#");
    assert_int_equal(studio->spot.song.slot, 1);
    keys("F3");
    assert_int_equal(studio->spot.song.slot, 0);
    replace("F# saw", "F pulse");
    replace("vibrato", "tremolo:2 5");
    assert_rows(
        "pattern a\nF-4 pulse 9\nG-4 saw 5 tremolo:2\npattern b\nF-5 pulse 9\nA-4 saw | F#3\n");
    replace("flute", "none");
    assert_contains(studio->dialog.error, "'flute' is not a note");
}

TEST(shift_enters_a_chord_until_it_comes_up) {
    open_rows(".\n.\n.\n");
    keys("Shift+Z Shift+C Shift+B");
    studio_handle(studio, (Event){.kind = EVENT_KEY_UP, .position = "Left Shift", .label = ""});
    keys("Shift+X Shift+V z");
    assert_rows("C-4 sine | E-4 sine | G-4 sine\nD-4 sine | F-4 sine\nC-4 sine\n");
}

TEST(notes_become_chords_of_the_key) {
    open_rows("key: C major\nC-4 saw\n.\nD-4\noff\n");
    keys("Ctrl+L Ctrl+Shift+C");
    pick("triad arpeggio");
    assert_rows("key: C major\nC-4 saw . arpeggio:4,7 hold\n.\nD-4 . . arpeggio:3,7\noff\n");
    keys("Ctrl+Z Ctrl+Shift+C");
    pick("triad channels");
    assert_rows(
        "key: C major\nC-4 saw | E-4 saw | G-4 saw\n.\nD-4 | F-4 saw | A-4 saw\noff | off | off\n");
}

TEST(humanising_stays_within_its_bounds_and_its_selection) {
    open_rows("C-4 . 8\nC-4\nC-4\nC-4\nC-4\nC-4\nC-4\nC-4 . . delay:1/3\nD-4\n");
    keys("Shift+End Shift+Up Ctrl+Shift+J");
    pick("both, more");
    int volumes = 0, late_count = 0;
    for (int row = 0; row < 7; row++) {
        const Cell *cell = spot_pattern(studio)->rows[row].cells;
        assert_in_range(cell->volume, 5, 11);
        assert_true(cell->effects->values[0] <= 0.25f);
        volumes |= 1 << cell->volume;
        late_count += cell->effect_count;
    }
    assert_true(volumes & (volumes - 1));
    assert_true(late_count > 3);
    assert_contains(edited_text(), "delay:1/3\n");
    assert_int_equal(song_carried(spot_song(studio), spot_pattern(studio), 0, 8, 0).volume, 8);
}

TEST(time_is_set_from_the_tracker_and_a_grid_outlasts_undo) {
    open_rows("pattern a\nC-4\nD-4\npattern b\nE-4\nF-4\n");
    act("song.metre");
    answer("6/8 in 2");
    keys("Ctrl+Right Ctrl+Shift+T");
    answer("60 over 2");
    act("order.ending");
    act("pattern.grid");
    answer("8");
    keys("Down z Ctrl+Z");
    assert_rows("beats_per_bar: 2\nmetre: 6/8\nloop_after: 1\npattern a\nC-4\nD-4\npattern "
                "b\nrows_per_beat: 8\ntempo 60 over 4\nE-4\n.\nF-4\n.\n");
    while (studio->project->history.done)
        keys("Ctrl+Z");
    assert_string_equal(edited_text(), "sprat song 1\npattern a\nC-4\nD-4\npattern b\nE-4\nF-4\n");
}

TEST(capitals_add_effects_and_h_holds_them) {
    open_rows("C-4\n");
    keys(TO_EFFECTS);
    for (const char *typed = "STVPh"; *typed; typed++)
        type((char[]){*typed, '\0'});
    assert_rows("C-4 . . slide tremolo vibrato hold\n");
    assert_contains(studio->notice, "up to 3 effects");
}

TEST(what_follows_a_letter_goes_to_its_cell_and_spares_the_next) {
    open_rows("C-4\nD-4\nE-4\nF-4 . . vibrato\nG-4 . . drop\n");
    keys(TO_EFFECTS "c . 2 5 Enter s");
    type("T");
    type("V");
    keys("Down a h Down a .");
    assert_rows("C-4 . . cut:0.25\nD-4 . . slide tremolo vibrato\nE-4 . . arpeggio hold\n"
                "F-4 . . arpeggio\nG-4\n");
}

TEST(a_new_song_in_6_8_has_two_beats_a_row_for_each_semiquaver_and_whole_bars) {
    start("new.song", NULL);
    act("song.metre");
    click_on("Use 6/8");
    assert_contains(edited_text(), "rows_per_beat: 6\nbeats_per_bar: 2\nmetre: 6/8\n");
    assert_int_equal(spot_pattern(studio)->row_count, 24);
    keys("z Ctrl+T");
    act("pattern.metre");
    answer("9/8");
    assert_contains(edited_text(), "beats_per_bar: 3\nmetre: 9/8\n");
    assert_int_equal(spot_pattern(studio)->row_count, 36);
}

TEST(a_new_metre_moves_no_note_of_a_song_that_has_some) {
    open_rows("pattern a\nC-4\n.\npattern b\n.\n");
    act("song.metre");
    answer("6/8");
    assert_rows("metre: 6/8\npattern a\nC-4\n.\npattern b\n.\n");
}

TEST(a_length_is_typed_in_rows_or_bars) {
    open_rows("metre: 7/8\nC-4\n");
    act("pattern.length");
    answer("2 bars");
    assert_int_equal(spot_pattern(studio)->row_count, 28);
    act("pattern.length");
    answer("2 beats");
    assert_contains(studio->dialog.error, "'2 beats' is not a length");
    keys("Ctrl+A");
    answer("0");
    assert_contains(studio->dialog.error, "that is 0 rows");
    keys("Ctrl+A");
    answer("3");
    assert_rows("metre: 7/8\nC-4\n.\n.\n");
}

TEST(one_click_slows_from_the_tempo_in_force_to_the_patterns_end) {
    open_rows("pattern a\ntempo 80\nC-4\npattern b\nD-4\nE-4\nF-4\n");
    keys("Ctrl+Right Down Ctrl+Shift+T");
    click_on("Use 60 over 2");
    assert_rows("pattern a\ntempo 80\nC-4\npattern b\nD-4\ntempo 60 over 2\nE-4\nF-4\n");
}

static bool is_heard(int note, int frames) {
    return strength(wait_frames(frames), frames * DRIVER_FRAME_SAMPLES, note) > 0.1;
}

TEST(a_looped_pattern_has_the_tempo_that_it_inherits) {
    open_rows("bpm: 240\nrows_per_beat: 1\npattern a\ntempo 60\n.\npattern b\nA-4\nE-5\n");
    keys("Ctrl+Right F6");
    for (int pass = 0; pass < 2; pass++) {
        assert_true(strength(wait_frames(60), 60 * DRIVER_FRAME_SAMPLES, NOTE_A4) > 0.22);
        assert_true(strength(wait_frames(60), 60 * DRIVER_FRAME_SAMPLES, NOTE_A4 + 7) > 0.22);
    }
}

TEST(the_ending_is_heard_after_the_pass_or_from_the_cursor) {
    open_rows("rows_per_beat: 1\nloop_after: 1\npattern a\nA-4\npattern b\nE-5\n");
    keys("F5");
    assert_true(is_heard(NOTE_A4, 70));
    keys("Shift+F5");
    assert_true(is_heard(NOTE_A4, 20));
    assert_true(is_heard(NOTE_A4 + 7, 30));
    wait_frames(30);
    assert_null(spot_playhead(studio));
    assert_int_equal(studio->spot.song.slot, 1);
    keys("F7");
    assert_true(is_heard(NOTE_A4 + 7, 30));
    keys("F6");
    wait_frames(40);
    assert_true(is_heard(NOTE_A4 + 7, 30));
}

TEST(openmpts_volume_slides_become_a_volume_for_each_row) {
    open_rows(".\n.\n.\n.\n.\n.\n");
    /* At speed 6 a row has five steps: 64, 44, 24, then 8 up at once, and 10 down. */
    paste("ModPlug Tracker  IT\n|C-501...D04\n|........D00\n|...........\n|........D8F\n"
          "|.....d02...\n|...........\n");
    assert_rows("C-4 sine 15\n. . 10\n. . 6\n. . 8\n.\n. . 5\n");
    assert_false(studio->notice_is_warning);
    keys("Esc Home");
    paste("ModPlug Tracker MOD\n|C-501...A04\n|........A00\n|........EB8\n|........A20\n"
          "|...........\n|...........\n");
    assert_rows("C-4 sine 15\n. . 10\n. . 8\n.\n. . 11\n.\n");
}

TEST(columns_that_were_not_selected_in_openmpt_are_left_alone) {
    open_rows("C-4 saw 3 slide | E-4 saw 5 drop\nD-4 saw 4 | F-4\n");
    paste("ModPlug Tracker  IT\r\n|     v32...|G-5        \r\n|     ...J37|...        \r\n");
    assert_rows("C-4 saw 8 | G-4 saw 5 drop\nD-4 saw . arpeggio:3,7\n");
}

static void turn_wheel(const char *help, int notches) {
    studio_handle(studio, (Event){.kind = EVENT_WHEEL, .at = find(help), .notches = notches});
}

TEST(effects_get_their_values_and_a_hold_by_pointer) {
    open_rows("C-4 . . vibrato\n.\n");
    keys("Ctrl+F Enter");
    turn_wheel("Swings the pitch", 2);
    turn_wheel("The second effect", EFFECT_VIBRATO);
    keys("Enter");
    assert_contains(studio->dialog.error, "vibrato cannot go with vibrato");
    turn_wheel("The second effect", EFFECT_PAN - EFFECT_VIBRATO);
    turn_wheel("Moves the channel", -25);
    click_on("They go on until");
    keys("Enter");
    assert_rows("C-4 . . vibrato:7,30 pan:-0.25 hold\n.\n");
}

TEST(the_wheel_changes_a_number_that_has_been_clicked) {
    open_rows("C-4\n");
    Point bpm = find("Beats a minute");
    click(bpm.x, bpm.y);
    studio_handle(studio, (Event){.kind = EVENT_WHEEL, .at = bpm, .notches = 3});
    assert_int_equal((int)spot_song(studio)->bpm, 123);
    assert_false(studio->ui.typed);
}

static int count_pixels(Box box, int colour) {
    const Surface *surface = studio_frame(studio, 0);
    int count = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            count += surface->pixels[y * surface->width + x] == colour;
    return count;
}

TEST(a_tempos_tag_keeps_clear_of_the_rows_cells) {
    open_rows("tempo 90\n. | . | . | C-4 saw 9 vibrato\n");
    keys("\\ \\ \\ Right Right Right");
    studio_frame(studio, 0);
    Box effect = composer_of(studio)->cursor_box, before = effect;
    before.right = effect.left, before.left = studio->ui.surface.width / 2;
    assert_int_equal(count_pixels(effect, COLOUR_SELECTED), 0);
    assert_true(count_pixels(before, COLOUR_SELECTED) > 0);
    assert_contains(studio->ui.help, "90 BPM");
}

TEST(the_lit_button_of_find_and_replace_is_what_enter_does) {
    open_rows("C-4\n");
    keys("Ctrl+Shift+H");
    const Surface *surface = &studio->ui.surface;
    Box left = box_at(0, surface->height / 2, surface->width * 11 / 20, surface->height / 3);
    int lit_while_finding = count_pixels(left, COLOUR_BLUE);
    keys("Tab");
    assert_true(count_pixels(left, COLOUR_BLUE) < lit_while_finding / 2);
}

TEST(a_chromatic_key_offers_no_chords_of_its_own) {
    open_rows("key: C chromatic\nC-4\n");
    keys("Ctrl+Shift+C");
    assert_string_equal(studio->ui.picker.items->label, "major");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_chromatic_key_offers_no_chords_of_its_own),
        STUDIO_TEST(openmpts_volume_slides_become_a_volume_for_each_row),
        STUDIO_TEST(columns_that_were_not_selected_in_openmpt_are_left_alone),
        STUDIO_TEST(effects_get_their_values_and_a_hold_by_pointer),
        STUDIO_TEST(the_wheel_changes_a_number_that_has_been_clicked),
        STUDIO_TEST(a_tempos_tag_keeps_clear_of_the_rows_cells),
        STUDIO_TEST(the_lit_button_of_find_and_replace_is_what_enter_does),
        STUDIO_TEST(values_are_typed_in_the_cell_as_one_step_with_their_letter),
        STUDIO_TEST(a_repeated_effect_keeps_the_values_above_it),
        STUDIO_TEST(tab_goes_on_to_the_next_effects_values_and_saving_takes_them),
        STUDIO_TEST(values_show_even_in_the_smallest_window),
        STUDIO_TEST(bars_are_numbered_through_patterns_grids_and_metres),
        STUDIO_TEST(a_paste_runs_on_clones_a_pattern_that_comes_twice_and_grows_the_last),
        STUDIO_TEST(tempo_lines_and_cues_go_with_whole_rows),
        STUDIO_TEST(openmpts_clipboard_pastes_and_says_what_it_left_out),
        STUDIO_TEST(a_part_is_given_to_other_patterns_and_linked_edits_reach_them_all),
        STUDIO_TEST(cells_are_found_and_replaced_by_what_they_play),
        STUDIO_TEST(shift_enters_a_chord_until_it_comes_up),
        STUDIO_TEST(notes_become_chords_of_the_key),
        STUDIO_TEST(humanising_stays_within_its_bounds_and_its_selection),
        STUDIO_TEST(time_is_set_from_the_tracker_and_a_grid_outlasts_undo),
        STUDIO_TEST(capitals_add_effects_and_h_holds_them),
        STUDIO_TEST(what_follows_a_letter_goes_to_its_cell_and_spares_the_next),
        STUDIO_TEST(a_new_song_in_6_8_has_two_beats_a_row_for_each_semiquaver_and_whole_bars),
        STUDIO_TEST(a_new_metre_moves_no_note_of_a_song_that_has_some),
        STUDIO_TEST(a_length_is_typed_in_rows_or_bars),
        STUDIO_TEST(one_click_slows_from_the_tempo_in_force_to_the_patterns_end),
        STUDIO_TEST(a_looped_pattern_has_the_tempo_that_it_inherits),
        STUDIO_TEST(the_ending_is_heard_after_the_pass_or_from_the_cursor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
