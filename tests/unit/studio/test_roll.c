/* The piano roll, by pointer and by keys. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "studio/samples.h"

enum { LANES_LEFT = 126 };

#define EIGHT ".\n.\n.\n.\n.\n.\n.\n.\n"

static void open_roll(const char *rows) {
    open_rows(rows);
    keys("Tab");
}

/* In a song of four rows to the crotchet. A whole number is a row's left edge. */
static Point at(double row, const char *note) {
    const RollState *roll = &composer_of(studio)->roll;
    char *help = text_printf("%s. Click to hear", note);
    Point point = {LANES_LEFT + (int)lround((row / 4 - roll->left) * roll->zoom), 0};
    do
        mouse(EVENT_MOVE, LANES_LEFT - 5, ++point.y, 0, 0);
    while (!strstr(studio->ui.help, help) && point.y < studio->ui.surface.height);
    assert_contains(studio->ui.help, help);
    free(help);
    point.y += 2;
    return point;
}

static void drag_with(Point from, Point to, unsigned mods) {
    mouse(EVENT_PRESS, from.x, from.y, MOUSE_LEFT, mods);
    mouse(EVENT_MOVE, to.x, to.y, 0, mods);
    mouse(EVENT_RELEASE, to.x, to.y, MOUSE_LEFT, mods);
}

static void tap(Point point, unsigned button) {
    drag(point, point, button);
}

static int pixel(Point point) {
    mouse(EVENT_MOVE, 0, 0, 0, 0);
    const Surface *surface = studio_frame(studio, 0);
    return surface->pixels[point.y * surface->width + point.x];
}

TEST(notes_are_drawn_moved_stretched_and_erased_a_step_at_a_time) {
    open_roll(EIGHT);
    tap(at(0.5, "E-4"), MOUSE_LEFT);
    drag(at(3.5, "G-4"), at(5.5, "G-4"), MOUSE_LEFT);
    assert_rows("E-4 sine\n.\noff\nG-4 sine\n.\n.\noff\n.\n");
    drag(at(4.5, "G-4"), at(5.5, "A-4"), MOUSE_LEFT);
    assert_rows("E-4 sine\n.\noff\n.\nA-4 sine\n.\n.\noff\n");
    drag(at(1.9, "E-4"), at(3.5, "E-4"), MOUSE_LEFT);
    assert_rows("E-4 sine\n.\n.\n.\nA-4 sine\n.\n.\noff\n");
    tap(at(5, "A-4"), MOUSE_RIGHT);
    assert_rows("E-4 sine\n.\n.\n.\noff\n.\n.\n.\n");
    assert_false(studio->ui.picker.is_open);
    tap(at(1, "E-4"), MOUSE_RIGHT);
    assert_rows(EIGHT);
    assert_int_equal(studio->project->history.done, 6);
}

TEST(a_note_that_ends_with_its_pattern_leaves_the_next_alone) {
    open_roll("pattern a\n.\n.\npattern b\n.\n.\n");
    tap(at(0.5, "C-4"), MOUSE_LEFT);
    assert_rows("pattern a\nC-4 sine\n. . . cut:1\npattern b\n.\n.\n");
    drag(at(1.9, "C-4"), at(2.5, "C-4"), MOUSE_LEFT);
    assert_rows("pattern a\nC-4 sine\n.\npattern b\n.\noff\n");
}

TEST(a_drag_harms_nothing_on_its_way_and_esc_lets_go) {
    open_roll("C-4\nD-4\nE-4\noff\n.\n.\n");
    Point from = at(0.5, "C-4"), over = at(1.5, "D-4"), to = at(4.5, "C-4");
    for (int cancels = 1; cancels >= 0; cancels--) {
        mouse(EVENT_PRESS, from.x, from.y, MOUSE_LEFT, 0);
        mouse(EVENT_MOVE, over.x, over.y, 0, 0);
        mouse(EVENT_MOVE, to.x, to.y, 0, 0);
        keys(cancels ? "Esc" : "");
        mouse(EVENT_RELEASE, to.x, to.y, MOUSE_LEFT, 0);
        assert_rows(cancels ? "C-4\nD-4\nE-4\noff\n.\n.\n" : ".\nD-4\nE-4\noff\nC-4\noff\n");
    }
}

