/* Files that are added to a project or imported, and the cart's settings. */
#include <string.h>

#include "os/file.h"
#include "studio/project/project_files.h"
#include "studio/samples.h"

static void drop(const char *path) {
    studio_handle(studio, (Event){.kind = EVENT_DROP, .text = path});
    wait_frames(1);
}

static double level(int note) {
    return strength(wait_frames(6), 6 * DRIVER_FRAME_SAMPLES, note);
}

/* Two tracks, Lead on C-5 and Low on C-3, each one note of four beats. */
static void write_midi(const char *path) {
    static const char BYTES[] =
        "MThd\0\0\0\6\0\1\0\2\0\x10"
        "MTrk\0\0\0\x14\0\xff\3\4Lead\0\x90\x48\x64\x40\x80\x48\0\0\xff\x2f\0"
        "MTrk\0\0\0\x13\0\xff\3\3Low\0\x91\x30\x64\x40\x81\x30\0\0\xff\x2f\0";
    assert_true(file_write(path, (Span){BYTES, sizeof BYTES - 1}, &(Report){0}));
}

static void set(const char *help, const char *value) {
    click_on(help);
    keys("Ctrl+A");
    type(value);
}

TEST(a_file_from_elsewhere_is_copied_in_and_one_in_the_folder_stays_where_it_is) {
    write_text("far/tune.song", SONG);
    open_sample_cart("");
    write_tone("game/takes/wind.wav");
    drop("far/tune.song");
    assert_int_equal(studio->spot.editor, EDITOR_MUSIC);
    keys("Ctrl+Shift+A");
    answer("takes/wind.wav");
    assert_int_equal(studio->spot.editor, EDITOR_MIXER);
    keys("Space");
    assert_true(level(69) > 0.2);
    drop("game/takes/wind.wav");
    keys("Ctrl+S");
    assert_string_equal(read_text("game/g.cart"), "sprat cart 1\ninclude: g/tune.song\n"
                                                  "include: takes/wind.wav\n__lua__\nx = 1\n");
    assert_string_equal(read_text("game/g/tune.song"), SONG);
    assert_string_equal(read_text("far/tune.song"), SONG);
}

TEST(undoing_an_added_file_leaves_it_on_disk) {
    open_sample_cart("");
    drop("game/s/hit.sfx");
    keys("Ctrl+S Ctrl+Z Ctrl+S");
    assert_string_equal(read_text("game/g.cart"), "sprat cart 1\n__lua__\nx = 1\n");
    assert_string_equal(read_text("game/s/hit.sfx"), "sprat sound 1\nC-4\n");
    keys("Ctrl+Y Ctrl+S");
    assert_contains(read_text("game/g.cart"), "include: s/hit.sfx\n");
}

TEST(a_file_that_cannot_come_in_is_named_with_the_cause_and_changes_nothing) {
    static const char *const FILES[][3] = {
        {"far/bad.song", "sprat song 1\nH-9\n", "bad.song:2: "},
        {"far/noise.wav", "not a recording", "noise.wav: "},
        {"far/notes.mid", "no music", "notes.mid: "},
        {"far/hit.sfx", "sprat sound 1\nE-4\n", "taken by s/hit.sfx"},
        {"far/missing.sfx", NULL, "missing.sfx: "}};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (FILES[i][1])
            write_text(FILES[i][0], FILES[i][1]);
        open_sample_cart("include: s/*\n");
        drop(FILES[i][0]);
        assert_contains(studio->dialog.message, file_base_name(FILES[i][0]));
        assert_contains(studio->dialog.message, FILES[i][2]);
        assert_false(project_is_unsaved(studio->project));
    }
}

