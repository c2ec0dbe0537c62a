#include <math.h>
#include <string.h>

#include "studio/driver.h"

enum { C4 = 60, E4 = 64, G4 = 67, C5 = 72, LISTENING_FRAMES = 6 };

static void open_song(const char *text) {
    write_text("a.song", text);
    start("a.song", NULL);
}

/* How loud the note is over the next tenth of a second, where a channel at volume 15 is 1. */
static double level(int note) {
    return strength(wait_frames(LISTENING_FRAMES), LISTENING_FRAMES * DRIVER_FRAME_SAMPLES, note) /
           VOICE_LEVEL;
}

#define assert_heard(note) assert_true(level(note) > 0.8)
#define assert_unheard(note) assert_true(level(note) < 0.05)

/* A row a second. */
#define SLOW "sprat song 1\nbpm: 60\nrows_per_beat: 1\n"

TEST(a_key_sounds_while_it_is_held) {
    start("a.song", NULL);
    key_down("c");
    wait_frames(30);
    assert_heard(E4);
    keys("F1");
    key_up("c");
    wait_frames(1);
    assert_unheard(E4);
}

TEST(losing_the_keyboard_ends_held_notes) {
    start("a.song", NULL);
    key_down("z");
    assert_heard(C4);
    studio_handle(studio, (Event){.kind = EVENT_BLUR});
    wait_frames(1);
    assert_unheard(C4);
}

TEST(the_song_the_pattern_and_the_cursor_start_in_their_places) {
    open_song(SLOW "pattern a\nC-4 . 8\npattern b\nE-4\n. | G-4 . 15\n");
    keys("Ctrl+Shift+F Down Down F5");
    assert_float_equal(level(C4), 8.0 / 15, 0.05);
    keys("F7");
    wait_frames(1);
    assert_heard(G4);
    assert_float_equal(level(E4), 8.0 / 15, 0.05);
    keys("F6");
    wait_frames(125);
    assert_unheard(C4);
    assert_float_equal(level(E4), 8.0 / 15, 0.05);
    keys("Space");
    wait_frames(1);
    assert_unheard(E4);
}

TEST(the_cursor_follows_unless_told_not_to) {
    open_song(SLOW "pattern a\nC-4\npattern b\n.\n.\n.\n");
    keys("F5");
    wait_frames(130);
    assert_int_equal(studio->spot.song.slot * 10 + studio->spot.song.row, 11);
    keys("z Ctrl+Shift+F");
    wait_frames(60);
    assert_int_equal(studio->spot.song.row, 1);
    assert_false(project_is_unsaved(studio->project));
}

TEST(moving_the_cursor_leaves_the_song_playing_and_the_rows_open_to_edit) {
    open_song(SLOW ".\n.\n.\n");
    keys("F5 Down Down");
    wait_frames(70);
    keys("z");
    assert_contains(edited_text(), ".\n.\nC-4 sine\n");
    wait_frames(55);
    assert_heard(C4);
}

TEST(channels_are_muted_and_soloed) {
    open_song(SLOW "C-4 | E-4 | G-4\n.\n.\n");
    keys("F5 Ctrl+1");
    assert_unheard(C4);
    assert_heard(E4);
    keys("Ctrl+Shift+3");
    wait_frames(1);
    assert_unheard(E4);
    assert_heard(G4);
    const Playhead *playhead = spot_playhead(studio);
    assert_float_equal(playhead->peaks[2], VOICE_LEVEL, 0.01);
    assert_true(playhead->peaks[0] == 0);
    keys("Ctrl+Shift+3");
    assert_heard(C4);
}

TEST(an_edit_is_heard_while_a_held_note_goes_on_undisturbed) {
    open_song(SLOW "instrument pad\nattack_ms: 5\npattern a\nC-4 pad\n.\n.\n");
    keys("Ctrl+Shift+F F5 \\ Down");
    wait_frames(10);
    float before = wait_frames(1)[DRIVER_FRAME_SAMPLES - 1];
    for (int i = 0; i < 20; i++) {
        set_clipboard_text(i % 2 ? "G-4" : "E-4");
        keys("Ctrl+V");
        const float *samples = wait_frames(1);
        for (int s = 0; s < DRIVER_FRAME_SAMPLES; before = samples[s++])
            assert_true(fabsf(samples[s] - before) < 0.01f);
    }
    wait_frames(32);
    assert_heard(G4);
    assert_heard(C4);
}