TEST(what_it_cannot_show_stays_and_a_notes_effects_go_with_it) {
    open_roll("cue go\nC-4 saw 9 tremolo:3,5 | G-2\ntempo 90\noff . . pan:-1\n.\n.\nE-4\noff\n");
    drag(at(0.5, "C-4"), at(2.5, "D-4"), MOUSE_LEFT);
    assert_rows("cue go\n. | G-2\ntempo 90\n. . . pan:-1\nD-4 saw 9 tremolo:3,5\noff\nE-4\noff\n");
    tap(at(2.5, "D-4"), MOUSE_RIGHT);
    assert_rows("cue go\n. | G-2\ntempo 90\n. . . pan:-1\n.\n.\nE-4 saw 9\noff\n");
}

TEST(the_selection_is_the_rows_own) {
    open_roll("C-4\nD-4\nE-4\nF-4\noff\n.\n.\n.\n");
    drag_with(at(1.5, "B-4"), at(2.5, "B-4"), MOD_SHIFT);
    keys("Tab Ctrl+Up Tab");
    drag_with(at(1.5, "D#4"), at(5.5, "D#4"), MOD_CTRL);
    assert_rows("C-4\nD#4\nF-4\nF-4\noff\nD#4\nF-4\noff\n");
    keys("Tab Ctrl+Z Ctrl+Z");
    assert_rows("C-4\nD-4\nE-4\nF-4\noff\n.\n.\n.\n");
}

TEST(a_copied_note_keeps_its_sound_and_its_end) {
    open_roll("C-4 saw 5\nD-4\noff organ 12\n.\n.\n.\nG-4\noff\n");
    keys("Right Ctrl+C Right Right Ctrl+V");
    assert_rows("C-4 saw 5\nD-4\noff organ 12\nD-4 saw 5\noff\n.\nG-4 organ 12\noff\n");
}

TEST(the_volume_lane_changes_one_note_and_none_in_a_later_pattern) {
    open_roll("order: a b a c\npattern a\nC-4\n.\npattern b\nD-4\npattern c\nE-4\n");
    Point lane = find("Volume. Drag");
    tap((Point){at(0.5, "C-4").x, lane.y + 8}, MOUSE_LEFT);
    assert_in_range(spot_pattern(studio)->rows->cells->volume, 3, 12);
    assert_contains(edited_text(), "D-4 . 15\npattern c\nE-4 . 15\n");
}

TEST(a_quieter_last_note_does_not_quieten_the_next_pass) {
    open_roll("C-4\nD-4\n");
    keys("Right Shift+Down");
    assert_rows("C-4 . 15\nD-4 . 14\n");
}

TEST(keys_enter_notes_of_one_step_and_move_stretch_and_slide_them) {
    open_roll(EIGHT);
    keys("Shift+] z c Ctrl+. Left Up Ctrl+/");
    assert_rows("C-4 sine\n.\nF-4 sine . slide\n.\n.\n.\noff\n.\n");
    keys("Home Shift+[ Delete Right Right Ctrl+Shift+Left");
    assert_rows(".\nF-4 sine . slide\n.\n.\n.\noff\n.\n.\n");
}

TEST(it_shows_the_key_the_ghosts_and_a_slides_slope) {
    open_roll("key: D major\nC-4 saw | A-4\n.\nG-4 . . slide\n. . . slide\n.\n.\noff | off\n.\n");
    assert_int_equal(pixel(at(7.5, "F#4")), COLOUR_PANEL);
    assert_int_equal(pixel(at(7.5, "F-4")), COLOUR_WELL);
    assert_int_equal(pixel(at(7.5, "D-4")), COLOUR_RAISED);
    Point ghost = at(1.5, "A-4");
    assert_int_equal(pixel((Point){ghost.x, ghost.y - 1}), shade_of(CHANNEL_COLOURS[1]));
    int saw = instrument_colour(WAVE_SAW);
    assert_int_equal(pixel(at(2 + 4 / 7.0, "D-4")), saw);
    assert_int_not_equal(pixel(at(2 + 4 / 7.0, "G-4")), saw);
    assert_int_equal(pixel(at(5.5, "G-4")), saw);
    drag_with(ghost, ghost, MOD_ALT);
    assert_int_equal(studio->spot.song.channel, 1);
}

static bool shows_tone(double row, const char *note) {
    Point point = at(row, note);
    int colour = shade_of(instrument_colour(WAVE_SAW));
    return pixel(point) == colour || pixel((Point){point.x, point.y + 1}) == colour;
}

TEST(an_arpeggio_is_drawn_only_where_it_sounds) {
    open_roll("C-4 saw . arpeggio:4\n.\n. . . arpeggio:7 hold\n.\n.\n.\noff\n.\n");
    assert_true(shows_tone(0.5, "E-4") && shows_tone(2.5, "G-4") && shows_tone(5.5, "G-4"));
    assert_false(shows_tone(1.5, "E-4") || shows_tone(3.5, "E-4") || shows_tone(1.5, "G-4"));
}