TEST(settings_are_typed_and_only_their_lines_change) {
    write_text("g.cart",
               "sprat cart 1\r\n-- mine\r\nauthor:   Me\r\ntitle: Old\r\n__lua__\r\nx = 1\r\n");
    start("g.cart", NULL);
    keys("Ctrl+Shift+I Enter");
    assert_false(project_is_unsaved(studio->project));
    keys("Ctrl+Shift+I");
    set("The game's name", "New 50% \"café\"");
    set("Such as A minor", "D dorian");
    keys("Enter Ctrl+S");
    assert_string_equal(read_text("g.cart"),
                        "sprat cart 1\r\n-- mine\r\nauthor:   Me\r\ntitle: New 50% \"café\"\r\n"
                        "key: D dorian\r\n__lua__\r\nx = 1\r\n");
    keys("Ctrl+Z Ctrl+S");
    assert_string_equal(
        read_text("g.cart"),
        "sprat cart 1\r\n-- mine\r\nauthor:   Me\r\ntitle: Old\r\n__lua__\r\nx = 1\r\n");
}

TEST(a_wrong_setting_or_include_keeps_the_dialog_open_and_the_cart_as_it_was) {
    static const char *const TRIES[][3] = {{"Such as A minor", "H major", "H major"},
                                           {"Such as: music", "music volume 9", "volume"},
                                           {"A file or a pattern", "gone.song", "gone.song"},
                                           {"A file or a pattern", "bad.song", "bad.song:2: "}};
    write_text("game/bad.song", "sprat song 1\nH-9\n");
    for (size_t i = 0; i < COUNT_OF(TRIES); i++) {
        open_sample_cart("include: s/*\n");
        keys("Ctrl+Shift+I");
        set(TRIES[i][0], TRIES[i][1]);
        keys("Enter");
        assert_contains(studio->dialog.error, TRIES[i][2]);
        assert_false(project_is_unsaved(studio->project));
        assert_non_null(project_file(studio->project, "s/hit.sfx"));
    }
}

TEST(includes_are_followed_at_once_and_no_file_is_deleted) {
    write_text("game/m/tune.song", SONG);
    open_sample_cart("include: s/*\n");
    keys("z Ctrl+Shift+I");
    set("A file or a pattern", "m/*");
    keys("Enter");
    assert_contains(studio->dialog.error, "s/hit.sfx has changes that are not saved");
    keys("Esc Ctrl+S Ctrl+Shift+I");
    set("A file or a pattern", "m/*");
    keys("Enter Ctrl+S");
    assert_non_null(project_file(studio->project, "m/tune.song"));
    assert_null(project_file(studio->project, "s/hit.sfx"));
    assert_contains(read_text("game/g.cart"), "\ninclude: m/*\n__lua__");
    keys("Ctrl+Z Ctrl+S");
    assert_non_null(project_file(studio->project, "s/hit.sfx"));
    assert_true(file_exists("game/s/hit.sfx"));
    assert_string_equal(read_text("game/m/tune.song"), SONG);
}

TEST(unsaved_settings_and_added_files_are_recovered) {
    write_text("far/tune.song", SONG);
    open_sample_cart("");
    drop("far/tune.song");
    drop("game/s/hit.sfx");
    keys("Ctrl+Shift+I");
    set("The game's name", "Kept");
    keys("Enter");
    start(NULL, NULL);
    keys("Enter Ctrl+S");
    assert_null(studio->dialog.lay_out);
    assert_contains(read_text("game/g.cart"), "\ntitle: Kept\n");
    assert_contains(read_text("game/g.cart"), "\ninclude: s/hit.sfx\n");
    assert_string_equal(read_text("game/g/tune.song"), SONG);
}

TEST(a_sound_is_made_beside_a_lone_song_and_is_recovered_saved_and_exported) {
    open_sample_song();
    act("sound.new_sound");
    answer("jump");
    keys("z");
    start(NULL, NULL);
    keys("Enter Ctrl+S");
    assert_contains(read_text("jump.sfx"), "C-4");
    assert_string_equal(read_text("a.song"), SONG);
    act("tab.sfx");
    keys("Ctrl+E Enter");
    finish_export();
    assert_true(file_exists("jump.wav"));
}