TEST(a_new_tempo_takes_over_from_the_next_row) {
    open_song(SLOW "C-4\nE-4\nG-4\nC-5\n");
    keys("F5");
    wait_frames(30);
    keys("F10 2 4 0 Enter");
    wait_frames(20);
    assert_heard(C4);
    wait_frames(6);
    assert_heard(E4);
    wait_frames(24);
    assert_heard(C5);
}

TEST(a_take_is_quantised_and_is_one_step) {
    open_song("sprat song 1\nbpm: 150\npattern a\n.\n.\n.\n.\n.\n.\n.\n.\n");
    keys("F9");
    const float *click = wait_frames(2);
    assert_true(strength(click, 2 * DRIVER_FRAME_SAMPLES, 93) > 0.03);
    wait_frames(9);
    key_down("z");
    wait_frames(14);
    key_up("z");
    wait_frames(12);
    studio_handle(studio, (Event){.kind = EVENT_NOTE, .note = G4, .velocity = 64});
    studio_handle(studio, (Event){.kind = EVENT_NOTE, .note = G4});
    keys("Space");
    assert_contains(edited_text(), "pattern a\n.\n.\nC-4 sine\n.\noff\n.\nG-4 sine 8\noff\n");
    keys("Ctrl+Z");
    assert_false(project_is_unsaved(studio->project));
}

#define TWO_PATTERNS SLOW "pattern a\nC-4\n.\npattern b\nE-4\n.\n"

static void turn_wheel(Point at) {
    mouse(EVENT_MOVE, at.x, at.y, 0, 0);
    studio_handle(studio, (Event){.kind = EVENT_WHEEL, .at = at, .notches = 1});
}

TEST(a_length_that_changes_while_the_song_plays_stays_with_its_pattern) {
    open_song(TWO_PATTERNS);
    Point rows = find("How long it is");
    keys("F5");
    turn_wheel(rows);
    wait_frames(190);
    turn_wheel(rows);
    assert_string_equal(edited_text(), SLOW "pattern a\nC-4\n.\n.\n.\npattern b\nE-4\n.\n");
    keys("Ctrl+Z F5");
    click(rows.x, rows.y);
    wait_frames(130);
    keys("1 Enter");
    assert_string_equal(edited_text(), SLOW "pattern a\nC-4\npattern b\nE-4\n.\n");
}

TEST(a_typed_number_goes_where_it_was_typed_when_a_click_ends_it) {
    open_song(TWO_PATTERNS);
    Point order = find("The order.");
    click_on("How long it is");
    keys("1");
    click(order.x + 30, order.y + 15);
    assert_int_equal(studio->spot.song.slot, 1);
    assert_string_equal(edited_text(), SLOW "pattern a\nC-4\npattern b\nE-4\n.\n");
}

TEST(a_recorded_note_ends_in_its_own_channel) {
    open_song(SLOW "pattern a\n. | G-4\n.\n.\n.\n");
    keys("F9");
    key_down("z");
    keys("Tab");
    wait_frames(120);
    key_up("z");
    const Cell *cells = spot_pattern(studio)->rows[2].cells;
    assert_int_equal(cells[0].note, NOTE_OFF);
    assert_int_equal(cells[1].note, NOTE_KEEP);
}

static void open_cart(const char *tab) {
    write_text("g/low.song", SLOW "C-4\n.\n.\n.\n");
    write_text("g/mid.song", SLOW "E-4\n.\n.\n.\n");
    write_text("g/ping.sfx", "sprat sound 1\nrow_ms: 2000\n-- a ping\nC-5\n");
    write_text("g.cart", "sprat cart 1\ninclude: g/*\n");
    start("g.cart", tab);
}

TEST(a_sound_plays_alone_or_over_a_song) {
    open_cart("sfx");
    keys("Space");
    assert_heard(C5);
    assert_unheard(E4);
    keys("F6");
    pick("mid");
    keys("Space");
    wait_frames(1);
    assert_heard(C5);
    assert_heard(E4);
}

TEST(the_desk_crossfades_and_fires_effects_over_a_song) {
    open_cart("mixer");
    keys("Space");
    assert_heard(C4);
    keys("Down Space Down Space");
    wait_frames(33);
    assert_float_equal(level(C4), 0.7, 0.1);
    assert_heard(C5);
    wait_frames(30);
    assert_unheard(C4);
    assert_heard(E4);
}

