/* Changed keys and recent files. */
#include <string.h>

#include "studio/samples.h"

TEST(a_key_is_rebound_for_good_and_the_frozen_settings_open_whole) {
    copy_frozen("v1.studio", ".data/studio.txt");
    start("a.song", NULL);
    assert_string_equal(studio->notice, "");
    assert_string_equal(studio->recent.paths[0], "/songs/tide -- rising.song");
    keys("z F12 x Ctrl+Z");
    assert_contains(edited_text(), "pattern a\nD-4 sine\n.\n");
    keys("F1");
    type("note off");
    keys("F2 Delete");
    assert_contains(studio->notice, "no longer 'Delete'");
    keys("Ctrl+S");
    start("a.song", NULL);
    keys("1 Delete");
    assert_contains(edited_text(), "pattern a\noff\n");
    assert_contains(read_text(".data/studio.txt"), "-- My keys.\n");
}

TEST(no_two_commands_share_a_default_key) {
    start(NULL, NULL);
    Keymap *keymap = &studio->keymap;
    for (Shortcut *shortcut = keymap->shortcuts; shortcut < keymap->shortcuts + keymap->count;
         shortcut++) {
        assert_ptr_equal(keymap_find(keymap, span_of(shortcut->action->name)), shortcut);
        for (const Shortcut *other = keymap->shortcuts; other < shortcut; other++) {
            const Action *a = shortcut->action, *b = other->action;
            for (const Chord *chord = other->chords;
                 chord < other->chords + SHORTCUT_CHORDS && chord->text[0]; chord++) {
                /* Esc closes what is open first, so those that share it each say when they take it.
                 */
                bool take_turns = a->takes_key && b->takes_key && strcmp(chord->text, "Esc") == 0;
                if (a->editors & b->editors && shortcut_has(shortcut, *chord) && !take_turns)
                    fail_msg("%s and %s share %s", a->name, b->name, chord->text);
            }
        }
    }
}

static void start_with(const char *preferences) {
    write_text(".data/studio.txt", preferences);
    open_sample_song();
}

TEST(a_no_break_space_is_named) {
    start_with("sprat studio 1\nedit.undo:\u00a0Ctrl+U\n");
    assert_contains(studio->notice, "studio.txt:2: this line has a no-break space");
}

TEST(a_line_that_cannot_be_read_gets_a_warning_and_stays) {
    static const char *const LINES[] = {"recent\n",    "edit.undo: Ctl+Z\n", "edit.undo: Ctrl\n",
                                        "undo: F12\n", "zoom: 0\n",          "window: wide\n"};
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++) {
        Buffer text = {0};
        buffer_printf(&text, "sprat studio 1\n%s", LINES[i]);
        start_with(text.data);
        assert_contains(studio->notice, "studio.txt:2: ");
        assert_string_equal(action_key(studio, "edit.undo"), "Ctrl+Z");
        assert_contains(read_text(".data/studio.txt"), text.data);
        buffer_free(&text);
    }
}

TEST(a_key_may_be_written_as_other_programs_show_it) {
    static const char *const WAYS[][2] = {{"ctrl-shift-u", "Ctrl+Shift+U"},
                                          {"Control Page Up", "Ctrl+PageUp"},
                                          {"Cmd + PgDn", "Ctrl+PageDown"},
                                          {"Alt+-", "Alt+-"},
                                          {"Ctrl++", "Ctrl++"},
                                          {"Shift+Keypad -", "Shift+Keypad -"}};
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS; i++) {
        Chord chord;
        assert_true(chord_parse(WAYS[i][0], &chord));
        assert_string_equal(chord.text, WAYS[i][1]);
    }
}

TEST(what_is_written_into_the_file_meanwhile_stays_as_it_was_typed) {
    static const char TYPED[] = "sprat studio 1\r\nEdit.Undo: f12  -- mine\r\n";
    start_with("\n");
    assert_string_equal(studio->notice, "");
    write_text(".data/studio.txt", "sprat studio 1\r\nEdit.Undo: f12  -- mine\r\nrecent: /b.song");
    keys("z Ctrl+S F1");
    type("redo");
    keys("F2 F3");
    assert_contains(read_text(".data/studio.txt"), TYPED);
    assert_contains(read_text(".data/studio.txt"), "a.song\r\nrecent: /b.song\r\n");
    assert_contains(read_text(".data/studio.txt"), "\r\nedit.redo: F3\r\n");
}

TEST(giving_a_command_esc_back_leaves_it_to_the_others_too) {
    start("g.cart", NULL);
    keys("F1");
    type("close the find");
    keys("F2 F12 F1");
    type("close the find");
    keys("F2 Tab Tab Enter");
    start("g.cart", NULL);
    assert_string_equal(action_key(studio, "code.close_find"), "Esc");
    assert_string_equal(action_key(studio, "cart.show"), "Esc");
}

static int canvas_width(int width, int height) {
    return studio_fit(studio, (Point){width, height}).x;
}

TEST(the_zoom_suits_the_window_until_one_is_chosen) {
    open_sample_song();
    assert_int_equal(canvas_width(1280, 720), 640);
    assert_int_equal(canvas_width(950, 1017), 475);
    assert_int_equal(canvas_width(3840, 2160), 960);
    assert_int_equal(canvas_width(1920, 1080), 960);
    keys("Ctrl+= Ctrl+Shift+= Ctrl+=");
    assert_contains(studio->notice, "larger window");
    assert_int_equal(canvas_width(1920, 1080), 480);
    assert_int_equal(canvas_width(1280, 720), 640);
    canvas_width(1920, 1080);
    keys("Ctrl+-");
    studio_remember_size(studio, (Point){1700, 1000});
    open_sample_song();
    assert_int_equal(canvas_width(1920, 1080), 640);
    assert_int_equal(studio_remembered_size(studio).y, 1000);
    keys("Ctrl+0");
    assert_null(strstr(read_text(".data/studio.txt"), "zoom"));
    assert_contains(read_text(".data/studio.txt"), "window: 1700x1000\n");
}

TEST(the_frozen_zoom_and_size_open_whole) {
    copy_frozen("v1-zoom.studio", ".data/studio.txt");
    open_sample_song();
    assert_string_equal(studio->notice, "");
    assert_int_equal(studio_remembered_size(studio).x, 1600);
    assert_int_equal(canvas_width(1600, 900), 533);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_key_is_rebound_for_good_and_the_frozen_settings_open_whole),
        STUDIO_TEST(no_two_commands_share_a_default_key),
        STUDIO_TEST(a_no_break_space_is_named),
        STUDIO_TEST(a_line_that_cannot_be_read_gets_a_warning_and_stays),
        STUDIO_TEST(a_key_may_be_written_as_other_programs_show_it),
        STUDIO_TEST(what_is_written_into_the_file_meanwhile_stays_as_it_was_typed),
        STUDIO_TEST(giving_a_command_esc_back_leaves_it_to_the_others_too),
        STUDIO_TEST(the_zoom_suits_the_window_until_one_is_chosen),
        STUDIO_TEST(the_frozen_zoom_and_size_open_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