TEST(a_sound_beside_a_lone_song_does_not_replace_a_file) {
    write_text("jump.sfx", "sprat sound 1\nB-2\n");
    open_sample_song();
    act("sound.new_sound");
    answer("jump");
    assert_contains(studio->dialog.error, "jump.sfx");
    keys("Esc Ctrl+S");
    assert_string_equal(read_text("jump.sfx"), "sprat sound 1\nB-2\n");
}

TEST(a_midi_file_is_heard_before_it_is_imported_and_choices_are_followed) {
    write_midi("tune.mid");
    start("tune.mid", NULL);
    keys("Space");
    assert_true(level(72) > 0.03);
    assert_true(level(48) > 0.03);
    click_on("Where track 2 goes");
    pick("leave");
    wait_frames(10);
    assert_true(level(48) < 0.005);
    assert_true(level(72) > 0.03);
    click_on("Where track 1 goes");
    pick("channel 3");
    keys("Enter");
    assert_false(file_exists("tune.song"));
    keys("Ctrl+S");
    assert_null(strstr(read_text("tune.song"), "C-3"));
    assert_int_equal(spot_song(studio)->patterns[0].rows[0].cells[2].note, 72);
}

TEST(an_import_asks_for_a_name_where_there_is_a_song_already) {
    write_midi("tune.mid");
    write_text("tune.song", SONG);
    start(NULL, NULL);
    drop("tune.mid");
    keys("Enter Ctrl+S");
    answer("other");
    assert_string_equal(read_text("tune.song"), SONG);
    assert_contains(read_text("other.song"), "C-5");
}

TEST(a_midi_file_joins_a_cart_unless_it_is_cancelled) {
    write_midi("tune.mid");
    open_sample_cart("");
    drop("tune.mid");
    keys("Space Esc");
    wait_frames(10);
    assert_true(level(72) < 0.005);
    assert_false(project_is_unsaved(studio->project));
    drop("tune.mid");
    keys("Enter Ctrl+S");
    assert_contains(read_text("game/g/tune.song"), "C-5");
}

TEST(an_instrument_takes_its_arpeggio_to_another_song) {
    open_rows("instrument harp\nwave: sine\npattern a\nC-4 harp\n");
    act("tab.instrument");
    act("instrument.page");
    click_on("A chord on every note");
    pick("3 notes");
    click_on("Semitones above the note");
    answer("3");
    click_on("Notes a second, in all");
    answer("2");
    key_down("z");
    wait_frames(36);
    assert_true(level(63) > 0.1);
    wait_frames(24);
    assert_true(level(67) > 0.1);
    key_up("z");
    act("instrument.save");
    keys("Enter Ctrl+S");
    assert_contains(read_text("harp.instrument"), "arpeggio: 3 7\n");
    start("b.song", NULL);
    drop("harp.instrument");
    assert_contains(edited_text(), "arpeggio: 3 7\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_file_from_elsewhere_is_copied_in_and_one_in_the_folder_stays_where_it_is),
        STUDIO_TEST(undoing_an_added_file_leaves_it_on_disk),
        STUDIO_TEST(a_file_that_cannot_come_in_is_named_with_the_cause_and_changes_nothing),
        STUDIO_TEST(settings_are_typed_and_only_their_lines_change),
        STUDIO_TEST(a_wrong_setting_or_include_keeps_the_dialog_open_and_the_cart_as_it_was),
        STUDIO_TEST(includes_are_followed_at_once_and_no_file_is_deleted),
        STUDIO_TEST(unsaved_settings_and_added_files_are_recovered),
        STUDIO_TEST(a_sound_is_made_beside_a_lone_song_and_is_recovered_saved_and_exported),
        STUDIO_TEST(a_sound_beside_a_lone_song_does_not_replace_a_file),
        STUDIO_TEST(a_midi_file_is_heard_before_it_is_imported_and_choices_are_followed),
        STUDIO_TEST(an_import_asks_for_a_name_where_there_is_a_song_already),
        STUDIO_TEST(a_midi_file_joins_a_cart_unless_it_is_cancelled),
        STUDIO_TEST(an_instrument_takes_its_arpeggio_to_another_song),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