TEST(a_gain_is_heard_at_once_and_saved_to_the_sounds_file) {
    open_cart("mixer");
    keys("Down Down Space Tab - 6 Enter Down Enter");
    pick("new");
    type("bells");
    keys("Enter Tab Down Down 2 Enter Esc");
    wait_frames(1);
    assert_float_equal(level(C5), 0.5, 0.05);
    keys("Ctrl+S");
    assert_string_equal(read_text("g/ping.sfx"),
                        "sprat sound 1\nrow_ms: 2000\ngroup: bells\ngain_db: -6\nrandom_semitones: "
                        "2\n-- a ping\nC-5\n");
}

TEST(a_groups_settings_are_heard_undone_and_saved_with_the_cart) {
    open_cart("mixer");
    keys("Space");
    click_on("Muffles the group");
    type("60");
    keys("Enter");
    wait_frames(6);
    assert_true(level(C4) < 0.1);
    keys("Ctrl+Z");
    wait_frames(6);
    assert_heard(C4);
    keys("F8");
    wait_frames(10);
    click_on("Puts the group in a room");
    type("1");
    keys("Enter Space");
    wait_frames(30);
    keys("F8");
    wait_frames(10);
    assert_true(level(C4) > 0.01);
    keys("Ctrl+S");
    assert_contains(read_text("g.cart"), "\ngroup: music reverb 1\n");
}

TEST(a_drawn_sound_is_heard_in_the_running_cart_before_any_save) {
    write_text("g.cart", "sprat cart 1\n__lua__\nsfx('jump') function _draw() end\n");
    start("g.cart", "sfx");
    act("sound.new_sound");
    type("jump");
    keys("Enter b b b b b b b b b b Ctrl+R");
    assert_heard(G4);
    keys("Esc");
    assert_int_equal(studio->spot.editor, EDITOR_SFX);
    keys("Ctrl+S");
    assert_contains(read_text("g.cart"), "include: g/jump.sfx\n");
    assert_contains(read_text("g/jump.sfx"), "G-4 sine 15\n");
}

static void midi(int note, int velocity) {
    studio_handle(studio, (Event){.kind = EVENT_NOTE, .note = note, .velocity = velocity});
}

/* A row is six frames. */
#define BRISK "sprat song 1\nbpm: 150\npattern a\n.\n.\n.\n.\n.\n.\n.\n.\n"

/* Those of one channel, a character for each row: a note's letter, `=` for its end, or a dot. */
static const char *notes_of(int channel) {
    static char letters[9];
    for (int row = 0; row < 8; row++) {
        int note = spot_pattern(studio)->rows[row].cells[channel].note;
        letters[row] = *(note < NOTE_LOWEST ? &".="[note] : &"CcDdEFfGgAaB"[note % 12]);
    }
    return letters;
}

TEST(a_recorded_chord_spreads_over_the_channels_on_one_row) {
    open_song(BRISK);
    keys("F9");
    /* The last of these is nearer to the next row. */
    wait_frames(8);
    for (const char *key = "zcb"; *key; key++, wait_frames(1))
        key_down((char[]){*key, '\0'});
    wait_frames(8);
    key_up("c");
    wait_frames(12);
    studio_handle(studio, (Event){.kind = EVENT_BLUR});
    assert_string_equal(notes_of(0), ".C...=..");
    assert_string_equal(notes_of(1), ".E.=....");
    assert_string_equal(notes_of(2), ".G...=..");
    keys("Space Ctrl+Z");
    assert_false(project_is_unsaved(studio->project));
}

TEST(a_legato_line_stays_in_its_channel) {
    open_song(BRISK);
    keys("F9");
    key_down("z");
    wait_frames(12);
    key_down("x");
    wait_frames(2);
    key_up("z");
    wait_frames(10);
    key_up("x");
    assert_string_equal(notes_of(0), "C.D.=...");
    assert_string_equal(notes_of(1), "........");
}

TEST(a_midi_chord_is_entered_in_one_step_and_leaves_the_channels_to_its_left) {
    open_song(BRISK);
    keys("\\ \\");
    midi(C4, 127);
    midi(E4, 127);
    midi(G4, 127);
    assert_contains(studio->notice, "run out of channels");
    wait_frames(10);
    midi(C5, 127);
    assert_string_equal(notes_of(0), "........");
    assert_string_equal(notes_of(2), "CC......");
    assert_string_equal(notes_of(3), "E.......");
    keys("Ctrl+Z Ctrl+Z");
    assert_false(project_is_unsaved(studio->project));
}

enum { LONG_ROWS = 5000 };

