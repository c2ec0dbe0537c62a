/* The export dialog. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "studio/samples.h"
#include "studio/shell/export.h"
#include "studio/sound/composer.h"

TEST(a_long_export_leaves_the_studio_working_and_can_be_stopped) {
    write_text("a.song",
               "sprat song 1\nbpm: 10\nrows_per_beat: 1\nC-4 saw\n.\n.\n.\n.\n.\n.\n.\n.\n.\n");
    start("a.song", NULL);
    keys("Ctrl+E");
    click_on("How many times");
    type("99");
    keys("Enter Enter x");
    assert_true(export_is_under_way(studio, &(double){0}));
    assert_contains(edited_text(), "D-4");
    act("file.stop_export");
    finish_export();
    assert_false(file_exists("a.wav"));
}

TEST(exporting_stems_again_leaves_the_reaper_project_alone) {
    write_text("a/a.rpp", "my mix");
    open_sample_song();
    keys("z Ctrl+E");
    click_on("Also a file for each channel");
    keys("Enter");
    finish_export();
    assert_null(studio->dialog.lay_out);
    assert_true(file_exists("a/a.1.wav"));
    assert_string_equal(read_text("a/a.rpp"), "my mix");
}

TEST(a_new_reaper_project_is_asked_for_once_and_spares_the_next_mix) {
    write_text("a/a.rpp", "my mix");
    open_sample_song();
    keys("Ctrl+E");
    click_on("Also a file for each channel");
    click_on("Replace a Reaper project");
    click_on("Export once more");
    keys("Enter");
    finish_export();
    assert_contains(read_text("a/a.rpp"), "REAPER_PROJECT");
    write_text("a/a.rpp", "my next mix");
    for (int is_asked = 0; is_asked < 2; is_asked++) {
        keys(is_asked ? "Ctrl+E Enter" : "x Ctrl+S");
        finish_export();
        assert_string_equal(read_text("a/a.rpp"), "my next mix");
    }
}

TEST(an_export_can_follow_every_save) {
    open_sample_cart("include: s/*.sfx\ninclude: ../shared.sfx\n");
    keys("Ctrl+E");
    click_on("One song or sound, or every");
    pick("whole");
    click_on("Export once more");
    keys("Enter");
    finish_export();
    assert_contains(studio->notice, "Exported 2 files");
    remove("game/export/hit.wav");
    keys("x Ctrl+S");
    finish_export();
    assert_true(file_exists("game/export/hit.wav"));
}

TEST(an_export_does_not_replace_a_master) {
    write_text("game/s/hit.wav", "my mix");
    open_sample_cart("include: s/*\n");
    keys("Ctrl+E");
    answer("s/hit.wav");
    finish_export();
    assert_string_equal(read_text("game/s/hit.wav"), "my mix");
}

TEST(a_file_of_the_users_is_replaced_only_after_a_yes_and_only_once) {
    write_text("a.wav", "my mix");
    open_sample_song();
    keys("Ctrl+E");
    click_on("Export once more");
    for (int round = 0; round < 2; round++) {
        keys("Enter");
        finish_export();
        assert_contains(studio->dialog.message, "a.wav may hold your work");
        assert_string_equal(read_text("a.wav"), "my mix");
        keys(round ? "Tab Enter" : "Enter");
    }
    finish_export();
    assert_contains(read_text("a.wav"), "RIFF");
    keys("x Ctrl+S");
    finish_export();
    assert_null(studio->dialog.lay_out);
    write_text("a.wav", "my second mix");
    keys("c Ctrl+S");
    finish_export();
    assert_contains(studio->dialog.message, "a.wav may hold your work");
    keys("Esc");
    assert_string_equal(read_text("a.wav"), "my second mix");
}

TEST(an_export_into_the_cart_is_no_master_and_is_replaced_by_the_next) {
    open_sample_cart("include: s/*\n");
    for (int round = 0; round < 2; round++) {
        keys("x Ctrl+E");
        answer("s/hit.wav");
        finish_export();
        assert_null(studio->dialog.lay_out);
        autosave_check_disk(studio);
        keys("Down");
        assert_non_null(project_find(studio->project, "s/hit.wav", false));
        assert_null(composer_of(studio)->master);
    }
    write_text("game/s/hit.wav", "my mix");
    autosave_check_disk(studio);
    keys("Down");
    assert_non_null(composer_of(studio)->master);
}

TEST(one_key_includes_a_master_and_undo_never_deletes_it) {
    write_text("game/s/hit.ogg", "my mix");
    open_sample_cart("include: s/*.sfx\n");
    assert_null(composer_of(studio)->master);
    keys("Ctrl+Shift+M");
    assert_contains(read_match("game/*.cart"), "include: s/hit.ogg\n");
    assert_string_equal(composer_of(studio)->master->name, "s/hit.ogg");
    keys("Ctrl+Z Ctrl+S");
    assert_null(strstr(read_match("game/*.cart"), "hit.ogg"));
    assert_string_equal(read_text("game/s/hit.ogg"), "my mix");
}

TEST(a_dialog_that_is_cancelled_leaves_the_export_at_every_save_alone) {
    open_sample_cart("include: s/*.sfx\ninclude: ../shared.sfx\n");
    keys("Ctrl+E");
    click_on("Export once more");
    keys("Enter");
    finish_export();
    for (int is_another = 0; is_another < 2; is_another++) {
        keys(is_another ? "Ctrl+PageDown Ctrl+E" : "Ctrl+E");
        click_on("Audio, MIDI notes");
        pick("flac");
        remove("game/export/hit.wav");
        keys("Esc x Ctrl+S");
        finish_export();
        assert_contains(read_match("game/export/*"), "RIFF");
    }
}

TEST(the_dialog_starts_from_the_trackers_mutes_and_can_choose_otherwise) {
    write_text("a.song", "sprat song 1\nA-4 sine | A-2 saw | C-3\n.\n");
    start("a.song", NULL);
    keys("Ctrl+2 Ctrl+E");
    click_on("Also a file for each channel");
    keys("Enter");
    finish_export();
    assert_true(file_exists("a/a.1.wav") && file_exists("a/a.3.wav"));
    assert_false(file_exists("a/a.2.wav"));
    keys("Ctrl+2 Ctrl+E");
    click_on("The channels to export");
    click_on("Stems by name or");
    pick("instrument");
    keys("Enter");
    finish_export();
    assert_true(file_exists("a/a.saw.wav"));
    assert_int_equal(__builtin_popcount(studio->export->asked.silenced), 1);
}

TEST(opus_gets_a_rate_that_it_takes_and_a_split_song_a_folder) {
    open_sample_song();
    keys("Ctrl+E");
    click_on("Audio, MIDI notes");
    pick("opus");
    click_on("The intro, the loop and");
    keys("Enter");
    finish_export();
    assert_true(file_exists("a/a.loop.opus"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_long_export_leaves_the_studio_working_and_can_be_stopped),
        STUDIO_TEST(exporting_stems_again_leaves_the_reaper_project_alone),
        STUDIO_TEST(a_new_reaper_project_is_asked_for_once_and_spares_the_next_mix),
        STUDIO_TEST(an_export_can_follow_every_save),
        STUDIO_TEST(an_export_does_not_replace_a_master),
        STUDIO_TEST(a_file_of_the_users_is_replaced_only_after_a_yes_and_only_once),
        STUDIO_TEST(an_export_into_the_cart_is_no_master_and_is_replaced_by_the_next),
        STUDIO_TEST(one_key_includes_a_master_and_undo_never_deletes_it),
        STUDIO_TEST(a_dialog_that_is_cancelled_leaves_the_export_at_every_save_alone),
        STUDIO_TEST(the_dialog_starts_from_the_trackers_mutes_and_can_choose_otherwise),
        STUDIO_TEST(opus_gets_a_rate_that_it_takes_and_a_split_song_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