TEST(in_key_keeps_drawing_and_stepping_to_the_scale) {
    open_roll("key: C major pentatonic\n" EIGHT);
    click_on("Keep drawn and moved");
    tap(at(0.5, "F-4"), MOUSE_LEFT);
    assert_contains(edited_text(), "E-4 sine");
    keys("Up");
    assert_contains(edited_text(), "G-4 sine");
}

TEST(the_overview_goes_to_a_pattern_and_the_plus_adds_one) {
    open_roll("pattern a\n" EIGHT "pattern b\n" EIGHT);
    click_on("New pattern at the end");
    assert_int_equal(song_place_count(spot_song(studio)), 3);
    click(300, find("The whole song").y);
    assert_int_equal(studio->spot.song.slot, 1);
}

TEST(a_numbered_pattern_gets_a_note_in_each_row) {
    write_text("g.p8", "pico-8 cartridge\nversion 8\n__lua__\n?1\n");
    start("g.p8", "music");
    keys("Tab");
    drag(at(0.5, "C-4"), at(2.5, "C-4"), MOUSE_LEFT);
    drag(at(1.5, "C-4"), at(2.5, "D-4"), MOUSE_LEFT);
    keys("Ctrl+S");
    assert_contains(read_text("g.p8"), "180001a0701a0701a07000000");
}

TEST(effects_are_changed_by_the_note_and_leave_its_length) {
    open_roll("pattern a\nC-4 . . slide\n.\n.\n. . . cut:1\npattern b\n.\n");
    tap(at(2.5, "C-4"), MOUSE_LEFT);
    keys("Shift+Enter Ctrl+A");
    answer("slide:0.5 tremolo:3,4");
    assert_rows("pattern a\nC-4 . . slide:0.5 tremolo:3,4\n. . . tremolo:3,4 hold\n.\n"
                ". . . cut:1 tremolo:3,4\npattern b\n.\n");
    keys("Shift+Enter Ctrl+A");
    answer("tremolo:5,4");
    assert_rows("pattern a\nC-4 . . tremolo:5,4\n. . . tremolo:5,4 hold\n.\n"
                ". . . cut:1 tremolo:5,4\npattern b\n.\n");
    keys("Ctrl+F");
    pick("none");
    assert_rows("pattern a\nC-4\n.\n.\n. . . cut:1\npattern b\n.\n");
}

static int count_effect_ink(void) {
    const Surface *surface = studio_frame(studio, 0);
    int count = 0;
    for (int i = 0; i < surface->width * surface->height; i++)
        count += surface->pixels[i] == COLOUR_PEACH;
    return count;
}

TEST(an_effect_shows_on_a_note_too_thin_for_a_label) {
    open_roll("C-4\n" EIGHT);
    int plain = count_effect_ink();
    keys("Ctrl+F");
    pick("vibrato");
    assert_true(count_effect_ink() > plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(effects_are_changed_by_the_note_and_leave_its_length),
        STUDIO_TEST(an_effect_shows_on_a_note_too_thin_for_a_label),
        STUDIO_TEST(notes_are_drawn_moved_stretched_and_erased_a_step_at_a_time),
        STUDIO_TEST(a_note_that_ends_with_its_pattern_leaves_the_next_alone),
        STUDIO_TEST(a_drag_harms_nothing_on_its_way_and_esc_lets_go),
        STUDIO_TEST(what_it_cannot_show_stays_and_a_notes_effects_go_with_it),
        STUDIO_TEST(the_selection_is_the_rows_own),
        STUDIO_TEST(a_copied_note_keeps_its_sound_and_its_end),
        STUDIO_TEST(the_volume_lane_changes_one_note_and_none_in_a_later_pattern),
        STUDIO_TEST(a_quieter_last_note_does_not_quieten_the_next_pass),
        STUDIO_TEST(keys_enter_notes_of_one_step_and_move_stretch_and_slide_them),
        STUDIO_TEST(it_shows_the_key_the_ghosts_and_a_slides_slope),
        STUDIO_TEST(an_arpeggio_is_drawn_only_where_it_sounds),
        STUDIO_TEST(in_key_keeps_drawing_and_stepping_to_the_scale),
        STUDIO_TEST(the_overview_goes_to_a_pattern_and_the_plus_adds_one),
        STUDIO_TEST(a_numbered_pattern_gets_a_note_in_each_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