/* A quick pattern that sets the volume and the tempo, and then one of a row a second. */
static void open_long_song_at_its_end(void) {
    Buffer text = {0};
    buffer_append_text(&text, "sprat song 2\nbpm: 600\nrows_per_beat: 1\npattern a\nC-4 . 8\n");
    for (int row = 2; row < LONG_ROWS; row++)
        buffer_append_text(&text, "G-4\n");
    buffer_append_text(&text, "tempo 60\n.\npattern b\nE-4\n.\n");
    open_song(text.data);
    buffer_free(&text);
    keys("Ctrl+Shift+F Ctrl+Right");
}

TEST(a_start_far_into_a_song_inherits_from_all_that_comes_before) {
    open_long_song_at_its_end();
    keys("F7 F8 F6");
    wait_until_heard();
    wait_frames(125);
    assert_float_equal(level(E4), 8.0 / 15, 0.05);
    assert_int_equal(spot_playhead(studio)->row, 0);
    keys("F7 Ctrl+Delete");
    wait_frames(1);
    assert_int_equal(spot_playhead(studio)->slot, 0);
}

TEST(a_long_songs_length_follows_its_edits) {
    open_long_song_at_its_end();
    const double *seconds = &composer_of(studio)->stopwatch.seconds;
    wait_frames(4);
    assert_float_equal(*seconds, (LONG_ROWS - 1) / 10.0 + 3, 0.001);
    keys("z Up Ctrl+Shift+T");
    answer("30");
    wait_frames(4);
    assert_float_equal(*seconds, (LONG_ROWS - 1) / 10.0 + 5, 0.001);
}

TEST(snapshots_share_what_is_the_same_and_outlast_edits) {
    open_long_song_at_its_end();
    SongSnapshot before = document_snapshot(studio->spot.document);
    Project *copy = project_begin_copy(studio->project);
    keys("z");
    SongSnapshot after = document_snapshot(studio->spot.document);
    keys("Ctrl+Z");
    end_studio();
    assert_ptr_equal(before.song->patterns[0].rows, after.song->patterns[0].rows);
    assert_int_equal(before.song->patterns[1].rows->cells->note, E4);
    assert_int_equal(after.song->patterns[1].rows->cells->note, C4);
    const Song *copied = project_finish_copy(copy)->documents[0]->song;
    assert_int_equal(copied->patterns[1].rows->cells->note, E4);
    project_free(copy);
    song_snapshot_free(&before);
    song_snapshot_free(&after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_start_far_into_a_song_inherits_from_all_that_comes_before),
        STUDIO_TEST(a_long_songs_length_follows_its_edits),
        STUDIO_TEST(snapshots_share_what_is_the_same_and_outlast_edits),
        STUDIO_TEST(a_key_sounds_while_it_is_held),
        STUDIO_TEST(losing_the_keyboard_ends_held_notes),
        STUDIO_TEST(the_song_the_pattern_and_the_cursor_start_in_their_places),
        STUDIO_TEST(the_cursor_follows_unless_told_not_to),
        STUDIO_TEST(moving_the_cursor_leaves_the_song_playing_and_the_rows_open_to_edit),
        STUDIO_TEST(channels_are_muted_and_soloed),
        STUDIO_TEST(an_edit_is_heard_while_a_held_note_goes_on_undisturbed),
        STUDIO_TEST(a_new_tempo_takes_over_from_the_next_row),
        STUDIO_TEST(a_take_is_quantised_and_is_one_step),
        STUDIO_TEST(a_length_that_changes_while_the_song_plays_stays_with_its_pattern),
        STUDIO_TEST(a_typed_number_goes_where_it_was_typed_when_a_click_ends_it),
        STUDIO_TEST(a_recorded_note_ends_in_its_own_channel),
        STUDIO_TEST(a_sound_plays_alone_or_over_a_song),
        STUDIO_TEST(the_desk_crossfades_and_fires_effects_over_a_song),
        STUDIO_TEST(a_gain_is_heard_at_once_and_saved_to_the_sounds_file),
        STUDIO_TEST(a_groups_settings_are_heard_undone_and_saved_with_the_cart),
        STUDIO_TEST(a_drawn_sound_is_heard_in_the_running_cart_before_any_save),
        STUDIO_TEST(a_recorded_chord_spreads_over_the_channels_on_one_row),
        STUDIO_TEST(a_legato_line_stays_in_its_channel),
        STUDIO_TEST(a_midi_chord_is_entered_in_one_step_and_leaves_the_channels_to_its_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
